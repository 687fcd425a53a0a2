import { type Edit, type Path, removeAt, valueAt } from '../../files/edits.ts';
import { keysOf, listOf } from '../../ui/values.ts';
import { shiftItem } from '../form/commands.ts';
import { removeState } from './machine-commands.ts';
import type { NodeActions } from './node-actions.ts';
import type { Part } from './outline.ts';
import type { Selecting } from './selection.ts';

export type MachineActions = Partial<Pick<NodeActions, 'earlier' | 'later' | 'remove'>>;

/** What can be done to the picked state or transition, from the keys or the buttons. Removing one picks a state. */
export function machineActionsOn(data: unknown, machine: Path, part: Part, { run }: Selecting): MachineActions {
  const others = keysOf(valueAt(data, [...machine, 'states'])).filter(
    (name) => part.form !== 'state' || name !== part.title,
  );
  const from = listOf(valueAt(data, [...part.path, 'from']))[0];
  const next = [...machine, 'states', others.find((name) => name === from) ?? others[0]];
  const removing = (edits: Edit[]) => () => run(edits, next, false);
  if (part.form === 'state')
    return others.length > 0 ? { remove: removing(removeState(data, machine, part.title)) } : {};
  if (part.form !== 'transition') return {};
  const [earlier, later] = ([-1, 1] as const)
    .map((by) => shiftItem(data, part.path, by))
    .map((edits) => (edits.length > 0 ? () => run(edits) : undefined));
  return { earlier, later, remove: removing([removeAt(part.path)]) };
}
