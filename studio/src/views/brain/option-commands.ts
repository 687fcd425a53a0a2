import { type Edit, insertAt, isWithin, moveTo, orderKey, type Path, setAt, valueAt } from '../../files/edits.ts';
import { keysOf } from '../../ui/values.ts';
import { renameEntry } from '../form/commands.ts';
import { idOf } from '../form/hints.ts';

/** Puts a utility's option before the one named `before`, or last, among the same `options` or another's. */
export function moveOption(data: unknown, path: Path, options: Path, before?: string): Edit[] {
  const [name, names] = [String(path.at(-1)), keysOf(valueAt(data, options))];
  if (idOf(options) === idOf(path.slice(0, -1)))
    return before === name || before === names[names.indexOf(name) + 1] ? [] : [orderKey(path, before)];
  if (isWithin(options, path) || names.includes(name)) return [];
  return [moveTo(path, [...options, name]), ...(before === undefined ? [] : [orderKey([...options, name], before)])];
}

/** An option with no `do` does the word that it is named for, and must go on doing that under another name. */
function keepingWord(data: unknown, path: Path, name: string): Edit[] {
  return valueAt(data, [...path, 'do']) === undefined ? [setAt([...path.with(-1, name), 'do'], path.at(-1))] : [];
}

export function renameOption(data: unknown, path: Path, typed: string): Edit[] {
  return [
    ...renameEntry(data, path.slice(0, -1), String(path.at(-1)), typed),
    ...keepingWord(data, path, typed.trim()),
  ];
}

/** The copy comes next after it. `source` is its YAML. */
export function copyOption(data: unknown, path: Path, name: string, source: string): Edit[] {
  const [names, copy] = [keysOf(valueAt(data, path.slice(0, -1))), path.with(-1, name)];
  return [
    insertAt(copy, valueAt(data, path), source),
    orderKey(copy, names[names.indexOf(String(path.at(-1))) + 1]),
    ...keepingWord(data, path, name),
  ];
}
