import { plainWalks, type Scene, type Site } from '../../../plan/goals/scene.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { isBarred } from './tried.ts';
import { walksOf } from './walks.ts';

/** What a character plans with: itself, some things, and its own map. */
export function sceneOf(character: Character, things: readonly Thing[], graph = character.ways.graph): Scene {
  const { self, stage, view, ways, kind, legs } = character;
  const { world } = stage;
  const shut = things.filter((thing) => ways.seemsShut(thing));
  const open = [...graph.data.doors.keys()].filter((id) => !shut.some((door) => door.id === id));
  const jumps = (from: Site, to: Site): number => {
    const route = legs?.platforms.find({ x: from.x, y: from.y }, { x: to.x, y: to.y });
    return route?.status === 'found' ? route.length / (legs?.platforms.rig.gait.speed ?? 1) : Infinity;
  };
  const walker = { graph, body: self, traveller: ways.traveller(), speed: kind.speed, shut, open };
  return {
    rules: world.scenario.rules,
    self,
    things,
    view,
    walks: legs ? plainWalks(jumps) : kind.speed > 0 ? walksOf(walker) : () => [],
    isBarred: (action, target, tool) => isBarred(character, action, target, tool),
  };
}

/** Of each kind, the nearest so many; and all that it holds or that may block the way. */
export function nearestOfEach({ self, stage }: Character, things: readonly Thing[], most: number): Thing[] {
  const counts = new Map<string, number>();
  return [...things]
    .sort((a, b) => compareNearness(self, a, b))
    .filter((thing) => {
      if (thing.attributes.holder === self.id || stage.world.kindOf(thing).blocks) return true;
      counts.set(thing.kind, (counts.get(thing.kind) ?? 0) + 1);
      return (counts.get(thing.kind) as number) <= most;
    });
}
