import { createChainHeap } from '../../kernels/chain.ts';

/** Why this browser cannot run the chain, if it cannot. */
export function kernelFault(): string | undefined {
  try {
    createChainHeap(0);
    return undefined;
  } catch {
    return 'Basilar needs WebAssembly with SIMD, which this browser lacks or has turned off. Use a current browser, or allow WebAssembly for this site: Lockdown Mode and the strictest security levels block it.';
  }
}
