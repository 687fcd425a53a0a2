// What can be done to the picked part of a brain, from the keys or the buttons.
import { type Edit, type Path, valueAt } from '../../files/edits.ts';
import { sourceAt } from '../../files/workspace.ts';
import { notify } from '../../ui/notices.tsx';
import { isMap, keysOf, listOf } from '../../ui/values.ts';
import { shiftItem } from '../form/commands.ts';
import { awaitField } from '../form/state.ts';
import { copyNode, isHeldOption, takePasted } from './clipboard.ts';
import { addCondition, insertNode, moveNode, putInList, removeNode, spotBy, unwrap } from './commands.ts';
import { removeState, removeTransition } from './machine-commands.ts';
import { addOption, moveOption, nameAmong, optionIn } from './option-commands.ts';
import { listKeyOf, type Part } from './outline.ts';
import { pathAfter } from './paths.ts';
import type { Selecting } from './selection.ts';

type Simple = 'earlier' | 'later' | 'duplicate' | 'remove' | 'unwrap' | 'condition' | 'list';

/** One that is missing cannot be done now. */
export interface Actions extends Partial<Record<Simple, () => void>> {
  /** Gives it as YAML. */
  copy?(isCut: boolean): string;
  /** By default, what was last copied here. */
  paste?(text?: string): void;
  /** Inside a list, or else after the node. */
  add?(node: unknown): void;
}

function doing({ run }: Selecting, edits: Edit[], next?: Path, isInTree?: boolean): (() => void) | undefined {
  return edits.length > 0 ? () => run(edits, next, isInTree) : undefined;
}

function copying(data: unknown, { path, parent }: Part, { change }: Selecting): Actions['copy'] {
  return (isCut) => {
    // What is cut is drawn faint.
    change({});
    return copyNode(data, path, isCut && parent !== undefined);
  };
}

function pasteOption(
  data: unknown,
  text: string | undefined,
  options: Path,
  { run }: Selecting,
  before?: string,
): void {
  const { cutFrom, node, source } = takePasted(data, text);
  const option = optionIn(node);
  if (!option) return notify('There is no option to paste. Copy one here, or as YAML from a file.');
  const [name] = option;
  if (!cutFrom)
    return run(addOption(data, options, option, source, before), [...options, nameAmong(data, options, name)]);
  const move = moveOption(data, cutFrom, options, before);
  if (move.length > 0) run(move, pathAfter([...options, name], move));
  else notify(`${name} cannot move there. It is there already, or so is another of its name.`);
}

export function optionActions(data: unknown, part: Part, selection: Selecting): Actions {
  const { path, title, parent } = part;
  const options = path.slice(0, -1);
  const names = keysOf(valueAt(data, options));
  const index = names.indexOf(title);
  return {
    earlier: doing(selection, moveOption(data, path, options, names[Math.max(0, index - 1)])),
    later: doing(selection, moveOption(data, path, options, names[index + 2])),
    duplicate: () =>
      selection.run(addOption(data, options, [title, valueAt(data, path)], sourceAt(path), names[index + 1]), [
        ...options,
        nameAmong(data, options, title),
      ]),
    remove: doing(selection, removeNode(data, path), parent?.path),
    copy: copying(data, part, selection),
    paste: (text) => pasteOption(data, text, options, selection, names[index + 1]),
  };
}

export function nodeActions(data: unknown, root: Path, part: Part, selection: Selecting): Actions {
  const [{ path, form, parent }, { run }] = [part, selection];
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
    copy: copying(data, part, selection),
    paste(text) {
      if (isHeldOption(text))
        return form === 'utility'
          ? pasteOption(data, text, [...path, 'utility', 'options'], selection)
          : notify('Pick a utility, or one of its options, to paste an option into.');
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
