import type { Problem } from '../../../core/errors.ts';
import { boxOf } from '../../../core/geometry.ts';
import { canCountTo } from '../../../plan/counts/outlook.ts';
import { isHopeless } from '../../../plan/goals/explain.ts';
import { goalTask } from '../../../plan/goals/goal-task.ts';
import type { Goal, Scene } from '../../../plan/goals/scene.ts';
import type { Motive } from '../../../plan/motives.ts';
import { plan } from '../../../plan/plan.ts';
import { createThing, type Thing } from '../../../rules/thing.ts';
import type { Runtime } from '../../tasks/character.ts';
import { reliefOf } from './relief.ts';
import { sceneOf } from './scenes.ts';

const CHECK_BUDGET = 20_000;
/** A goal that fails with a count that can take more steps than this is a warning, and leaves the exit code alone. */
const MOST_STEPS = 255;

function hasNoPlan(task: Parameters<typeof plan>[0]): boolean {
  return plan(task, { mode: 'quick', budget: CHECK_BUDGET }).status === 'impossible';
}

function letGo(thing: Thing): Thing {
  return createThing(thing.id, thing.kind, boxOf(thing), { ...thing.attributes, holder: null });
}

/** Plans each goal of each kind's first character with the whole truth. */
export function checkGoals(
  { world, characters }: Runtime,
  motives: ReadonlyMap<string, Motive[]>,
): { problems: Problem[]; warnings: Problem[] } {
  const [problems, warnings]: Problem[][] = [[], []];
  const firsts = new Map([...characters.values()].reverse().map((character) => [character.self.kind, character]));
  // Its holder may hand it over when asked, or drop it on falling.
  const mayBeHad = ({ attributes }: Thing): boolean => {
    const holder = characters.get(String(attributes.holder));
    return holder !== undefined && (holder.kind.uses.has('obey') || Boolean(world.kindOf(holder.self).gone));
  };
  for (const [kind, character] of firsts) {
    const things = [...world.things.values()].filter((thing) => thing !== character.self);
    const truthOf = (all: Thing[]): Scene => ({ ...sceneOf(character, all, world.space.graph), isTruth: true });
    const scene = truthOf(things);
    let freed: Scene | undefined;
    const isPossibleWithHelp = (goal: Goal, self: Thing): boolean => {
      if (!things.some(mayBeHad)) return false;
      freed ??= truthOf(things.map((thing) => (mayBeHad(thing) ? letGo(thing) : thing)));
      return !hasNoPlan(goalTask({ ...freed, self }, goal));
    };
    const wishes = [
      ...character.kind.goals.map((wish) => ({ ...wish, when: {} })),
      ...(motives.get(kind) ?? []).map((motive) => ({
        goal: reliefOf(motive, motive.start, true),
        at: motive.at,
        when: { [motive.attribute]: motive.sign * motive.start },
      })),
    ];
    for (const { goal, at, when } of wishes) {
      const self = { ...character.self, attributes: { ...character.self.attributes, ...when } };
      const task = goalTask({ ...scene, self }, goal);
      const isImpossible = hasNoPlan(task);
      if (!isImpossible && !isHopeless(task)) continue;
      if (isImpossible && isPossibleWithHelp(goal, self)) continue;
      const found = isImpossible && !canCountTo(task, MOST_STEPS) ? problems : warnings;
      found.push({ ...at.position(), message: `${self.id} can never achieve ${goal.text}: ${task.whyNot}.` });
    }
  }
  return { problems, warnings };
}
