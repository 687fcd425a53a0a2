import { isSamePlace, type Point } from '../../../core/geometry.ts';
import { moveTo } from '../moving.ts';
import { expression, noteOf, seconds, sleeping, speed, word } from '../word.ts';

/** Near enough to a point of a route, in cells, that two guards need not wait for the same spot. */
const REACHED = 0.5;

const NO_ROUTE = 'it has no route to patrol';

const blankNote = (): Record<'stop' | 'restUntil' | 'skipped', number> => ({ stop: 0, restUntil: 0, skipped: 0 });

export const patrol = sleeping(
  word(
    'Walks a route for ever: round and round if it ends where it began, or else to and fro. It skips points that it cannot reach.',
    {
      route: expression<readonly Point[]>('route', ({ self }) => (self.values.route as Point[] | undefined) ?? []),
      pause: seconds(0),
      speed,
    },
    ({ route, pause, speed }, key) => ({
      available: (character) => route(character)?.length > 0 || (character.fail(NO_ROUTE), false),
      tick(character) {
        const points = route(character);
        if (!(points?.length > 0)) return character.fail(NO_ROUTE);
        const { view, self } = character;
        const note = noteOf(character, key, blankNote);
        if (character.waitsFor(note.restUntil)) return 'running';
        const stops = points.length === 1 ? [points[0], self.home] : points;
        const status = moveTo(character, stopAt(stops, note.stop), { speed: speed(character), within: REACHED });
        if (status !== 'running' || note.skipped > 0) character.stayAwake();
        if (status !== 'failure') note.skipped = 0;
        if (status === 'running') return status;
        const count = stopsOnRound(stops);
        note.stop = (note.stop + 1) % count;
        if (status === 'success') note.restUntil = view.tick + Math.round(pause(character) * view.hz);
        else note.skipped = Math.min(note.skipped + 1, count);
        return note.skipped < count ? 'running' : 'failure';
      },
    }),
  ),
);

function stopAt(points: readonly Point[], turn: number): Point {
  if (turn < points.length - 1) return points[turn];
  const count = stopsOnRound(points);
  const stop = turn % count;
  return points[stop < points.length ? stop : count - stop];
}

/** The way back along an open route has stops of its own. */
function stopsOnRound(points: readonly Point[]): number {
  const first = points[0];
  const last = points[points.length - 1];
  return (isSamePlace(first, last) ? 1 : 2) * (points.length - 1);
}
