import { parse } from 'yaml';
import { type Path, setAt, valueAt } from '../../files/edits.ts';
import { plain } from '../../files/line-ends.ts';
import { sourceAt } from '../../files/workspace.ts';
import { editText } from '../../files/yaml/edit-text.ts';
import { isMap, listOf } from '../../ui/values.ts';
import { copyOf } from './commands.ts';

/** What was last copied. A node that was cut stays where it is until it is pasted, so that a cut alone loses nothing. */
let held: { text: string; cutFrom?: Path } | undefined;

export function cutPath(): Path | undefined {
  return held?.cutFrom;
}

function textAt(data: unknown, path: Path): string {
  return editText(sourceAt(path), setAt([0], copyOf(data, path)));
}

/** Gives the node as YAML, with its comments. */
export function copyNode(data: unknown, path: Path, isCut: boolean): string {
  held = { text: textAt(data, path), cutFrom: isCut ? path : undefined };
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

/** What pasting some text means: a move, if it is the node that was cut, or else a new node. */
export function takePasted(data: unknown, text = held?.text ?? ''): { cutFrom?: Path; node: unknown; source: string } {
  const [source, from] = [plain(text), held?.cutFrom];
  if (held) held.cutFrom = undefined;
  const isMove = from && held?.text === source && valueAt(data, from) !== undefined && textAt(data, from) === source;
  return { cutFrom: isMove ? from : undefined, node: nodeIn(source), source };
}
