// Lists of values as users type them.
import { InputError } from '../base/errors.ts';
import { specOf } from '../chain/settings/own.ts';
import type { OwnName, SettingName } from '../implant/settings.ts';

const MOST_VALUES = 1000;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;
/** A comma between digits with another separator in the same list, as in “0,1; 0,2”. */
const DECIMAL_COMMA = /^(?=.*\d,\d).*(;|\d\s+[-\d]|,\s)/;

function rangeOf(item: string, what: string): string[] {
  const parts = item.split(':');
  if (parts.length === 1) return parts;
  const [first, step, last] = parts.map(Number);
  const count = Math.floor((last - first) / step + 1e-9) + 1;
  if (parts.length !== 3 || !parts.every((part) => NUMBER.test(part)) || !(count >= 1)) {
    throw new InputError(`${what}: “${item}” is not a range. Write first:step:last, as in 0:5:20.`);
  }
  if (count > MOST_VALUES) {
    throw new InputError(`${what}: “${item}” has over ${MOST_VALUES} values. Use a larger step.`);
  }
  // Rounded, so that 0.1:0.1:0.3 ends in 0.3.
  return Array.from({ length: count }, (_, n) => String(Number((first + n * step).toFixed(9))));
}

/** The items of a list such as “0,5,10” or “0.01:0.01:0.2”, where a range is first:step:last as in MATLAB. */
export function expandList(text: string, what: string): string[] {
  const plain = text
    .trim()
    .replaceAll(/[−–]/g, '-')
    .replaceAll(/\s*:\s*/g, ':');
  if (DECIMAL_COMMA.test(plain)) {
    throw new InputError(
      `${what}: the commas in “${text}” could be decimal commas. Use decimal points, and one kind of separator.`,
    );
  }
  const items = plain.split(/[\s,;]+/).filter((item) => item !== '');
  if (items.length === 0)
    throw new InputError(`${what}: the list is empty. Give at least one value.`);
  return items.flatMap((item) => rangeOf(item, what));
}

export function parseNumberList(text: string, what: string): number[] {
  return expandList(text, what).map((item) => {
    if (NUMBER.test(item)) return Number(item);
    throw new InputError(`${what}: “${item}” is not a number. Write a list such as -5,0,5.`);
  });
}

/** The values to try for one setting. Where a value is itself a list, slashes part them. */
export function splitValues(name: SettingName | OwnName, text: string): string[] {
  const { form, label } = specOf(name);
  // A path may hold spaces and colons.
  if (form.kind === 'choice' && form.fileEndings?.some((ending) => text.includes(ending)))
    return text.split(',').map((item) => item.trim());
  // PowerShell turns the commas into spaces, which a path may hold too.
  if (form.kind === 'name' || text.endsWith('.json'))
    return text.split(/,|(?<=\.json|(?:^|\s)(?:auto|generic)) +/i);
  const isList = form.kind === 'numbers' || form.kind === 'schedule';
  return isList ? text.split('/') : expandList(text, label);
}
