import { createCast } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { written } from './runs.ts';

const RULES = `
tile: 1
include: doors.yaml
level: { spawn: { '@': thief, S: guard, O: sentry, E: porter } }
attributes: { alert: { type: boolean } }
kinds:
  thief: { solid: true, footsteps: 4, can: open, brain: { steps: [{ wait: 'random(1, 2)' }, roam] } }
  guard:
    solid: true
    can: open
    hearing: 1
    sight: { range: 5, angle: 120, forget: 2s }
    brain:
      priority:
        - { when: sees(thief), do: { chase: thief } }
        - { when: remembers(thief), do: { search: thief } }
        - { steps: [roam, { wait: 1s }] }
  sentry:
    hearing: 1
    attributes: { alert: false }
    brain: { priority: [{ when: self.alert, do: wander }, { when: hears(), do: { idle: , as: listen } }, idle] }
  porter: { solid: true, brain: { priority: [{ goTo: 'cell(17, 7)' }, idle] } }`;

const ROWS = [
  '####################',
  '#@....#......#.....#',
  '#.....+..S...+..S..#',
  '#.....#......#.....#',
  '###.######.#########',
  '#............#.....#',
  '#..E....##...L..O..#',
  '#............#.....#',
  '####################',
];

/** What the host does before each of these ticks. The sentry and the porter have nothing to do until it does. */
const EDITS = {
  20: (cast) => cast.noise({ x: 15.5, y: 5.5 }, 5),
  45: (cast) => cast.add('guard', { x: 1.5, y: 7.5 }),
  60: (cast) => cast.observe('sentry-1', { attributes: { alert: true } }),
  75: (cast) => cast.remove('guard-1'),
  90: (cast) => cast.observe('door-3', { attributes: { locked: false, state: 'open' } }),
  105: (cast) => cast.graph.setSolid(10, 4, true),
  120: (cast) => cast.observe('thief-1', { x: 11.5, y: 6.5 }),
  135: (cast) => cast.observe('sentry-1', { attributes: { alert: false } }),
  150: (cast) => cast.add('thief', { id: 9, x: 18.5, y: 1.5 }),
  165: (cast) => cast.graph.setSolid(10, 4, false),
  180: (cast) => cast.observe('door-3', { attributes: { state: 'closed' } }),
  195: (cast) => cast.remove('thief-1'),
};

/** A small game with sight, hearing and doors. It is over its edits by tick 200. */
export async function busyGame({ seed = 1, words = {}, more = '' } = {}) {
  return createCast({ scenario: await written(`${more}${RULES}`, ROWS, { words }), seed });
}

export function busyTick(cast, tick = simulateTick) {
  EDITS[cast.tick + 1]?.(cast);
  tick(cast);
}

/** The hash after each of so many ticks. */
export const hashesOf = (cast, ticks, tick = busyTick) =>
  Array.from({ length: ticks }, () => (tick(cast), cast.hash()));
