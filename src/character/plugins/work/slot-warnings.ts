import type { Problem } from '../../../core/errors.ts';
import { distance, gap, type Point } from '../../../core/geometry.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Rules } from '../../../rules/rules.ts';
import { TOUCHING } from '../../../rules/vocabulary.ts';

const CENTRE = { x: 0, y: 0 };

/** For `check`: each action that nobody could do from one of a kind's slots. */
export function slotWarnings({ kinds, actions }: Rules, kind: string, slots: readonly Point[], at: Cursor): Problem[] {
  const own = kinds.get(kind)?.size;
  const isTooFar = ({ name, reach }: RuleAction, slot: Point): boolean => {
    if (reach !== 'touch') return distance(slot, CENTRE) > reach;
    const users = [...kinds.values()].filter(({ can }) => can.includes(name));
    const isApart = ({ size }: (typeof users)[0]): boolean =>
      !!own && !!size && gap({ ...slot, ...size }, { ...CENTRE, ...own }) > TOUCHING;
    return users.length > 0 && users.every(isApart);
  };
  return [...actions.values()].flatMap((action) => {
    if (!action.targets.includes(kind) || action.stats?.reach) return [];
    const index = slots.findIndex((slot) => isTooFar(action, slot));
    if (index < 0) return [];
    const message = `one who stands in this slot is too far from the ${kind} to "${action.name}". Move the slot nearer, or give the action more "reach".`;
    return [{ ...at.at(index).position(), message }];
  });
}
