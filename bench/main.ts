import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Argument, program } from 'commander';
import type { Figure, Suite } from './suite.ts';

const folder = new URL('suites/', import.meta.url);
const names = (await readdir(folder)).map((file) => file.replace(/\.ts$/, ''));

program
  .name('npm run bench --')
  .addArgument(new Argument('[suites...]').choices(names))
  .option('--data <folder>', 'the reference data', process.env.BASILAR_REFERENCE_DATA)
  .option('--baseline <script>', 'the NumPy baseline, to run side by side')
  .option('--vocoder-baseline <script>', 'the SciPy filter-bank vocoder, to run side by side')
  .option('--against <folder>', 'another build of Basilar, to run side by side')
  .option('--python <program>', 'a Python with NumPy, SciPy and scikit-learn', 'python3')
  .option('--long', 'run the long forms too', false)
  .parse();
const { data, baseline, vocoderBaseline, against, python, long } = program.opts<{
  data?: string;
  baseline?: string;
  vocoderBaseline?: string;
  against?: string;
  python: string;
  long: boolean;
}>();

function lineOf({ name, value, unit, atLeast, atMost }: Figure): string {
  const targets = [
    atLeast !== undefined && `≥ ${atLeast}`,
    atMost !== undefined && `≤ ${atMost}`,
  ].filter(Boolean);
  const isMet = value >= (atLeast ?? -Infinity) && value <= (atMost ?? Infinity);
  const verdict = targets.length === 0 ? '' : `${isMet ? 'meets' : 'MISSES'} ${targets.join(', ')}`;
  const shown = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  return `  ${name.padEnd(76)} ${shown.padStart(8)} ${unit.padEnd(16)} ${verdict}`.trimEnd();
}

console.log(`${cpus()[0].model}, ${availableParallelism()} cores, Node ${process.version}`);
for (const name of program.args.length > 0 ? program.args : names) {
  console.log(`\n${name}`);
  const scratchFolder = await mkdtemp(join(tmpdir(), 'basilar-bench-'));
  try {
    const suite = (await import(new URL(`${name}.ts`, folder).href)) as Suite;
    const notice = (text: string): void => console.log(`  (${text})`);
    const figures = await suite.run({
      dataFolder: data,
      baselineScript: baseline,
      vocoderBaselineScript: vocoderBaseline,
      otherBuildFolder: against,
      python,
      long,
      scratchFolder,
      notice,
    });
    for (const figure of figures) console.log(lineOf(figure));
  } finally {
    await rm(scratchFolder, { recursive: true });
  }
}
