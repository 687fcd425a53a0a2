import { parse } from 'yaml';
import { type Edit, insertAt, orderKey, type Path, setAt, valueAt } from '../../files/edits.ts';
import { plain } from '../../files/line-ends.ts';
import { sourceAt } from '../../files/workspace.ts';
import { editText } from '../../files/yaml/edit-text.ts';
import { notify } from '../../ui/notices.tsx';
import { isMap, keysOf, listOf } from '../../ui/values.ts';
import { shiftItem } from '../form/commands.ts';
import { awaitField } from '../form/state.ts';
import {
  addCondition,
  copyOf,
  insertNode,
  moveNode,
  moveOption,
  putInList,
  removeNode,
  spotBy,
  unwrap,
} from './commands.ts';
import { listKeyOf, type Part } from './outline.ts';
import { pathAfter } from './paths.ts';
import type { Selecting } from './selection.ts';

/** What was last copied. A node that was cut stays where it is until it is pasted, so that its comments go with it. */
let held: { text: string; cutFrom?: Path } | undefined;

export function cutPath(): Path | undefined {
  return held?.cutFrom;
}

type Action = (() => unknown) | undefined;

/** What can be done to the picked node, from the keys or the buttons. Undefined is what cannot be done now. */
export interface NodeActions extends Record<
  'earlier' | 'later' | 'duplicate' | 'remove' | 'unwrap' | 'condition' | 'list',
  Action
> {
  /** Gives the node as YAML. */
  copy(isCut: boolean): string;
  /** By default, what was last copied here. */
  paste(text?: string): void;
  /** Inside a list, or else after the node. */
  add(node: unknown): void;
}

function nodeIn(text: string): unknown {
  try {
    const written = listOf(parse(text, { merge: true, logLevel: 'error' }));
    if (written.length > 0 && written.every((one) => isMap(one) || /^[\p{L}\p{N}_]+$/u.test(String(one))))
      return written.length === 1 ? written[0] : { priority: written };
  } catch {
    // It is no YAML, and so no node.
  }
  return void notify('There is no node to paste. Copy one here, or as YAML from a file.');
}

function shiftOption(data: unknown, path: Path, by: -1 | 1): Edit[] {
  const names = keysOf(valueAt(data, path.slice(0, -1)));
  const index = names.indexOf(String(path.at(-1)));
  return index + by < 0 ? [] : moveOption(data, path, path.slice(0, -1), names[by > 0 ? index + 2 : index - 1]);
}

/** A name for a copy of an option. */
function freeOption(data: unknown, path: Path): string {
  for (let number = 2; ; number++)
    if (valueAt(data, path.with(-1, `${path.at(-1)}${number}`)) === undefined) return `${path.at(-1)}${number}`;
}

export function actionsOn(data: unknown, root: Path, part: Part, { run, change }: Selecting): NodeActions {
  const { path, form, parent } = part;
  const isNode = form !== 'option';
  const doing = (edits: Edit[], next?: Path): Action => (edits.length > 0 ? () => run(edits, next) : undefined);
  const textAt = (at: Path): string => editText(sourceAt(at), setAt([0], copyOf(data, at)));
  const spot = spotBy(data, root, path, 'inside');
  const landing = spot ?? [...path, 'priority', 1];
  const insert = (node: unknown, source?: string): void =>
    run([...(spot ? [] : putInList(data, path)), ...insertNode(landing, node, source)], landing);
  const index = path.at(-1);
  const after = path.with(-1, isNode ? Number(index) + 1 : freeOption(data, path));
  const options = keysOf(valueAt(data, path.slice(0, -1)));
  const nextOption = options.at(options.indexOf(String(index)) + 1);
  const neighbour =
    valueAt(data, after) !== undefined ? path : Number(index) > 0 ? path.with(-1, Number(index) - 1) : parent?.path;
  const wrapped = isNode && form !== 'do' ? doing(addCondition(data, path)) : undefined;
  return {
    earlier: doing(isNode ? shiftItem(data, path, -1) : shiftOption(data, path, -1)),
    later: doing(isNode ? shiftItem(data, path, 1) : shiftOption(data, path, 1)),
    duplicate:
      typeof index === 'number' || !isNode
        ? () =>
            run(
              [insertAt(after, valueAt(data, path), sourceAt(path)), ...(isNode ? [] : [orderKey(after, nextOption)])],
              after,
            )
        : undefined,
    remove: parent && doing(removeNode(data, path), neighbour),
    unwrap: isNode ? doing(unwrap(data, path)) : undefined,
    condition: wrapped && (() => (wrapped(), awaitField([...path, 'when']))),
    list: isNode ? doing(putInList(data, path)) : undefined,
    add(node) {
      insert(node);
      if (isMap(node) && listKeyOf(node) === undefined) awaitField(landing);
    },
    copy(isCut) {
      held = {
        text: isNode
          ? textAt(path)
          : valueAt(data, [...path, 'do']) === undefined
            ? `- ${index}\n`
            : textAt([...path, 'do']),
        cutFrom: isCut && isNode && parent ? path : undefined,
      };
      change({});
      return held.text;
    },
    paste(text = held?.text ?? '') {
      const from = held?.cutFrom;
      const isMove =
        from && held?.text === plain(text) && valueAt(data, from) !== undefined && textAt(from) === held.text;
      if (held) held.cutFrom = undefined;
      if (isMove && spot) return run(moveNode(data, from, spot), pathAfter(from, moveNode(data, from, spot)));
      if (isMove || (!spot && !isNode)) return notify('Pick a list, or a node in one, to paste into.');
      const node = nodeIn(text);
      if (node !== undefined) insert(node, plain(text));
    },
  };
}
