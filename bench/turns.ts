// The README's guards by turns and from cell to cell, beside the same guards moving freely; and a tactical turn.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Cast, createCast, loadScenario, type Point, textLevel } from 'gumption';
import { createRandom, randomInt } from 'gumption/core';
import { simulateTick } from 'gumption/sim';
import { mean, printTable } from './support/report.ts';

const SIDE = 120;
const isWall = (x: number, y: number): boolean => (x % 12 === 0 && y % 12 > 3) || (y % 12 === 0 && x % 12 > 3);
const ROWS = Array.from({ length: SIDE }, (_, y) =>
  Array.from({ length: SIDE }, (_, x) => (isWall(x, y) ? '#' : '.')).join(''),
);
const GUARD = {
  solid: true,
  sight: { range: 9, angle: 110, forget: '15s' },
  brain: {
    priority: [
      { when: 'sees(player)', do: { chase: 'player' } },
      { when: 'remembers(player)', do: { search: 'player' } },
      'patrol',
    ],
  },
};

async function guards(mode: object, count: number): Promise<Cast> {
  const definition = { name: 'guards', ...mode, player: 'player', kinds: { player: {}, guard: GUARD } };
  const cast = createCast({ scenario: await loadScenario(definition, { level: textLevel(ROWS) }) });
  const random = createRandom(1);
  const open = (near?: Point): Point => {
    const [x, y] = [randomInt(random, SIDE), randomInt(random, SIDE)];
    const isFar = near !== undefined && Math.abs(near.x - x) + Math.abs(near.y - y) > 30;
    return isWall(x, y) || isFar ? open(near) : { x: x + 0.5, y: y + 0.5 };
  };
  cast.add('player', open());
  for (const start of Array.from({ length: count }, () => open()))
    cast.add('guard', { ...start, attributes: { route: [start, open(start)] } });
  return cast;
}

/** Times the second half of so many, and checks that most bodies got somewhere. */
function timed(work: string, cast: Cast, count: number, play: () => void): Record<string, string | number> {
  const before = cast.entities();
  const times = Array.from({ length: count }, () => {
    const start = performance.now();
    play();
    return performance.now() - start;
  }).slice(count >> 1);
  const stayed = before.filter(({ id, x, y }) => cast.entity(id)?.x === x && cast.entity(id)?.y === y);
  if (stayed.length > before.length / 4) throw new Error(`${work}: ${stayed.length} never moved.`);
  return { work, 'mean ms': mean(times), 'worst ms': Math.max(...times) };
}

function playTurn(cast: Cast, id?: string): void {
  for (const intent of cast.takeTurn(id)) if (intent.type === 'use') cast.perform(intent);
}

export default async function (): Promise<void> {
  const rows = [];
  for (const count of [50, 200, 1000]) {
    const cast = await guards({ turns: true }, count);
    const ids = cast.turnOrder().filter((id) => id !== 'player');
    const round = (): void => (ids.forEach((id) => playTurn(cast, id)), cast.endRound());
    rows.push(timed(`a round of ${count} guards`, cast, Math.ceil(10_000 / count), round));
  }
  for (const [name, mode] of Object.entries({ 'from cell to cell': { moves: 8 }, freely: {} })) {
    const cast = await guards(mode, 1000);
    rows.push(timed(`a tick of 1,000 guards who move ${name}`, cast, 400, () => simulateTick(cast)));
  }
  const file = fileURLToPath(import.meta.resolve('gumption/scenarios/skirmish/hex.yaml'));
  const cast = createCast({ scenario: await loadScenario(file, { read: readFileSync }) });
  const start = cast.snapshot();
  const turn = (): void => (cast.outcome === 'running' ? playTurn(cast) : cast.restore(start));
  rows.push(timed('a turn of skirmish/hex', cast, 620, turn));
  printTable(rows);
}
