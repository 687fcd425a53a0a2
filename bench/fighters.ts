// 200 of the arena's fighters round one player, beside 200 patrolling guards.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { type Cast, createCast, loadScenario, textLevel } from 'gumption';
import { simulateTick } from 'gumption/sim';
import { createGame, HZ, MAP } from './guards/game.ts';
import { inBulk, plainCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { collectGarbage } from './support/memory.ts';
import { mean, printTable, verdict } from './support/report.ts';

const FIGHTERS = { grunt: 170, archer: 15, bat: 15 };
const COUNT = 200;
const [SIDE, MIDDLE] = [60, 30];
const [TICKS, BLOCK] = [30 * HZ, 100];
const BRAWL = fileURLToPath(new URL('../scenarios/arena/brawl.yaml', import.meta.url));

/** They start in a spiral round a player who cannot die, and who paces to and fro among them. */
async function brawl(): Promise<{ cast: Cast; tick(): void }> {
  const set = {
    place: {},
    things: { hero: { kind: 'hero', at: [MIDDLE, MIDDLE] } },
    'kinds.hero.attributes.health': 1e9,
    'kinds.monster.sight.range': 24,
  };
  const level = textLevel(Array(SIDE).fill('.'.repeat(SIDE)));
  const cast = createCast({ scenario: await loadScenario(BRAWL, { read: readFileSync, level, set }) });
  const kinds = Object.entries(FIGHTERS).flatMap(([kind, count]) => Array<string>(count).fill(kind));
  kinds.forEach((kind, index) => {
    const [angle, radius] = [2.4 * index, 4 + Math.sqrt(index)];
    cast.add(kind, { x: MIDDLE + radius * Math.cos(angle), y: MIDDLE + radius * Math.sin(angle) });
  });
  // Four seconds of standing, and then two of walking.
  const stride = (tick: number): number => (tick % (6 * HZ) < 4 * HZ ? 0 : (tick % (12 * HZ) < 6 * HZ ? 1 : -1) / HZ);
  return { cast, tick: () => (cast.slide('hero', stride(cast.tick), 0), simulateTick(cast)) };
}

async function play(
  map: string[],
): Promise<{ times: number[][]; blows: number; mostAtOnce: number; players: unknown }> {
  const [guards, fight] = [inBulk(await plainCast(createGame(map, COUNT))), await brawl()];
  const result = { times: [[], []] as number[][], blows: 0, mostAtOnce: 0, players: [guards, fight] };
  collectGarbage();
  for (let played = 0; played < TICKS; played += BLOCK) {
    [guards, fight].forEach((player, index) => {
      for (let tick = 0; tick < BLOCK; tick++) {
        const start = performance.now();
        player.tick();
        result.times[index].push(performance.now() - start);
        if (player !== fight) continue;
        result.blows += fight.cast.events.filter((event) => event.type === 'action' && event.name === 'swing').length;
        const swinging = tick % 10 === 0 ? fight.cast.entities().filter(({ action }) => action === 'swing') : [];
        result.mostAtOnce = Math.max(result.mostAtOnce, swinging.length);
      }
    });
  }
  return result;
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  // The first round warms both, and is kept so that the engine keeps its code.
  const [, { times, blows, mostAtOnce }] = [await play(map), await play(map)];
  if (blows < 10 || mostAtOnce !== 2) throw new Error(`The grunts swung ${blows} times, and ${mostAtOnce} at once.`);
  printTable(
    ['patrolling guards', 'fighters'].map((entrant, index) => ({
      entrant: `${COUNT} ${entrant}`,
      'mean ms': mean(times[index]),
      'worst after the first': Math.max(...times[index].slice(1)),
    })),
  );
  verdict('fighters, beside as many guards', mean(times[1]) / mean(times[0]), '×', { most: 5 });
}
