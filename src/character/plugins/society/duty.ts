import type { Goal } from '../../../plan/goals/scene.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import { storedValue } from '../../../rules/attempt.ts';
import { isSameValue, type Value } from '../../../rules/thing.ts';
import { noProgress } from '../../tasks/actions/action-execution.ts';
import type { Character, Progress } from '../../tasks/character.ts';
import { createQuest, type Quest } from '../planning/quest.ts';
import type { Favour } from './sentence.ts';

/** A request or an order that has been accepted. */
export interface Duty {
  favour: Favour;
  for: string;
  /** What the action would bring about, by any means. Empty when only doing it will do. */
  wants: [thing: string, attribute: string, value: Value][];
  quest: Quest;
  progress: Progress;
}

/** The goal of an action's checks being met. */
export function readinessFor({ name, requires, verify }: RuleAction, favour: Favour): Goal {
  return {
    text: `to be able to ${name}`,
    holds({ view, self }) {
      const [target, tool] = [favour.target, favour.tool].map((id) => view.thing(id ?? ''));
      if ((favour.target !== null && !target) || (favour.tool !== null && !tool)) return false;
      return [...requires, ...verify].every((check) => check.isGuess || check.holds({ view, self, target, tool }));
    },
  };
}

export function createDuty(
  { self, view, runtime }: Character,
  action: RuleAction,
  favour: Favour,
  asker: string,
): Duty {
  const [target, tool] = [favour.target, favour.tool].map((id) => runtime.world.thing(id ?? ''));
  const doing = { view, self, target, tool };
  const isPlain =
    action.effects.every(({ attribute }) => attribute.type !== 'number') &&
    action.worldEffects.length === 0 &&
    action.removes.length === 0 &&
    !action.makes;
  const wants = (isPlain ? action.effects : []).map((effect): Duty['wants'][0] => [
    doing[effect.on]?.id ?? '',
    effect.attribute.name,
    storedValue(effect, doing).value ?? null,
  ]);
  return { favour, for: asker, wants, quest: createQuest(), progress: noProgress() };
}

export function goalOf({ wants, favour }: Duty, action: RuleAction): Goal {
  if (wants.length === 0) return readinessFor(action, favour);
  return {
    text: `to ${[favour.action, favour.target ?? []].flat().join(' ')}`,
    holds: ({ view }) =>
      wants.every(([id, name, value]) => isSameValue(view.thing(id)?.attributes[name] ?? null, value)),
  };
}
