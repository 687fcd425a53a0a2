import { boxOf, distance, norm, placeOf, type Point } from '../../../core/geometry.ts';
import { direction, shareAlong } from '../../../core/maths.ts';
import type { Thing } from '../../../rules/thing.ts';
import { TOUCHING } from '../../../rules/vocabulary.ts';
import { inCone } from '../../../sense/sight.ts';
import { livesOf } from '../../tasks/actions/action-life.ts';
import type { Character } from '../../tasks/character.ts';
import { moveTo, sightOf, turnTo } from '../../tasks/moving.ts';
import { forgetNote, kindName, noteOf, type Parameter, seconds, speed, word } from '../../tasks/word.ts';
import { along, distanceToSegment, radiusOf } from './geometry.ts';
import { combatOf } from './system.ts';

/** Something that will strike whoever is within `reach` of a segment. */
export interface Danger {
  source: Thing;
  what: string;
  from: Point;
  to: Point;
  reach: number;
}

/** It gets clear by so many cells. */
const CLEARANCE = 0.3;
const LONGEST_STEP = 5;
const WAYS = Array.from({ length: 16 }, (_, index) => direction(22.5 * index));
export const USUAL_FORESIGHT = 1;

/** The blows that it sees wound up and the missiles that it sees flying, but for its friends'. */
function dangersSeen(character: Character, kind: string | null, foresight: number): Danger[] {
  const { self, runtime, view } = character;
  const { world } = runtime;
  const { teams, projectiles } = combatOf(character);
  const [own, team] = [radiusOf(self), teams.of(self)];
  const isSeen = (thing: Thing): boolean => inCone(sightOf(character), self, thing) && view.clearLine(self, thing);
  const dangers: Danger[] = [];
  const flying = (source: Thing, velocity: Point, most = Infinity): void => {
    const from = placeOf(source);
    const to = along(from, velocity, Math.min(foresight, most / norm(velocity.x, velocity.y)));
    if (shareAlong(from, to, self) > 0)
      dangers.push({ source, what: source.id, from, to, reach: radiusOf(source) + own });
  };
  for (const [id, { danger, action, target }] of livesOf(runtime).all()) {
    const source = danger && (target === self.id || danger.to) && id !== self.id ? world.thing(id) : null;
    if (!source || !danger || (target !== self.id && teams.of(source) === team) || !isSeen(source)) continue;
    const from = placeOf(source);
    const reach = danger.reach + (danger.to ? Math.SQRT2 * own + (Math.SQRT2 - 1) * danger.reach : 0);
    dangers.push({ source, what: `${id}'s ${action}`, from, to: danger.to ?? from, reach });
  }
  for (const { id, by, team: sender, way, speed: pace, left } of projectiles.flights) {
    const source = by !== self.id && (sender === null || sender !== team) ? world.thing(id) : null;
    if (source && isSeen(source)) flying(source, { x: way.x * pace, y: way.y * pace }, left);
  }
  for (const sighting of kind === null ? [] : view.memory.ofKind(kind, self))
    if (sighting.seenAt === character.lookedAt) flying(sighting, sighting.velocity);
  return dangers;
}

function roomFrom({ from, to, reach }: Danger, place: Point): number {
  // A blow reaches what is exactly that far off.
  return distanceToSegment(from, to, place) - reach - TOUCHING;
}

/** The nearest danger that would strike a character where it stands. */
export function incoming(character: Character, kind: string | null, foresight: number, margin = 0): Danger | null {
  const { self } = character;
  const threats = dangersSeen(character, kind, foresight).filter((danger) => roomFrom(danger, self) < margin);
  return threats.sort((a, b) => distance(self, a.from) - distance(self, b.from))[0] ?? null;
}

/** The nearest place in a straight line that is out of every danger, and has no body in the way. */
function wayOut(character: Character, dangers: readonly Danger[]): Point | null {
  const { self, space, kind, runtime } = character;
  const { table, rows } = runtime.world;
  const here = boxOf(self);
  const bodies = table.isGhost[self.index] ? [] : table.solidsNear(self.index, LONGEST_STEP).map((row) => rows[row]);
  for (let length = 0.25; length <= LONGEST_STEP; length += 0.25) {
    let best: { spot: Point; room: number } | null = null;
    for (const way of WAYS) {
      const aside = along(here, way, length);
      const spot = runtime.world.grid ? space.cells.centreOf(space.cells.at(space.clamp(aside))) : aside;
      const room = Math.min(...dangers.map((danger) => roomFrom(danger, spot)));
      if (room < CLEARANCE || (best && room <= best.room) || !space.isClear(here, spot, kind.travel.mask)) continue;
      const isInWay = (body: Thing): boolean =>
        shareAlong(here, spot, body) > 0 && distanceToSegment(here, spot, body) < radiusOf(body) + radiusOf(here);
      if (!bodies.some(isInWay)) best = { spot, room };
    }
    if (best) return best.spot;
  }
  return null;
}

const missileKind: Parameter<string | null> = {
  ...kindName,
  required: false,
  compile: (written, scope, at) => (written === undefined ? null : kindName.compile(written, scope, at)),
};

export const sidestep = word(
  'Steps out of the way of a blow, a charge or a missile that it sees coming, until that has passed. It fails when none is.',
  { from: missileKind, foresight: seconds(USUAL_FORESIGHT), speed },
  (given, key) => ({
    available(character) {
      const foresight = given.foresight(character);
      if (!incoming(character, given.from, foresight)) return character.decline('it sees no blow or shot coming');
      const spot = wayOut(character, dangersSeen(character, given.from, foresight));
      if (!spot) character.fail('it has no room to sidestep');
      return spot !== null;
    },
    start: forgetNote(key),
    halt: forgetNote(key),
    tick(character) {
      const { self } = character;
      const foresight = given.foresight(character);
      // It waits while the danger is near, or whatever else it wants would walk it back in.
      const danger = incoming(character, given.from, foresight, 1 + CLEARANCE);
      if (!danger) return 'success';
      const dangers = dangersSeen(character, given.from, foresight);
      const note = noteOf(character, key, () => ({ spot: null as Point | null }));
      if (dangers.some((one) => roomFrom(one, note.spot ?? self) < 0)) note.spot = wayOut(character, dangers);
      const { spot } = note;
      const combat = combatOf(character);
      if (spot && moveTo(character, spot, { speed: given.speed(character), straight: true }) === 'running')
        combat.strafe(character, danger.from);
      else turnTo(character, danger.from);
      combat.remark(character, {
        why: () => `it sees ${danger.what} coming`,
        shapes: () => (spot ? [{ type: 'circle', role: 'spot', ...spot, radius: self.w / 2 }] : []),
      });
      return 'running';
    },
  }),
);
