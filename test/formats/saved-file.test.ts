import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { InputError } from '../../src/base/errors.ts';
import { PRESETS } from '../../src/chain/presets.ts';
import { SavedFile } from '../../src/formats/saved-file.ts';
import { settingsFile } from '../../src/formats/settings-file.ts';

const schema = z.object({
  items: z.array(z.object({ text: z.string(), values: z.array(z.number()) })),
});
const file = new SavedFile({ kind: 'list', version: 2, schema, mostBytes: 1e6 });
const header = '"format": "basilar-list", "version": 2';

describe('a saved file', () => {
  test('gives back what was written, whatever the text looks like', () => {
    const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.constant('[\n 1,\n 2 ]'));
    const number = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
    const item = fc.record({ text, values: fc.array(number) });
    fc.assert(
      fc.property(fc.array(item), (items) => {
        expect(file.read(Buffer.from(file.write({ items })), 'a.json')).toEqual({ items });
      }),
    );
  });

  test('starts with its format and version, and keeps lists of numbers on one line', () => {
    const text = file.write({ items: [{ text: '', values: Float32Array.of(1, -0.5) }] });
    expect(text).toMatch(/^\{\n {2}"format": "basilar-list",\n {2}"version": 2,/);
    expect(text).toContain('"values": [1,-0.5]');
  });

  test.each([
    ['', /is empty/],
    [`{${header}, "items": [`, /damaged or is not JSON/],
    ['[1]', /holds no JSON object/],
    ['{"items": []}', /"format" is not "basilar-list"/],
    ['{"format": "basilar-settings", "version": 1}', /is a settings file, not a list file/],
    ['{"format": "basilar-list", "version": 3}', /newer version \(3\).*Update/],
    ['{"format": "basilar-list", "version": "1"}', /damaged list file \(version/],
    [`{${header}, "items": [{"text": "", "values": [1, null]}]}`, /items\[0\]\.values\[1\]: /],
    [`{${header}, "items": ${'['.repeat(1e5)}${']'.repeat(1e5)}}`, /nests more than 32/],
    [' '.repeat(1e6 + 1), /at most 1 MB/],
    [Buffer.from('\uFEFF{}', 'utf16le'), /not UTF-8/],
  ])('names the file and the cause of fault %#', (content, cause) => {
    const read = () => file.read(content, 'a.json');
    expect(read).toThrow(InputError);
    expect(read).toThrow(/^a\.json /);
    expect(read).toThrow(cause);
  });
});

describe('the settings file', () => {
  test('opens version 1', () => {
    expect(settingsFile.read(readFileSync('test/fixtures/settings-v1.json'), 'v1')).toEqual({
      levelDbSpl: 'as-is',
      strategy: 'sparse-nmf',
      lambda: 0.18,
      deadElectrodes: [5, 6],
      left: {},
      right: { hearing: 'residual' },
    });
  });

  test('keeps every preset', () => {
    for (const { settings } of Object.values(PRESETS)) {
      expect(settingsFile.read(settingsFile.write(settings), 'preset')).toEqual(settings);
    }
  });

  test('opens a bare object that was typed in Notepad', () => {
    const typed = Buffer.from('\uFEFF{\r\n"nmf-mode": "Sliding", "preEmphasis": "off"}\r\n');
    expect(settingsFile.read(typed, 's.json')).toEqual({ nmfMode: 'sliding', preEmphasis: false });
  });

  test('names the file and the setting that is wrong', () => {
    expect(() => settingsFile.read('{"lambda": 9}', 's.json')).toThrow(/^s\.json: Setting lambda/);
  });

  test('reads any JSON or refuses it with a message', () => {
    const key = fc.constantFrom('format', 'version', 'left', 'schedule', 'lambda', '__proto__');
    fc.assert(
      fc.property(fc.oneof(fc.jsonValue(), fc.dictionary(key, fc.jsonValue())), (json) => {
        try {
          settingsFile.read(JSON.stringify(json), 's.json');
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
        }
      }),
      { numRuns: 500 },
    );
  });
});
