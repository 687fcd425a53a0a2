// One guard, written for each way of deciding, and ticked for 10,000 characters that all must decide alike.
// Then three other trees, beside the fastest tree package. It takes `--only guard,trees`.
import { mkdirSync, writeFileSync } from 'node:fs';
import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapStatistics } from 'node:v8';
import { readBrain } from 'gumption';
import { type Brain, createBrain, generateModule, type TreeNode } from 'gumption/decide';
import { byHand, createGuard, type Entrant, FIELDS, type Guard, LEAVES, perceive, TREE, YAML } from './brains/guard.ts';
import { inBehavior3 } from './brains/behavior3.ts';
import { PEERS, TREE_PACKAGES } from './brains/peers.ts';
import { DT, MORE_LEAVES, MORE_TREES } from './brains/trees.ts';
import { chosen } from './support/options.ts';
import { timedAlone } from './support/race.ts';
import { bytesInUse, collectGarbage } from './support/memory.ts';
import { geometricMean, printTable, verdict } from './support/report.ts';

const CHARACTERS = 10_000;
const CHECKED_TICKS = 24;
const ROUNDS = 6;
/** An entrant's turn in a round is at least this long, and at least `LEAST_TICKS`. */
const TURN_MS = 100;
const LEAST_TICKS = 2;

async function generated(name: string, tree: TreeNode<Guard>, leaves: typeof LEAVES): Promise<Brain<Guard>> {
  const file = new URL(`../node_modules/.cache/gumption/${name}.mts`, import.meta.url);
  mkdirSync(new URL('.', file), { recursive: true });
  writeFileSync(file, generateModule(createBrain(tree, leaves), { from: import.meta.resolve('gumption/decide') }));
  return ((await import(file.href)) as { createBrain(given: typeof leaves): Brain<Guard> }).createBrain(leaves);
}

interface Runner {
  name: string;
  guards: Guard[];
  tickAll: () => void;
  ticks: number;
  bytes: number;
  spawnUs: number;
  tickNs: number;
}

function enter(name: string, entrant: Entrant): Runner {
  const guards = Array.from({ length: CHARACTERS }, (_, index) => createGuard(index));
  const before = bytesInUse();
  const tickAll = entrant(guards);
  const runner = { name, guards, tickAll, ticks: 0, bytes: 0, spawnUs: NaN, tickNs: Infinity };
  for (let tick = 0; tick < CHECKED_TICKS; tick++) step(runner);
  runner.bytes = Math.max(0, bytesInUse() - before) / CHARACTERS;
  return runner;
}

/** It is timed after all memory has been measured, since the engine may hold on to the last brains made. */
function spawnTime(entrant: Entrant): number {
  const guards = Array.from({ length: CHARACTERS }, (_, index) => createGuard(index));
  let least = Infinity;
  for (let spent = 0, tries = 0; spent < 5 * TURN_MS && tries < 50; tries++) {
    const [, ms] = timedAlone(() => entrant(guards));
    least = Math.min(least, ms);
    spent += ms;
  }
  return (least * 1000) / CHARACTERS;
}

/** Gives the milliseconds spent in deciding. */
function step(runner: Runner): number {
  perceive(runner.guards, runner.ticks++);
  return timedAlone(runner.tickAll)[1];
}

/** What the heap grows by in a character's tick, over a run in which nothing is collected. */
function bytesAllocated(runner: Runner): number {
  const ticks = 200;
  const observer = new PerformanceObserver(() => undefined);
  collectGarbage();
  observer.observe({ entryTypes: ['gc'] });
  const before = getHeapStatistics().used_heap_size;
  for (let tick = 0; tick < ticks; tick++) step(runner);
  const grown = getHeapStatistics().used_heap_size - before;
  const collections = observer.takeRecords().length;
  observer.disconnect();
  return collections > 0 || grown < 0 ? Infinity : grown / ticks / CHARACTERS;
}

/** Checks that all decide as the first does, and then times them in turns. */
function raceEntrants(entrants: Record<string, Entrant>): Runner[] {
  const runners = Object.entries(entrants).map(([name, entrant]) => enter(name, entrant));
  const [first] = runners;
  for (const { name, guards } of runners) {
    const odd = guards.findIndex((guard, index) => guard.deeds !== first.guards[index].deeds);
    if (odd >= 0) throw new Error(`${name} decided otherwise than ${first.name} for guard ${odd}.`);
  }
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners) {
      let [spent, ticks] = [0, 0];
      for (; spent < TURN_MS || ticks < LEAST_TICKS; ticks++) spent += step(runner);
      runner.tickNs = Math.min(runner.tickNs, (spent * 1e6) / ticks / CHARACTERS);
    }
  }
  return runners;
}

async function raceGuard(): Promise<void> {
  const [tables, code] = [createBrain(TREE, LEAVES), await generated('guard', TREE, LEAVES)];
  const read = readBrain<Guard>(YAML, { fields: FIELDS, actions: LEAVES.actions });
  // Each has a loop of its own, as it would in a game, so that the engine's knowledge of one does not slow another.
  const entrants: Record<string, Entrant> = {
    'if/else': byHand,
    Gumption(guards) {
      const minds = guards.map((guard) => tables.spawn(guard));
      return () => {
        for (let index = 0; index < minds.length; index++) minds[index].tick();
      };
    },
    'Gumption, generated'(guards) {
      const minds = guards.map((guard) => code.spawn(guard));
      return () => {
        for (let index = 0; index < minds.length; index++) minds[index].tick();
      };
    },
    'Gumption, YAML'(guards) {
      const minds = guards.map((guard) => read.spawn(guard));
      return () => {
        for (let index = 0; index < minds.length; index++) minds[index].tick();
      };
    },
    ...PEERS,
  };
  const runners = raceEntrants(entrants);
  const [hand, ours, written, yaml] = runners;
  for (const runner of runners) runner.spawnUs = spawnTime(entrants[runner.name]);
  printTable(
    runners.map(({ name, tickNs, bytes, spawnUs }) => ({
      '': name,
      'ns a tick': tickNs,
      '× if/else': tickNs / hand.tickNs,
      'bytes a character': bytes,
      'µs to spawn': spawnUs,
    })),
  );
  const fastest = Math.min(...runners.filter(({ name }) => TREE_PACKAGES.includes(name)).map(({ tickNs }) => tickNs));
  const mistreevous = runners.find(({ name }) => name === 'mistreevous')?.spawnUs ?? NaN;
  verdict('a tick, beside the fastest tree package', fastest / ours.tickNs, '× faster', { least: 60 });
  verdict('a generated module, beside if/else', written.tickNs / hand.tickNs, '×', { most: 2 });
  verdict('YAML with expressions, beside callbacks', yaml.tickNs / ours.tickNs, '×', { most: 2 });
  verdict('a character', ours.bytes, ' bytes', { most: 128 });
  verdict('allocated in a steady tick', bytesAllocated(ours), ' bytes', { most: 0.1 });
  verdict('spawning, beside mistreevous', mistreevous / ours.spawnUs, '× faster', { least: 100 });
}

async function raceTrees(): Promise<void> {
  const ticking =
    (brain: Brain<Guard>): Entrant =>
    (guards) => {
      const minds = guards.map((guard) => brain.spawn(guard));
      return () => {
        for (let index = 0; index < minds.length; index++) minds[index].tick(DT);
      };
    };
  const table = [];
  for (const [tree, root] of Object.entries(MORE_TREES)) {
    const [peer, ours, written] = raceEntrants({
      behavior3js: inBehavior3(root, MORE_LEAVES, DT),
      Gumption: ticking(createBrain(root, MORE_LEAVES)),
      generated: ticking(await generated(tree, root, MORE_LEAVES)),
    }).map(({ tickNs }) => tickNs);
    table.push({ tree, 'behavior3js ns': peer, 'our ns': ours, 'generated ns': written, '× faster': peer / ours });
  }
  printTable(table);
  const ratio = geometricMean(table.map((row) => row['× faster']));
  verdict('a tick of the other trees, beside behavior3js', ratio, '× faster', { least: 60 });
}

const PARTS = { guard: raceGuard, trees: raceTrees };

export default async function (): Promise<void> {
  for (const part of chosen(PARTS)) await PARTS[part]();
}
