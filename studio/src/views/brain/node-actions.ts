import { parse, stringify } from 'yaml';
import { type Edit, type Path, valueAt } from '../../files/edits.ts';
import { notify } from '../../ui/notices.tsx';
import { isMap, listOf } from '../../ui/values.ts';
import { shiftItem } from '../form/commands.ts';
import { awaitField } from '../form/state.ts';
import { addCondition, copyOf, insertNode, moveNode, putInList, removeNode, spotBy, unwrap } from './commands.ts';
import { listKeyOf, type Part } from './outline.ts';
import { pathAfter } from './paths.ts';
import type { Selecting } from './selection.ts';

/** What was last copied. A node that was cut stays where it is until it is pasted, so that its comments go with it. */
let held: { text: string; cutFrom?: Path } | undefined;

export function cutPath(): Path | undefined {
  return held?.cutFrom;
}

export type Action = (() => void) | undefined;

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

export function actionsOn(data: unknown, root: Path, part: Part, { run, change }: Selecting): NodeActions {
  const { path, form, parent } = part;
  const isNode = form !== 'option';
  const doing = (edits: Edit[], next?: Path): Action => (edits.length > 0 ? () => run(edits, next) : undefined);
  const textAt = (at: Path): string => stringify(copyOf(data, at), { aliasDuplicateObjects: false });
  const spot = spotBy(data, root, path, 'inside');
  const landing = spot ?? [...path, 'priority', 1];
  const insert = (node: unknown): void => run(spot ? insertNode(spot, node) : putInList(data, path, node), landing);
  const index = path.at(-1);
  const after = [...path.slice(0, -1), Number(index) + 1];
  const neighbour =
    valueAt(data, after) !== undefined ? path : Number(index) > 0 ? path.with(-1, Number(index) - 1) : parent?.path;
  const wrapped = isNode && form !== 'do' ? doing(addCondition(data, path)) : undefined;
  return {
    earlier: doing(shiftItem(data, path, -1)),
    later: doing(shiftItem(data, path, 1)),
    duplicate: typeof index === 'number' ? doing(insertNode(after, valueAt(data, path)), after) : undefined,
    remove: parent && doing(removeNode(data, path), neighbour),
    unwrap: isNode ? doing(unwrap(data, path)) : undefined,
    condition: wrapped && (() => (wrapped(), awaitField([...path, 'when']))),
    list: isNode ? doing(putInList(data, path)) : undefined,
    add(node) {
      insert(node);
      if (isMap(node) && listKeyOf(node) === undefined) awaitField(landing);
    },
    copy(isCut) {
      held = { text: textAt(isNode ? path : [...path, 'do']), cutFrom: isCut && isNode && parent ? path : undefined };
      change({});
      return held.text;
    },
    paste(text = held?.text ?? '') {
      const from = held?.cutFrom;
      const isMove =
        from &&
        held?.text === text.replaceAll('\r\n', '\n') &&
        valueAt(data, from) !== undefined &&
        textAt(from) === held.text;
      if (held) held.cutFrom = undefined;
      if (isMove && spot) return run(moveNode(data, from, spot), pathAfter(from, moveNode(data, from, spot)));
      if (isMove || (!spot && !isNode)) return notify('Pick a list, or a node in one, to paste into.');
      const node = nodeIn(text);
      if (node !== undefined) insert(node);
    },
  };
}
