import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Client } from '@colyseus/sdk';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { loadScenario, textLevel } from '../../src/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { folderOf, versionOf } from './peers.ts';

const ENTRY = `export { Server, matchMaker } from '@colyseus/core';
export { WebSocketTransport } from '@colyseus/ws-transport';
export { castRoom } from './adapters/colyseus.ts';`;

const soon = (read) => expect.poll(read, { timeout: 30_000 });
const scratch = mkdtempSync(join(tmpdir(), 'gumption-colyseus-'));
symlinkSync(folderOf('.'), join(scratch, 'node_modules'));
afterAll(() => rmSync(scratch, { recursive: true }));

const scenario = await loadScenario(
  { hz: 20, level: { spawn: { '@': 'player' } }, player: 'player', kinds: { player: { size: 0.5, speed: 5 } } },
  { level: textLevel([`@${'.'.repeat(400)}`]) },
);

describe.each(
  [
    ['colyseus-core-oldest', 'colyseus-schema-oldest', 'colyseus-transport-oldest'],
    ['@colyseus/core', '@colyseus/schema', '@colyseus/ws-transport'],
  ].map((peers) => [...peers.slice(0, 2).map(versionOf), ...peers]),
)('Colyseus %s with schema %s', (version, _, core, schema, sockets) => {
  let [server, matchMaker, url] = [];
  const joined = [];

  beforeAll(async () => {
    const outfile = join(scratch, `${version}.mjs`);
    const stdin = { contents: ENTRY, resolveDir: join(projectRoot, 'src') };
    const banner = { js: "const require = (await import('node:module')).createRequire(import.meta.url);" };
    const alias = { '@colyseus/core': core, '@colyseus/schema': schema, '@colyseus/ws-transport': sockets };
    const external = ['@pm2/io', '@colyseus/auth', '@colyseus/redis-*', 'express', 'ws'];
    await build({
      stdin,
      outfile,
      banner,
      alias,
      external,
      bundle: true,
      platform: 'node',
      format: 'esm',
      logLevel: 'error',
    });
    const colyseus = await import(outfile);
    const transport = new colyseus.WebSocketTransport();
    const logger = { ...console, error: () => undefined };
    matchMaker = colyseus.matchMaker;
    server = new colyseus.Server({ transport, logger, greet: false, gracefullyShutdown: false });
    class Keep extends colyseus.castRoom({ scenario, maxClients: 2, saveEvery: 0.1 }) {
      key = 'a name of its own';
      seats = [];
      onAuth = (_client, { ticket }) => !ticket.startsWith('eve');
    }
    server.define('keep', Keep).filterBy(['game']);
    await server.listen(0, '127.0.0.1');
    url = `http://127.0.0.1:${transport.server.address().port}`;
  });
  afterAll(async () => {
    await Promise.all(joined.splice(0).map(({ room, hasLeft }) => hasLeft || room.leave()));
    await server.gracefullyShutdown(false);
  });

  async function enter(game, name, how = 'joinOrCreate') {
    const room = await new Client(url)[how]('keep', { game, ticket: name.padEnd(16, '.') });
    const player = { room, id: '', hasLeft: false, x: () => room.state.things?.get(player.id)?.x };
    room.reconnection.enabled = false;
    room.onMessage('you', ({ id }) => (player.id = id));
    room.onLeave(() => (player.hasLeft = true));
    joined.push(player);
    await soon(player.x).toBeDefined();
    return player;
  }
  const roomOf = ({ room }) => matchMaker.getLocalRoomById(room.roomId);
  const ticksPass = (player, count) =>
    soon(() => player.room.state.tick).toBeGreaterThan(roomOf(player).cast.tick + count);

  test('a full game refuses a newcomer, keeps the place of one who was cut off, and frees that of one who left', async () => {
    const [ann, bob] = [await enter('full', 'ann'), await enter('full', 'bob')];
    await expect(enter('full', 'cat')).rejects.toThrow('This game is full.');
    await bob.room.leave(false);
    await soon(() => roomOf(ann).clients.length).toBe(1);
    await expect(enter('full', 'cat')).rejects.toThrow('This game is full.');
    const again = await enter('full', 'bob');
    expect([again.id, again.room.roomId]).toEqual([bob.id, ann.room.roomId]);
    await again.room.leave();
    expect((await enter('full', 'cat')).room.roomId).toBe(ann.room.roomId);
  });

  test('no second room opens for a game, by `create` or beside a locked one', async () => {
    const ann = await enter('sole', 'ann');
    await expect(enter('sole', 'bob', 'create')).rejects.toThrow('running in another room');
    await roomOf(ann).lock();
    await expect(enter('sole', 'bob')).rejects.toThrow('running in another room');
    await ticksPass(ann, 5);
    expect(await matchMaker.presence.get('gumption:keep:sole')).toContain(ann.id);
  });

  test('a game that everyone has left goes on from its last tick', async () => {
    const ann = await enter('again', 'ann');
    const { cast } = roomOf(ann);
    ann.room.send('keys', ['right']);
    await soon(ann.x).toBeGreaterThan(2);
    await ann.room.leave();
    const again = await enter('again', 'ann');
    expect(again.x()).toBeCloseTo(cast.entity(ann.id).x, 3);
  });

  test('two tabs with one ticket share a character, and neither stops or drops the other', async () => {
    const first = await enter('tabs', 'ann');
    await enter('tabs', 'bob');
    first.room.send('keys', ['right']);
    const second = await enter('tabs', 'ann');
    second.room.send('keys', []);
    await ticksPass(second, 3);
    await soon(second.x).toBeGreaterThan(first.x() + 2);
    await second.room.leave();
    await soon(first.x).toBeGreaterThan(first.x() + 2);
    expect([second.id, first.hasLeft]).toEqual([first.id, false]);

    const third = await enter('tabs', 'ann');
    await first.room.leave();
    await ticksPass(third, 10);
    const x = third.x();
    await ticksPass(third, 5);
    expect(third.x()).toBe(x);
  });

  test("a subclass's onAuth is asked", () => expect(enter('auth', 'eve')).rejects.toThrow());
});
