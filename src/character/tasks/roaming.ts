import type { Point } from '../../core/geometry.ts';
import { randomItem } from '../../core/random.ts';
import type { Status } from '../../decide/tree.ts';
import { canSweep } from '../../nav/sweep.ts';
import type { Chart } from '../../sense/chart.ts';
import type { Character } from './character.ts';
import { placesWithin } from '../locomotion/places.ts';
import { strideLength, strideTo } from '../locomotion/stride.ts';
import { walkTo } from '../locomotion/ground.ts';
import { forgetNote, noteOf, number, speed, word } from './word.ts';

const COMPASS: readonly Point[] = [
  { x: 0, y: -1 },
  { x: 0, y: 1 },
  { x: 1, y: 0 },
  { x: -1, y: 0 },
];

export const wander = word(
  'Goes north, south, east or west. It takes a random open direction at a wall, and with the chance `turn` on any tick.',
  { speed, turn: number(0.02) },
  ({ speed, turn }, key) => ({
    tick(character) {
      const { self, walls, state, notes } = character;
      const length = strideLength(character, speed(character));
      const ahead = ({ x, y }: Point): Point => ({ x: self.x + x * length, y: self.y + y * length });
      const isOpen = (way: Point): boolean => canSweep(walls, self, ahead(way));
      let heading = notes[key] as Point | undefined;
      if (!heading || character.random() < turn(character) || !isOpen(heading)) {
        const open = COMPASS.filter(isOpen);
        if (open.length === 0) return character.fail('it is walled in');
        heading = notes[key] = randomItem(state.random, open);
      }
      strideTo(character, ahead(heading));
      return 'running';
    },
  }),
);

export const roam = word(
  'Walks to a random place within so many steps.',
  { steps: number(20), speed },
  ({ steps, speed }, key) => ({
    start: forgetNote(key),
    tick(character) {
      const { self, stage, state, ways } = character;
      const goal = noteOf(
        character,
        key,
        () => randomItem(state.random, placesWithin(stage, ways, self, steps(character))) ?? self.home,
      );
      return walkTo(character, goal, { speed: speed(character), within: 0.5 });
    },
  }),
);

/** Where an explorer is heading, and the edges at which it found nothing more to see. */
export interface Exploring {
  goal: Point | null;
  spent: Point[];
}

/** One tick of heading for the nearest edge of a chart. It fails when none is left. */
export function exploreStep(character: Character, chart: Chart, note: Exploring, pace?: number): Status {
  const { self, stage } = character;
  const isEdge = ({ x, y }: Point): boolean => chart.bordersUnseen(Math.floor(x), Math.floor(y));
  if (!note.goal || !isEdge(note.goal)) {
    const isWorthIt = (point: Point): boolean =>
      isEdge(point) && !note.spent.some(({ x, y }) => x === point.x && y === point.y);
    note.goal = stage.flood.find(character.ways.walls(), self, isWorthIt);
  }
  if (!note.goal) return 'failure';
  if (walkTo(character, note.goal, { speed: pace }) !== 'running') {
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
      const chart = character.ownMap?.chart;
      const note = noteOf<Exploring>(character, key, () => ({ goal: null, spent: [] }));
      const status = chart ? exploreStep(character, chart, note, speed(character)) : 'failure';
      return status === 'failure' ? character.fail('it has seen all that it can reach') : status;
    },
  }),
);
