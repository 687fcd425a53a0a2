import { placeOf } from '../../../core/geometry.ts';
import { plainWalks, type Scene, type Site } from '../../../plan/goals/scene.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { isBarred } from '../../tasks/actions/failed-attempts.ts';
import { seemsShut } from '../doors.ts';
import { platformerOf } from '../platformer/lookup.ts';
import { walksOf } from './walks.ts';

/** What a platformer's route costs, in the budget's units. */
const JUMP_WORK = 100;

/** What a character plans with: itself, some things, and its own map. */
export function sceneOf(character: Character, things: readonly Thing[], graph = character.graph): Scene {
  const { self, runtime, view, kind, space } = character;
  const platforms = platformerOf(character)?.platforms;
  const { world } = runtime;
  const shut = things.filter((thing) => seemsShut(character, thing));
  // One who is held still for now plans for when it can move again.
  const speed = character.locomotion.topSpeedOf(self) || (kind.stats.speed ? kind.speed || 1 : 0);
  const jumps = (from: Site, to: Site): number => {
    space.budget.spend(JUMP_WORK);
    const route = platforms?.find(placeOf(from), placeOf(to));
    return route?.status === 'found' ? route.length / speed : Infinity;
  };
  return {
    rules: world.scenario.rules,
    self,
    things,
    view,
    walks: speed === 0 ? () => [] : platforms ? plainWalks(jumps) : walksOf(character, graph, shut, speed),
    isBarred: (action, target, tool) => isBarred(character, action, target, tool),
    spend: (work) => space.budget.spend(work),
  };
}
