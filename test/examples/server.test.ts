import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { Client } from '@colyseus/sdk';
import { afterEach, expect, test } from 'vitest';
import { findProgram, needs } from '../support/needs.ts';
import { buildExample } from './support.ts';

const redisServer = findProgram('redis-server');
const redisTest = needs(redisServer !== undefined, 'Redis (redis-server on PATH)');
const nginx = findProgram('nginx') ?? ['/usr/sbin/nginx'].find(existsSync);
const proxyTest = needs(Boolean(redisServer && nginx), 'Redis and nginx (redis-server and nginx on PATH)');
const soon = (read) => expect.poll(read, { timeout: Number(process.env.GUMPTION_PATIENCE ?? 60_000) });

const running = [];
afterEach(() => running.splice(0).forEach((child) => child.kill('SIGKILL')));

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

async function launch(command, words, options, readyText) {
  const child = spawn(command, words, options);
  running.push(child);
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (data) => (output += data));
  await soon(() => output).toContain(readyText);
  return child;
}

const startRedis = async (port, cwd) =>
  launch(redisServer, ['--port', String(port), '--bind', '127.0.0.1', '--save', '3600 1'], { cwd }, 'Ready to accept');

async function startServer(redisPort, PROXY = '') {
  const [cwd, PORT] = [await buildExample('colyseus-server'), String(await freePort())];
  const env = {
    ...process.env,
    PORT,
    PROXY,
    SAVE_EVERY: '0.2',
    REDIS_URL: redisPort ? `redis://127.0.0.1:${redisPort}` : '',
  };
  return {
    child: await launch(process.execPath, ['--import', 'tsx', 'server.ts'], { cwd, env }, 'The keep is at'),
    url: `http://127.0.0.1:${PORT}`,
    port: PORT,
  };
}

/** The example's own nginx.conf, on other ports. */
async function startProxy(port, [first, second]) {
  const cwd = await buildExample('colyseus-server');
  const ports = { 8080: port, 2567: first.port, 2568: second.port };
  const settings = readFileSync(`${cwd}/nginx.conf`, 'utf8').replace(/8080|2567|2568/g, (usual) => ports[usual]);
  writeFileSync(`${cwd}/${port}.conf`, settings);
  const words = ['-p', cwd, '-c', `${port}.conf`, '-e', 'stderr', '-g', 'master_process off;'];
  running.push(spawn(nginx, words, { stdio: 'ignore' }));
  await soon(async () => (await fetch(`http://127.0.0.1:${port}/`)).status).toBe(200);
}

/** As the example's page does, it tries until it is in. */
async function keepJoining(url, name) {
  let player;
  await soon(async () => (player = await join(url, name))).toBeDefined();
  return player;
}

async function join(url, name) {
  const room = await new Client(url).joinOrCreate('keep', { game: 'one', ticket: name.padEnd(16, '.') });
  const player = {
    room,
    id: '',
    refused: [],
    hasLeft: false,
    self: () => room.state.things?.get(player.id),
    seen: () => [...(room.state.things?.keys() ?? [])],
  };
  room.reconnection.enabled = false;
  room.onMessage('you', ({ id }) => (player.id = id));
  room.onMessage('refused', (type) => player.refused.push(type));
  room.onMessage('*', () => undefined);
  room.onLeave(() => (player.hasLeft = true));
  await soon(() => player.self()?.kind).toBe('player');
  return player;
}

async function walk(player, key, isThere) {
  player.room.send('keys', [key]);
  await soon(() => isThere(player.self())).toBe(true);
  player.room.send('keys', []);
}

test('clients get only what their players see, and can send only inputs', async () => {
  const { url } = await startServer();
  const [ann, bob] = [await join(url, 'ann'), await join(url, 'bob')];
  await soon(ann.seen).toContain(bob.id);
  await walk(bob, 'right', ({ x }) => x > 190);
  expect([...ann.seen(), ...bob.seen()]).not.toContain('gold-1');
  ann.room.send('order', { action: 'open', target: 'door-1' });
  await soon(() => ann.room.state.things.get('door-1').attributes.get('state')).toBe('"open"');
  // A guard may arrest her soon after, so what she sees is kept.
  let withGuard = '';
  ann.room.onStateChange((state) => {
    if (ann.seen().some((id) => id.startsWith('guard'))) withGuard = JSON.stringify(state);
  });
  ann.room.send('keys', ['right', ann.self().y < 105 ? 'down' : 'up']);
  await soon(() => withGuard).toContain('guard');
  expect(withGuard).not.toMatch(/swordfish|route/);
  await soon(bob.seen).not.toContain(ann.id);

  for (const [type, message] of [
    ['keys', ['fly']],
    ['keys', { x: 5 }],
    ['order', { action: 'open', target: 'door-3' }],
    ['say', { to: 'gold-1', chosen: [] }],
  ])
    bob.room.send(type, message);
  await soon(() => bob.refused).toEqual(['keys', 'keys', 'order', 'say']);
  for (let sent = 0; sent < 200; sent++) bob.room.send('keys', []);
  await soon(() => bob.hasLeft).toBe(true);
  expect(ann.hasLeft).toBe(false);
  await expect(new Client(url).joinOrCreate('keep', { game: 'one', ticket: 'short' })).rejects.toThrow('at least 16');
});

redisTest('when its process is killed, a room resumes on the other from its last save', async () => {
  const port = await freePort();
  await startRedis(port, await buildExample('colyseus-server'));
  const first = await startServer(port);
  const ann = await join(first.url, 'ann');
  const second = await startServer(port);
  const bob = await join(second.url, 'bob');
  expect(bob.room.roomId).toBe(ann.room.roomId);
  await walk(ann, 'right', ({ x }) => x > 197);
  const { tick } = ann.room.state;
  await soon(() => ann.room.state.tick).toBeGreaterThan(tick + 30);
  const { x, y } = ann.self();

  first.child.kill('SIGKILL');
  await soon(() => ann.hasLeft).toBe(true);
  const again = await join(second.url, 'ann');
  expect(again.room.roomId).not.toBe(ann.room.roomId);
  expect([again.id, again.self().x, again.self().y]).toEqual([ann.id, x, y]);
  expect(again.room.state.tick).toBeGreaterThan(tick);
});

proxyTest('behind nginx, players whose process is killed all come back to one room, where they were', async () => {
  const [redisPort, port] = [await freePort(), await freePort()];
  const url = `http://127.0.0.1:${port}`;
  await startRedis(redisPort, await buildExample('colyseus-server'));
  const servers = [
    await startServer(redisPort, `127.0.0.1:${port}`),
    await startServer(redisPort, `127.0.0.1:${port}`),
  ];
  await startProxy(port, servers);
  const [ann, bob] = [await join(url, 'ann'), await join(url, 'bob')];
  await walk(ann, 'right', ({ x }) => x > 197);
  const { tick } = ann.room.state;
  await soon(() => ann.room.state.tick).toBeGreaterThan(tick + 30);
  const placeOf = (player) => [player.id, player.self().x, player.self().y];
  const before = [ann, bob].map(placeOf);
  const serverOf = ({ room }) =>
    servers.find((one) => room.connection.url.startsWith(`ws://127.0.0.1:${port}/${one.port}/`));

  serverOf(ann).child.kill('SIGKILL');
  await soon(() => ann.hasLeft && bob.hasLeft).toBe(true);
  const again = await Promise.all(['ann', 'bob'].map((name) => keepJoining(url, name)));
  expect(again.map(placeOf)).toEqual(before);
  expect(again[0].room.roomId).toBe(again[1].room.roomId);
  expect(serverOf(again[0])).toBe(servers.find((one) => one !== serverOf(ann)));
  expect(again[0].room.state.tick).toBeGreaterThan(tick);
  await walk(again[0], 'left', ({ x }) => x < 150);
});

redisTest('a process that stalls and wakes gives way to the room that took over, and writes no save', async () => {
  const port = await freePort();
  await startRedis(port, await buildExample('colyseus-server'));
  const first = await startServer(port);
  const ann = await join(first.url, 'ann');
  const second = await startServer(port);
  first.child.kill('SIGSTOP');
  const bob = await keepJoining(second.url, 'bob');
  expect(bob.room.roomId).not.toBe(ann.room.roomId);
  await walk(bob, 'right', ({ x }) => x > 197);
  const { tick } = bob.room.state;
  await soon(() => bob.room.state.tick).toBeGreaterThan(tick + 30);
  const { x } = bob.self();

  // With the second gone, whatever the first wrote would stay.
  second.child.kill('SIGKILL');
  first.child.kill('SIGCONT');
  await soon(() => ann.hasLeft).toBe(true);
  expect((await keepJoining(first.url, 'bob')).self().x).toBe(x);
});

redisTest('rooms go on while Redis is out, and take new players once it is back', async () => {
  const [port, folder] = [await freePort(), await buildExample('colyseus-server')];
  const redis = await startRedis(port, folder);
  const { url } = await startServer(port);
  const ann = await join(url, 'ann');
  redis.kill();
  await once(redis, 'exit');
  const { tick } = ann.room.state;
  await walk(ann, 'right', ({ x }) => x > 100);
  await soon(() => ann.room.state.tick).toBeGreaterThan(tick + 80);
  await startRedis(port, folder);
  expect((await join(url, 'bob')).room.roomId).toBe(ann.room.roomId);
});
