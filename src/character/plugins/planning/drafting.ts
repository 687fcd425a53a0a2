// From a goal and a character's beliefs to a task, within the tick's budget.
import { distance } from '../../../core/geometry.ts';
import { createDraft, type Draft } from '../../../plan/goals/draft.ts';
import { draftTask, type GoalTask } from '../../../plan/goals/goal-task.ts';
import type { Goal, MayGoOn, Scene } from '../../../plan/goals/scene.ts';
import { holdersOf } from '../../../rules/holding.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { isBarred } from '../../tasks/actions/failed-attempts.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import { plannersOf } from './lookup.ts';
import { sceneOf } from './scenes.ts';
import { busyStations } from './stations.ts';

/** A task in the making, as plain data. */
export interface Drafting {
  draft: Draft;
  /** How many of each kind it plans with, the things that those come to, and whether that leaves some out. */
  breadth: number;
  things: string[];
  isNarrow: boolean;
}

/** With more than so many waiting for the budget, it first plans with only the nearest of each kind. */
const LONG_QUEUE = 8;
/** One whose turn has come may ground for this share of a tick's budget, however little is left. */
const LEAST_SHARE = 1 / 2;
/** A draft is begun again when its maker is this many cells from where it began. */
const MOST_STRAYED = 2;

/** How many of each kind it first plans with. */
export function firstBreadth(character: Character, consider: number): number {
  return plannersOf(character).waiting > LONG_QUEUE ? 1 : Math.max(1, Math.floor(consider) || 1);
}

/** A scene that knows what has been left out of it, and why. */
export function planningScene(character: Character, things: readonly Thing[]): Scene {
  const { self, view, runtime } = character;
  const { isA } = runtime.world.rules.declared;
  const scene = sceneOf(character, things);
  scene.tally = (kind) => view.ofKind(kind).length;
  scene.claimed = (id, name) => claimsOf(runtime).claimedStock(id, name, self.id);
  scene.claimants = (id, name) =>
    claimsOf(runtime)
      .on(id)
      .flatMap(({ by, take, waits }) => (by !== self.id && !waits && take?.[name] ? by : []));
  scene.whyTaken = (kinds) => {
    const taken = plannersOf(character).takenAmong(character, kinds, things);
    const shunned = [...view.memory.all()]
      .filter(({ id, kind }) => kinds.some((sort) => isA(kind, sort)) && isBarred(character, '', id, null))
      .map(({ id }) => `I have just failed to get to ${id}`);
    return [...taken.map(([, why]) => why), ...shunned.sort()].join(', and ') || undefined;
  };
  return scene;
}

/** With the nearest so many things of each kind. */
export function startDrafting(character: Character, goal: Goal, breadth: number): Drafting {
  const planners = plannersOf(character);
  const { things, isNarrow } = planners.thingsFor(character, breadth);
  const target = character.memory.recall(goal.target ?? '');
  if (target && planners.isFree(character, target)) things.push(target);
  things.push(...busyStations(character, things, /\btarget\b/.test(goal.text) ? target : null));
  // Without its holder, a thing would seem to be nobody's.
  for (const thing of things.slice()) things.push(...holdersOf(thing, character.view));
  const ids = [...new Set(things.map(({ id }) => id))].filter((id) => id !== character.self.id);
  return { draft: createDraft(), breadth, things: ids, isNarrow };
}

/** One share of the work. It gives the task once that is whole. `self` is itself as it imagines that it will be. */
export function continueDrafting(
  character: Character,
  goal: Goal,
  drafting: Drafting,
  self: Thing = character.self,
): GoalTask | undefined {
  const { view } = character;
  const { sites, variables, deeds } = drafting.draft;
  const isMissed = (id: string): boolean =>
    !view.thing(id) &&
    (variables.some(({ thing }) => thing === id) || deeds.some(({ step }) => step.target === id || step.tool === id));
  if (sites.length > 0 && (distance(sites[0], self) > MOST_STRAYED || drafting.things.some(isMissed)))
    Object.assign(drafting, startDrafting(character, goal, drafting.breadth));
  const scene = planningScene(
    character,
    drafting.things.map((id) => view.thing(id)).filter((thing) => !!thing),
  );
  scene.self = self;
  return draftTask(scene, goal, drafting.draft, shareOf(character));
}

/** Says, each time that it is asked, whether a job that began now may go on in this tick. */
export function shareOf({ space: { budget }, runtime }: Character): MayGoOn {
  const floor = budget.left - Math.max(budget.slice, LEAST_SHARE * runtime.world.scenario.budget);
  return (work = 0) => budget.left - work > floor;
}
