import { loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';
import { MovementJudge } from '../../src/sim/movement/judge.ts';
import { throughJson } from '../support/json.ts';
import { castOf } from '../support/own-words.ts';

export const room = (width, height) => [
  '#'.repeat(width),
  ...Array(height - 2).fill(`#${'.'.repeat(width - 2)}#`),
  '#'.repeat(width),
];

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export function fightScenario({ rows = room(30, 20), words, ...definition }) {
  return loadScenario({ name: 'fight', ...definition }, { level: textLevel(rows), words });
}

/** `things` are `[kind, x, y]` by id. */
export async function fight(definition, things = {}, seed = 1) {
  const cast = castOf(await fightScenario(definition), { seed });
  for (const [id, [kind, x, y]] of Object.entries(things)) cast.add(kind, { id, x, y });
  return cast;
}

/** Gives every intent but moves, each with its `tick`. `each` is called before each tick; `takes` may take an intent. */
export function run(cast, ticks, { each, takes } = {}) {
  const intents = [];
  for (let tick = 0; tick < ticks; tick++) {
    each?.(cast.tick);
    simulateTick(cast, (intent) => {
      if (intent.type !== 'move') intents.push({ ...intent, tick: cast.tick });
      return takes?.(intent) === true;
    });
  }
  return intents;
}

/** What a playtest would warn of in the next so many ticks. */
export function warningsOf(cast, ticks, each) {
  const judge = new MovementJudge(cast);
  cast.watch();
  for (let tick = 0; tick < ticks; tick++) {
    each?.(cast.tick);
    simulateTick(cast);
    judge.watch();
  }
  return judge.warnings;
}

/** Moves a thing as a game moves its player. Gives whether it is there. */
export function walk(cast, id, to, speed) {
  const from = cast.entity(id);
  const share = Math.min(1, speed / cast.scenario.hz / apart(from, to));
  cast.slide(id, (to.x - from.x) * share, (to.y - from.y) * share);
  return share === 1;
}

/** Whether a save, and a snapshot, of a game go on as the game itself does. */
export async function resumesAlike(cast, make, ticks = 60) {
  const [save, snapshot, other] = [throughJson(cast.save()), cast.snapshot(), await make()];
  other.load(save);
  const hashAfter = (one) => (run(one, ticks), one.hash());
  const hash = hashAfter(cast);
  cast.restore(snapshot);
  return hashAfter(other) === hash && hashAfter(cast) === hash;
}
