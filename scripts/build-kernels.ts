// Compiles each module in src/kernels/assembly/ to a TypeScript file that holds its bytes, so
// that Node, pages, workers and the worklet (which cannot fetch or decode base64) load it alike.
import { mkdir, readdir, writeFile } from 'node:fs/promises';
import asc from 'assemblyscript/asc';

const SOURCE = 'src/kernels/assembly';
const TARGET = 'src/kernels/generated';
const FLAGS =
  '-O3 --runtime stub --enable simd --noAssert --uncheckedBehavior always --importMemory --use abort= --disableWarning 112 --disableWarning 201'.split(
    ' ',
  );

await mkdir(TARGET, { recursive: true });
for (const file of (await readdir(SOURCE)).filter((name) => name.endsWith('.ts'))) {
  const { error } = await asc.main([`${SOURCE}/${file}`, '--outFile', 'module.wasm', ...FLAGS], {
    stderr: process.stderr,
    writeFile: (_name, bytes) =>
      // JSON is parsed several times as fast as the same list in a script.
      writeFile(
        `${TARGET}/${file}`,
        `export default new Uint8Array(JSON.parse('[${String(bytes)}]') as number[]);\n`,
      ),
  });
  if (error) throw error;
}
