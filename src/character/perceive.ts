import { gap, type Point } from '../core/geometry.ts';
import type { Thing } from '../rules/thing.ts';
import { inCone } from '../sense/sight.ts';
import type { Character } from './character.ts';

/** What is this near, in cells, is felt, whichever way a character faces. */
const FELT = 0.1;

/** Brings a character's memory up to date with what its senses give in this tick. */
export function perceive(character: Character): void {
  const { self, kind, memory, ownMap, stage } = character;
  const { world } = stage;
  const { tick, scenario } = world;
  const { sight, knows, wholeRoom } = kind;
  const charted = ownMap?.look(sight, self) ?? [];

  for (const name of kind.interests) {
    const known = knows.includes(name);
    for (const thing of known || wholeRoom
      ? world.ofKind(name)
      : world.ofKindNear(name, self, sight.range + self.w + self.h + 2)) {
      if (thing !== self && (known || notices(character, thing) || isIn(charted, thing)))
        memory.see(thing, tick, scenario.hidden);
    }
  }
  for (const sighting of memory.all()) {
    if (sighting.seenAt === tick) continue;
    const seenToBeGone =
      !world.things.has(sighting.id) && (knows.includes(sighting.kind) || notices(character, sighting));
    if (seenToBeGone || tick - sighting.seenAt > kind.forget * world.hz) memory.forget(sighting.id);
  }
}

function notices({ self, kind, stage: { world, activities } }: Character, thing: Thing): boolean {
  if (kind.wholeRoom && world.inRoom(thing, self.home)) return true;
  if (!((inCone(kind.sight, self, thing) || gap(self, thing) < FELT) && world.clearLine(self, thing))) return false;
  for (const activity of activities.values()) if (activity.hides?.(self, thing)) return false;
  return true;
}

/** Whoever charts a cell sees what is in it, or an explorer would pass by things that lie off a cell's centre. */
function isIn(cells: readonly Point[], { x, y }: Point): boolean {
  return cells.length > 0 && cells.some((cell) => cell.x === Math.floor(x) && cell.y === Math.floor(y));
}
