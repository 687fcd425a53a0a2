import { parse } from 'yaml';
import { insertAt, type Path, removeAt, setAt, valueAt } from '../../files/edits.ts';
import { plain } from '#plain-text';
import { sourceAt } from '../../files/workspace.ts';
import { editText } from '../../files/yaml/edit-text.ts';
import { isMap, listOf } from '../../ui/values.ts';
import { copyOf } from './commands.ts';

/** What was last copied. A node that was cut stays where it is until it is pasted, so that a cut alone loses nothing. */
let held: { text: string; isOption: boolean; cutFrom?: Path } | undefined;

export function cutPath(): Path | undefined {
  return held?.cutFrom;
}

function isOption(path: Path): boolean {
  return path.at(-2) === 'options';
}

/** A node is written as an item of a list, and a utility's option as an entry of a map. */
function textAt(data: unknown, path: Path): string {
  if (!isOption(path)) return editText(sourceAt(path), setAt([0], copyOf(data, path)));
  // Only an entry that joins a map keeps its comments, so it joins one with a nameless entry.
  return editText(editText("'': 0\n", insertAt(path.slice(-1), valueAt(data, path), sourceAt(path))), removeAt(['']));
}

/** Gives the node or option as YAML, with its comments. */
export function copyNode(data: unknown, path: Path, isCut: boolean): string {
  held = { text: textAt(data, path), isOption: isOption(path), cutFrom: isCut ? path : undefined };
  return held.text;
}

function nodeIn(text: string): unknown {
  try {
    const written = listOf(parse(text, { merge: true, logLevel: 'error' }));
    const isNode = (one: unknown): boolean => isMap(one) || /^[\p{L}\p{N}_]+$/u.test(String(one));
    return !written.every(isNode) ? undefined : written.length > 1 ? { priority: written } : written[0];
  } catch {
    // It is no YAML, and so no node.
    return undefined;
  }
}

/** Whether some text is the option that was last copied here. */
export function isHeldOption(text = held?.text ?? ''): boolean {
  return held?.isOption === true && held.text === plain(text);
}

/** What pasting some text means: a move, if it is the node that was cut, or else a new node. */
export function takePasted(data: unknown, text = held?.text ?? ''): { cutFrom?: Path; node: unknown; source: string } {
  const [source, from] = [plain(text), held?.cutFrom];
  if (held) held.cutFrom = undefined;
  const isMove = from && held?.text === source && valueAt(data, from) !== undefined && textAt(data, from) === source;
  return { cutFrom: isMove ? from : undefined, node: nodeIn(source), source };
}
