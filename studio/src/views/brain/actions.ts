// What can be done to the picked part of a brain, from the keys or the buttons.
import { type Edit, type Path, valueAt } from '../../files/edits.ts';
import { sourceAt } from '../../files/workspace.ts';
import { notify } from '../../ui/notices.tsx';
import { freeName, isMap, keysOf, listOf } from '../../ui/values.ts';
import { shiftItem } from '../form/commands.ts';
import { awaitField } from '../form/state.ts';
import { copyNode, takePasted } from './clipboard.ts';
import { addCondition, insertNode, moveNode, putInList, removeNode, spotBy, unwrap } from './commands.ts';
import { removeState, removeTransition } from './machine-commands.ts';
import { copyOption, moveOption } from './option-commands.ts';
import { listKeyOf, type Part } from './outline.ts';
import { pathAfter } from './paths.ts';
import type { Selecting } from './selection.ts';

type Simple = 'earlier' | 'later' | 'duplicate' | 'remove' | 'unwrap' | 'condition' | 'list';

/** One that is missing cannot be done now. */
export interface Actions extends Partial<Record<Simple, () => void>> {
  /** Gives the node as YAML. */
  copy?(isCut: boolean): string;
  /** By default, what was last copied here. */
  paste?(text?: string): void;
  /** Inside a list, or else after the node. */
  add?(node: unknown): void;
}

function doing({ run }: Selecting, edits: Edit[], next?: Path, isInTree?: boolean): (() => void) | undefined {
  return edits.length > 0 ? () => run(edits, next, isInTree) : undefined;
}

export function optionActions(data: unknown, { path, title, parent }: Part, selection: Selecting): Actions {
  const options = path.slice(0, -1);
  const names = keysOf(valueAt(data, options));
  const index = names.indexOf(title);
  const copy = freeName(title, names);
  return {
    earlier: doing(selection, moveOption(data, path, options, names[Math.max(0, index - 1)])),
    later: doing(selection, moveOption(data, path, options, names[index + 2])),
    duplicate: () => selection.run(copyOption(data, path, copy, sourceAt(path)), [...options, copy]),
    remove: doing(selection, removeNode(data, path), parent?.path),
  };
}

export function nodeActions(data: unknown, root: Path, { path, form, parent }: Part, selection: Selecting): Actions {
  const { run, change } = selection;
  const spot = spotBy(data, root, path, 'inside');
  const landing = spot ?? [...path, 'priority', 1];
  const insert = (node: unknown, source?: string): void =>
    run([...(spot ? [] : putInList(data, path)), ...insertNode(landing, node, source)], landing);
  const index = path.at(-1);
  const after = path.with(-1, Number(index) + 1);
  const neighbour =
    valueAt(data, after) !== undefined ? path : Number(index) > 0 ? path.with(-1, Number(index) - 1) : parent?.path;
  return {
    earlier: doing(selection, shiftItem(data, path, -1)),
    later: doing(selection, shiftItem(data, path, 1)),
    duplicate:
      typeof index === 'number' ? () => run(insertNode(after, valueAt(data, path), sourceAt(path)), after) : undefined,
    remove: parent && doing(selection, removeNode(data, path), neighbour),
    unwrap: doing(selection, unwrap(data, path)),
    condition: form === 'do' ? undefined : () => (run(addCondition(data, path)), awaitField([...path, 'when'])),
    list: doing(selection, putInList(data, path)),
    add(node) {
      insert(node);
      if (isMap(node) && listKeyOf(node) === undefined) awaitField(landing);
    },
    copy(isCut) {
      // A node that is cut is drawn faint.
      change({});
      return copyNode(data, path, isCut && parent !== undefined);
    },
    paste(text) {
      const { cutFrom, node, source } = takePasted(data, text);
      const move = cutFrom && spot && moveNode(data, cutFrom, spot);
      if (move) run(move, pathAfter(cutFrom, move));
      else if (cutFrom) notify('Pick a list, or a node in one, to paste into.');
      else if (node === undefined) notify('There is no node to paste. Copy one here, or as YAML from a file.');
      else insert(node, source);
    },
  };
}

/** For a state or a transition. Removing one picks a state. */
export function machineActions(
  data: unknown,
  machine: Path,
  { path, form, title }: Part,
  selection: Selecting,
): Actions {
  const others = keysOf(valueAt(data, [...machine, 'states'])).filter((name) => form !== 'state' || name !== title);
  const [from] = listOf(valueAt(data, [...path, 'from']));
  const next = [...machine, 'states', others.find((name) => name === from) ?? others[0]];
  const removal =
    form === 'transition'
      ? removeTransition(path)
      : form === 'state' && others.length > 0
        ? removeState(data, machine, title)
        : [];
  return {
    earlier: doing(selection, shiftItem(data, path, -1)),
    later: doing(selection, shiftItem(data, path, 1)),
    remove: doing(selection, removal, next, false),
  };
}
