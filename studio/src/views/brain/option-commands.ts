import { type Edit, insertAt, isWithin, moveTo, orderKey, type Path, setAt, valueAt } from '../../files/edits.ts';
import { freeName, isMap, keysOf } from '../../ui/values.ts';
import { renameEntry } from '../form/commands.ts';
import { idOf } from '../form/hints.ts';

const FIELDS = ['weight', 'score', 'targets', 'do'];

/** Puts a utility's option before the one named `before`, or last, among the same `options` or another's. */
export function moveOption(data: unknown, path: Path, options: Path, before?: string): Edit[] {
  const [name, names] = [String(path.at(-1)), keysOf(valueAt(data, options))];
  if (idOf(options) === idOf(path.slice(0, -1)))
    return before === name || before === names[names.indexOf(name) + 1] ? [] : [orderKey(path, before)];
  if (isWithin(options, path) || names.includes(name)) return [];
  return [moveTo(path, [...options, name]), ...(before === undefined ? [] : [orderKey([...options, name], before)])];
}

/** An option with no `do` does the word that it is named for, and must go on doing that under another name. */
function keepingWord(option: unknown, path: Path, name: string): Edit[] {
  return valueAt(option, ['do']) === undefined && name !== path.at(-1)
    ? [setAt([...path.with(-1, name), 'do'], path.at(-1))]
    : [];
}

export function renameOption(data: unknown, path: Path, typed: string): Edit[] {
  return [
    ...renameEntry(data, path.slice(0, -1), String(path.at(-1)), typed),
    ...keepingWord(valueAt(data, path), path, typed.trim()),
  ];
}

/** The name that a new option gets among some `options`: its own, if that is free. */
export function nameAmong(data: unknown, options: Path, name: string): string {
  const names = keysOf(valueAt(data, options));
  return names.includes(name) ? freeName(name, names) : name;
}

/** Adds an option before the one named `before`, or last. `source` is its YAML. */
export function addOption(
  data: unknown,
  options: Path,
  [name, option]: [string, unknown],
  source: string,
  before?: string,
): Edit[] {
  const free = nameAmong(data, options, name);
  return [
    insertAt([...options, free], option, source),
    orderKey([...options, free], before),
    ...keepingWord(option, [...options, name], free),
  ];
}

/** The one option that some pasted data is, if it is one. */
export function optionIn(pasted: unknown): [name: string, option: unknown] | undefined {
  const entries = isMap(pasted) ? Object.entries(pasted) : [];
  const isOption = (one: unknown): boolean =>
    one === null || (isMap(one) && keysOf(one).every((key) => FIELDS.includes(key)));
  return entries.length === 1 && isOption(entries[0][1]) ? entries[0] : undefined;
}
