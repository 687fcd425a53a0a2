// What it costs a game to be attached to the studio, how soon an edit reaches it, and what an hour keeps in memory.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { mock } from 'node:test';
import { setImmediate as breathe, setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { pack, readJson, type RunSummary, type ToPage, unpack } from '#mirror';
import { type Cast, createCast, loadScenario, textLevel } from 'gumption';
import { attach } from 'gumption/attach';
import { simulateTick } from 'gumption/sim';
import WebSocket from 'ws';
import { LiveTrack } from '../studio/src/live/live-track.ts';
import { createGame, type Game, HZ, MAP, withDoors } from './guards/game.ts';
import { bulkTick, byIntents, type GuardCast, PLAIN_KINDS, plainCast, richCast } from './guards/ours.ts';
import { corpusMap } from './support/maps.ts';
import { bytesInUse } from './support/memory.ts';
import { chosen, scaled } from './support/options.ts';
import { mean, printTable, verdict } from './support/report.ts';

const WARM_TICKS = 5 * HZ;
/** Long enough to hold one routine keyframe. */
const TICKS = 30 * HZ;
const BLOCK = HZ;

interface Studio {
  page: string;
  address: string;
  folder: string;
}

async function withStudio(use: (studio: Studio) => Promise<void>): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'gumption-'));
  const main = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));
  const server = spawn(process.execPath, [main, 'studio', folder, '--no-open']);
  try {
    const printed = String(await once(server.stdout, 'data'));
    const [page, address] = [/http:\/\/[^/]+/, /ws:[^']+/].map((pattern) => pattern.exec(printed)?.[0] ?? '');
    await use({ page, address, folder });
  } finally {
    server.kill();
    rmSync(folder, { recursive: true });
  }
}

/** What the studio's worker keeps of a game. `meet` waits until that is in the cast's very state. */
async function watch(
  { page }: Studio,
  title: string,
): Promise<{ meet(cast: Cast): Promise<LiveTrack>; close(): void }> {
  const socket = new WebSocket(`${page.replace('http', 'ws')}/live`, { origin: page });
  let [track, queue]: [LiveTrack | undefined, Promise<void>] = [undefined, Promise.resolve()];
  let run: RunSummary | undefined;
  const refuse = (): never => {
    throw new Error(`The studio's replay of "${title}" parted from the game.`);
  };
  socket.on('message', (bytes: Buffer) => {
    const { header, body } = unpack<ToPage>(bytes);
    if (header.type === 'runs' && !run) {
      run = header.runs.find((one) => one.title === title);
      socket.send(pack({ type: 'watch', id: run?.id ?? null }));
    } else if (header.type === 'run') track = new LiveTrack(readJson(body), header.hz, {}, refuse);
    else if (['edition', 'keyframe', 'state', 'calls'].includes(header.type))
      queue = queue.then(() => track?.mirror.receive(new Uint8Array(bytes)));
  });
  await once(socket, 'open');
  return {
    async meet(cast) {
      while (!track?.mirror.isReady || track.lastTick < cast.tick) await sleep(10);
      while (track.step());
      if (track.cast.hash() !== cast.hash()) refuse();
      return track;
    },
    close: () => socket.terminate(),
  };
}

/** The game moves every body itself, and reports each. */
function byPhysics({ game, cast, guards, thieves }: GuardCast): () => void {
  const bodies = new Map(guards.map((id, guard) => [id, { ...game.rounds[guard][0] }]));
  return () => {
    thieves.forEach((id, thief) => cast.observe(id, game.thiefAt(thief, cast.tick)));
    for (const [id, body] of bodies) cast.observe(id, body);
    for (const intent of cast.step()) {
      const body = bodies.get(intent.id);
      if (!body || intent.type !== 'move') continue;
      body.x += intent.dx;
      body.y += intent.dy;
    }
    cast.endTick();
  };
}

type Way = [start: (game: Game) => Promise<GuardCast>, drive: (playing: GuardCast) => () => void];

const inBulk: Way[1] = (playing) => () => bulkTick(playing);
const WAYS: Record<string, Way> = {
  bulk: [plainCast, inBulk],
  intents: [plainCast, (playing) => byIntents(playing).tick],
  physics: [plainCast, byPhysics],
  rich: [(game) => richCast(withDoors(game)), inBulk],
};

function cpuMs(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** The same game twice, in turns. Timers go by the game's time, so that it sends as often as it would in real time. */
async function race(studio: Studio, name: string, game: Game): Promise<Record<string, string | number>> {
  const [start, drive] = WAYS[name];
  const [alone, attached] = [await start(game), await start(game)];
  mock.timers.enable({ apis: ['setInterval'] });
  const link = attach(attached.cast, studio.address, { name });
  if (!(await link.ready)) throw new Error('The studio cannot be reached.');
  const entrants = [alone, attached].map((playing) => ({ playing, tick: drive(playing), times: [] as number[] }));
  for (let played = 0; played < WARM_TICKS + TICKS; played += BLOCK)
    for (const { playing, tick, times } of entrants)
      for (let count = 0; count < BLOCK; count++) {
        const started = cpuMs();
        tick();
        if (playing === attached) mock.timers.tick(1000 / HZ);
        await breathe();
        if (played >= WARM_TICKS) times.push(cpuMs() - started);
      }
  if (alone.cast.hash() !== attached.cast.hash()) throw new Error(`Attaching changed the game "${name}".`);
  link.detach();
  mock.timers.reset();
  const page = await watch(studio, name);
  const { size } = (await page.meet(attached.cast)).mirror.log;
  page.close();
  const [without, withIt] = entrants.map(({ times }) => times);
  verdict(`${name}: attached, beside the same game alone`, mean(withIt) / mean(without), '×', { most: 1.2 });
  return {
    ...{ game: name, 'alone ms': mean(without), 'attached ms': mean(withIt), '÷': mean(withIt) / mean(without) },
    ...{ 'worst alone': Math.max(...without), 'worst attached': Math.max(...withIt) },
    'kB a second': (size / 1000 / attached.cast.tick) * HZ,
  };
}

/** From writing the file to the first tick that goes by it. */
async function edits(studio: Studio, game: Game): Promise<void> {
  const file = join(studio.folder, 'guards.json');
  const write = (speed: number): void =>
    writeFileSync(file, JSON.stringify({ hz: HZ, kinds: { ...PLAIN_KINDS, guard: { ...PLAIN_KINDS.guard, speed } } }));
  write(3);
  const cast = createCast({ scenario: await loadScenario(file, { read: readFileSync, level: textLevel(game.rows) }) });
  const [id] = game.rounds.map((route) => cast.add('guard', { ...route[0], attributes: { route } }));
  const link = attach(cast, studio.address);
  await link.ready;
  const delays = [];
  for (let speed = 4; speed < 9; speed++) {
    const started = performance.now();
    write(speed);
    while (cast.speedOf(id) !== speed) await sleep(1000 / HZ, simulateTick(cast));
    delays.push(performance.now() - started);
  }
  link.detach();
  verdict(`the slowest of ${delays.length} edits to reach ${game.rounds.length} guards`, Math.max(...delays), ' ms', {
    most: 1000,
  });
}

/** The game, and what the studio's worker keeps of it, in this one process. The server keeps the same log. */
async function hour(studio: Studio, game: Game): Promise<void> {
  const playing = await plainCast(game);
  const link = attach(playing.cast, studio.address, { name: 'hour' });
  await link.ready;
  const [page, tick] = [await watch(studio, 'hour'), byPhysics(playing)];
  const held: number[] = [];
  for (let minute = 1; minute <= 60; minute++) {
    for (let count = 0; count < 60 * HZ; count++) tick();
    await page.meet(playing.cast);
    if (minute % 10 === 0) held.push(bytesInUse() / 1e6);
  }
  page.close();
  link.detach();
  printTable(held.map((MB, index) => ({ minutes: `${10 * (index + 1)}`, MB })));
  verdict('memory after an hour attached, beside that after 20 minutes', held[5] / held[1], '×', { most: 1.1 });
}

export default async function (): Promise<void> {
  const map = corpusMap(MAP);
  if (!map) return;
  const [names, game] = [chosen<string>({ ...WAYS, edits, hour }), createGame(map, scaled(1000))];
  await withStudio(async (studio) => {
    const rows = [];
    for (const name of names.filter((one) => one in WAYS)) rows.push(await race(studio, name, game));
    if (rows.length > 0) printTable(rows);
    if (names.includes('edits')) await edits(studio, game);
    if (names.includes('hour')) await hour(studio, createGame(map, scaled(9)));
  });
}
