import { createCast, loadScenario, textLevel } from '../../src/index.ts';
import { simulateTick } from '../../src/sim/index.ts';

export const YARD = ['############', '#..........#', '#.G...#..@.#', '#.....#....#', '#..........#', '############'];

/** A guard, `guard-1`, at 2.5,2.5, and behind a wall from him a player at 9.5,2.5. */
export function yard(brain, { guard = {}, kinds = {}, rows = YARD, ...more } = {}, options = {}) {
  return loadScenario(
    {
      name: 'yard',
      level: { spawn: { '@': 'player', G: 'guard' } },
      player: 'player',
      kinds: { player: {}, guard: { speed: 4, brain, ...guard }, ...kinds },
      ...more,
    },
    { level: textLevel(rows), ...options },
  );
}

/** An error in a word fails the test, unless `onError` is given. */
export function castOf(scenario, options = {}) {
  const onError = (error) => {
    throw error;
  };
  return createCast({ scenario, onError, ...options });
}

export function play(cast, ticks) {
  for (let tick = 0; tick < ticks; tick++) simulateTick(cast);
  return cast;
}

export async function problemsOf(loading) {
  const error = await loading.then(
    () => null,
    (thrown) => thrown,
  );
  if (error && !error.problems) throw error;
  return error?.problems.map(({ message }) => message) ?? [];
}

export function isAsleep({ runtime }, id) {
  return runtime.minds.slept[runtime.world.thing(id).index] > 0;
}
