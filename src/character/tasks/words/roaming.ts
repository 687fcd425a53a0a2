import { isSamePlace, placeOf, type Point } from '../../../core/geometry.ts';
import { randomItem } from '../../../core/random.ts';
import type { Status } from '../../../decide/tree.ts';
import { sweepMeets } from '../../../nav/sweep.ts';
import type { SpaceChart } from '../../space/chart.ts';
import type { Row } from '../../world/row.ts';
import type { Character } from '../character.ts';
import { canGoStraight, isStanding, maySearch, moveTo, paceOf } from '../moving.ts';
import { forgetNote, noteOf, number, sleeping, speed, word } from '../word.ts';

const COMPASS: readonly Point[] = [
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];

/** Whether a solid body stands so close ahead that it is as good as a wall. */
function isFaced(character: Character, way: Point, length: number): boolean {
  const { self, runtime } = character;
  const { table, rows } = runtime.world;
  if (table.isGhost[self.index]) return false;
  const to = { x: self.x + way.x * 2 * length, y: self.y + way.y * 2 * length };
  const isAhead = (body: Row): boolean =>
    (body.x - self.x) * way.x + (body.y - self.y) * way.y > 0 && sweepMeets(self, to, body);
  return table.solidsNear(self.index, 2 * length).some((row) => isStanding(character, rows[row]) && isAhead(rows[row]));
}

export const wander = word(
  'Goes north, south, east or west. It takes a random open direction at a wall, and with the chance `turn` on any tick.',
  { speed, turn: number(0.02) },
  ({ speed, turn }, key) => ({
    tick(character) {
      const { self, notes, view, locomotion } = character;
      const pace = paceOf(character, speed(character));
      const length = pace / view.hz;
      const ahead = ({ x, y }: Point): Point => ({ x: self.x + x * length, y: self.y + y * length });
      const isOpen = (way: Point): boolean =>
        locomotion.canWalkOn?.(way, length) ??
        (canGoStraight(character, ahead(way)) && !isFaced(character, way, length));
      let heading = notes[key] as Point | undefined;
      if (!heading || character.random() < turn(character) || !isOpen(heading)) {
        const open = COMPASS.filter(isOpen);
        if (open.length === 0) return character.fail('it is walled in');
        heading = notes[key] = randomItem(character.stream, open);
      }
      locomotion.steer(
        self,
        { x: heading.x * pace, y: heading.y * pace },
        character.runtime.world.kindOf(self).solid ? 'smooth' : 'exact',
      );
      return 'running';
    },
  }),
);

const roaming = word(
  'Walks to a random place within so many steps.',
  { steps: number(20), speed },
  ({ steps, speed }, key) => ({
    start: forgetNote(key),
    tick(character) {
      const { self, locomotion } = character;
      if (!character.notes[key] && !maySearch(character)) return 'running';
      const goal = noteOf(
        character,
        key,
        () => randomItem(character.stream, locomotion.places(self, self, steps(character))) ?? self.home,
      );
      return moveTo(character, goal, { speed: speed(character), within: 0.5 });
    },
  }),
);

export const roam: typeof roaming = { ...sleeping(roaming), isWork: true };

/** Where an explorer is heading, and the edges at which it found nothing more to see. */
export interface Exploring {
  goal: Point | null;
  spent: Point[];
}

/** Sets an explorer's goal to the nearest edge of a chart, or to null. False when it must wait its turn. */
export function findEdge(character: Character, chart: SpaceChart, note: Exploring): boolean {
  const { self, space } = character;
  const isEdge = (place: Point): boolean => chart.bordersUnseen(space.cells.at(place));
  if (note.goal && isEdge(note.goal)) return true;
  if (!maySearch(character)) return false;
  const isWorthIt = (point: Point): boolean => isEdge(point) && !note.spent.some((spent) => isSamePlace(spent, point));
  const edge = space.flood(character.filter, self, isWorthIt);
  note.goal = edge && placeOf(edge);
  return true;
}

/** One tick of heading for the nearest edge of a chart. It fails when none is left. */
export function exploreStep(character: Character, chart: SpaceChart, note: Exploring, pace?: number): Status {
  if (!findEdge(character, chart, note)) return 'running';
  if (!note.goal) return 'failure';
  if (moveTo(character, note.goal, { speed: pace }) !== 'running') {
    note.spent.push(note.goal);
    note.goal = null;
  }
  return 'running';
}

export const explore = word(
  'Heads for the nearest edge of what it has seen. It fails when all that it can reach is seen, as it is for one who has the map.',
  { speed },
  ({ speed }, key) => ({
    start: forgetNote(key),
    tick(character) {
      const chart = character.map?.chart;
      const note = noteOf<Exploring>(character, key, () => ({ goal: null, spent: [] }));
      const status = chart ? exploreStep(character, chart, note, speed(character)) : 'failure';
      return status === 'failure' ? character.fail('it has seen all that it can reach') : status;
    },
  }),
);
