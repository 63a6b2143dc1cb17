import { expect, test, vi } from 'vitest';
import { memoise } from '../../src/base/memoise.ts';

test('a load that failed is tried again, and one that worked is kept', async () => {
  const load = vi.fn().mockRejectedValueOnce(new Error('offline')).mockResolvedValue('samples');
  const kept = memoise(2, load);
  await expect(kept('babble')).rejects.toThrow('offline');
  expect([await kept('babble'), await kept('babble')]).toEqual(['samples', 'samples']);
  expect(load).toHaveBeenCalledTimes(2);
});
