import { decompose, type Subgoals } from '../../../plan/decompose.ts';
import type { Character } from '../../tasks/character.ts';
import { planningScene, shareOf } from './drafting.ts';
import { plannersOf } from './lookup.ts';
import { adopt, holdsYet, noPlan, type Pursuit } from './pursuit.ts';

export interface TaskPursuit extends Pursuit {
  /** While a task takes more than a tick to break down: the things that it began with, and the work on its goals. */
  breaking?: { things: string[]; subgoals: Subgoals };
}

/** One share of breaking a task down. Says whether it now has its steps, or the reason why there are none. */
export function breakDown(character: Character, pursuit: TaskPursuit, name: string, target: string | null): boolean {
  const planners = plannersOf(character);
  const breaking = pursuit.breaking ?? {
    things: planners.thingsFor(character).things.map(({ id }) => id),
    subgoals: {},
  };
  const scene = planningScene(
    character,
    breaking.things.map((id) => character.view.thing(id)).filter((thing) => !!thing),
  );
  const result = decompose(planners.agenda.tasks, scene, name, target, breaking.subgoals, shareOf(character));
  pursuit.breaking = result ? undefined : breaking;
  pursuit.failure = null;
  if (!result) return false;
  if ('whyNot' in result) return (noPlan(character, pursuit, result.whyNot, []), true);
  // A method is chosen among the things that are free. One whose condition reads otherwise with all of them is not watched.
  const doubted = (result.steps[0]?.choices ?? []).filter((choice) => !holdsYet(character, choice)).map(String);
  const steps = result.steps.map((one) => ({
    ...one,
    facts: [],
    choices: one.choices.filter((own) => !doubted.includes(String(own))),
  }));
  adopt(character, pursuit, steps);
  return true;
}
