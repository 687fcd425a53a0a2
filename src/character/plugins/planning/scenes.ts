import type { GoalTask } from '../../../plan/goals/goal-task.ts';
import { plainWalks, type Scene, type Site } from '../../../plan/goals/scene.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import { travellerOf } from '../../space/query-filter.ts';
import type { Character } from '../../tasks/character.ts';
import { isBarred } from '../../tasks/failed-attempts.ts';
import { seemsShut } from '../doors.ts';
import { platformerOf } from '../platformer/locomotion.ts';
import { walksOf } from './walks.ts';

/** What it costs to set one operator up, in the budget's units. */
const OPERATOR_WORK = 50;

/** What a character plans with: itself, some things, and its own map. */
export function sceneOf(character: Character, things: readonly Thing[], graph = character.graph): Scene {
  const { self, runtime, view, kind, space } = character;
  const platforms = platformerOf(character)?.platforms;
  const { world } = runtime;
  const shut = things.filter((thing) => seemsShut(character, thing));
  const open = [...graph.data.doors.keys()].filter((id) => !shut.some((door) => door.id === id));
  const jumps = (from: Site, to: Site): number => {
    const route = platforms?.find({ x: from.x, y: from.y }, { x: to.x, y: to.y });
    return route?.status === 'found' ? route.length / (platforms?.rig.gait.speed ?? 1) : Infinity;
  };
  const walker = {
    graph,
    body: self,
    traveller: travellerOf(character.filter),
    budget: space.budget,
    speed: kind.speed,
    shut,
    open,
  };
  return {
    rules: world.scenario.rules,
    self,
    things,
    view,
    walks: platforms ? plainWalks(jumps) : kind.speed > 0 ? walksOf(walker) : () => [],
    isBarred: (action, target, tool) => isBarred(character, action, target, tool),
  };
}

/** Of each kind, the nearest so many; and all that it holds or that may block the way. */
export function nearestOfEach({ self, runtime }: Character, things: readonly Thing[], most: number): Thing[] {
  const counts = new Map<string, number>();
  return [...things]
    .sort((a, b) => compareNearness(self, a, b))
    .filter((thing) => {
      if (thing.attributes.holder === self.id || runtime.world.kindOf(thing).blocks) return true;
      counts.set(thing.kind, (counts.get(thing.kind) ?? 0) + 1);
      return (counts.get(thing.kind) as number) <= most;
    });
}

/** Charges the tick's budget for setting a task up, and for expanding so many of its states. */
export function chargeFor({ space }: Character, { operators }: GoalTask, states: number): void {
  space.budget.spend(operators.length * (OPERATOR_WORK + states));
}
