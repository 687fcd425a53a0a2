import { plainWalks, type Scene, type Site } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { isBarred } from '../../tasks/failed-attempts.ts';
import { seemsShut } from '../doors.ts';
import { platformerOf } from '../platformer/locomotion.ts';
import { walksOf } from './walks.ts';

/** What a platformer's route costs, in the budget's units. */
const JUMP_WORK = 100;

/** What a character plans with: itself, some things, and its own map. */
export function sceneOf(character: Character, things: readonly Thing[], graph = character.graph): Scene {
  const { self, runtime, view, kind, space } = character;
  const platforms = platformerOf(character)?.platforms;
  const { world } = runtime;
  const shut = things.filter((thing) => seemsShut(character, thing));
  const jumps = (from: Site, to: Site): number => {
    space.budget.spend(JUMP_WORK);
    const route = platforms?.find({ x: from.x, y: from.y }, { x: to.x, y: to.y });
    return route?.status === 'found' ? route.length / (platforms?.rig.gait.speed ?? 1) : Infinity;
  };
  return {
    rules: world.scenario.rules,
    self,
    things,
    view,
    walks: platforms ? plainWalks(jumps) : kind.speed > 0 ? walksOf(character, graph, shut) : () => [],
    isBarred: (action, target, tool) => isBarred(character, action, target, tool),
    spend: (work) => space.budget.spend(work),
  };
}
