import { gap, type Point } from '../../core/geometry.ts';
import { holdersOf } from '../../rules/holding.ts';
import type { Thing } from '../../rules/thing.ts';
import { inCone } from '../../sense/sight.ts';
import type { Character } from '../tasks/character.ts';

const NO_CELLS: readonly Point[] = [];

/** What is this near, in cells, is felt, whichever way a character faces. */
const FELT = 0.1;

/** What is this near is inspected. */
const CLOSE_BY = 0.5;

/** Brings a character's memory up to date with what its senses give in this tick. */
export function perceive(character: Character): void {
  const { self, kind, ownMap, stage, state } = character;
  const { tick } = stage.world;
  if (state.attempted) ownMap?.chart.lookAgain();
  const charted = ownMap?.look(kind.sight, self) ?? NO_CELLS;
  const isDue = tick % kind.lookEvery === state.turn % kind.lookEvery || state.lookedAt < 0;
  // It always sees what its own attempt has done.
  if (!isDue && charted.length === 0 && !state.attempted) return;
  state.lookedAt = tick;
  look(character, charted);
  if (character.memory.size > 0) forget(character);
}

function look(character: Character, charted: readonly Point[]): void {
  const {
    self,
    kind,
    memory,
    stage: { world },
  } = character;
  const { tick, scenario } = world;
  const { sight, knows, wholeRoom, interests } = kind;
  for (let index = 0; index < interests.length; index++) {
    const name = interests[index];
    const known = knows.includes(name);
    const things =
      known || wholeRoom ? world.ofKind(name) : world.ofKindNear(name, self, sight.range + self.w + self.h + 2);
    for (let at = 0; at < things.length; at++) {
      const thing = things[at];
      const isSensed =
        known || ((notices(character, thing) || isIn(charted, thing)) && !world.isConcealed(thing, self));
      if (isSensed && thing !== self)
        memory.see(thing, tick, gap(self, thing) < CLOSE_BY ? scenario.secret : scenario.hidden);
    }
  }
}

/** A character that is not where it was is still remembered there, to be searched for. Anything else is forgotten. */
function forget(character: Character): void {
  const {
    kind,
    memory,
    stage: { world, characters },
  } = character;
  for (const sighting of memory.all()) {
    const { id, seenAt } = sighting;
    if (seenAt === world.tick) continue;
    const isMissed =
      (kind.knows.includes(sighting.kind) || notices(character, sighting)) &&
      !characters.has(id) &&
      !(world.things.has(id) && isOutOfSight(character, sighting));
    if (isMissed || world.tick - seenAt > kind.forget * world.hz) memory.forget(id);
  }
}

function notices({ self, kind, stage: { world, activities } }: Character, thing: Thing): boolean {
  if (kind.wholeRoom && world.inRoom(thing, self.home)) return true;
  if (!((inCone(kind.sight, self, thing) || gap(self, thing) < FELT) && world.clearLine(self, thing))) return false;
  for (const activity of activities.values()) if (activity.hides?.(self, thing)) return false;
  return true;
}

/** Whether it takes a thing to be in something that hides it or with someone out of sight, or is not looking out for its kind. */
function isOutOfSight({ self, view, kind, memory, stage: { world, characters } }: Character, sighting: Thing): boolean {
  const hides = (holder: Thing): boolean =>
    holder !== self && world.kindOf(holder).conceals?.({ view, self: holder, target: null, tool: null }) === true;
  const isAway = (holder: Thing): boolean =>
    holder !== self && characters.has(holder.id) && memory.recall(holder.id)?.seenAt !== world.tick;
  return (
    !kind.interests.some((sort) => world.scenario.rules.declared.isA(sighting.kind, sort)) ||
    holdersOf(sighting, view).some((holder) => hides(holder) || isAway(holder))
  );
}

/** Whoever charts a cell sees what is in it, or an explorer would pass by things that lie off a cell's centre. */
function isIn(cells: readonly Point[], { x, y }: Point): boolean {
  return cells.length > 0 && cells.some((cell) => cell.x === Math.floor(x) && cell.y === Math.floor(y));
}
