// What one core can serve: real rooms and real clients, on loopback.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@colyseus/sdk';
import type { CastState } from 'gumption/colyseus';
import { createRandom, randomItem } from 'gumption/core';
import { printTable } from './support/report.ts';

const [ROOMS, PLAYERS, GUARDS, HZ, SECONDS] = [25, 8, 4, 20, 10];

export default async function (): Promise<void> {
  const child = fork(new URL('server/rooms.ts', import.meta.url));
  const [port] = await once(child, 'message');
  const used = async (): Promise<{ seconds: number; bytes: number }> => (
    child.send('?'),
    (await once(child, 'message'))[0]
  );
  const random = createRandom(1, 'keys');
  const rooms = [];
  for (let index = 0; index < ROOMS * PLAYERS; index++) {
    const room = await new Client(`http://127.0.0.1:${port}`).joinOrCreate<CastState>('keep', {
      game: `g${index % ROOMS}`,
      ticket: String(index).padEnd(16, '.'),
    });
    room.onMessage('*', () => undefined);
    room.reconnection.enabled = false;
    rooms.push(room);
  }
  const turning = setInterval(
    (all) =>
      all.forEach((room) =>
        room.send('keys', [randomItem(random, ['left', 'right']), randomItem(random, ['up', 'down'])]),
      ),
    500,
    rooms,
  );
  await sleep(5000);
  const [before, firstTick] = [await used(), rooms[0].state.tick];
  await sleep(SECONDS * 1000);
  const after = await used();
  if (rooms[0].state.tick - firstTick < 0.95 * HZ * SECONDS) throw new Error('The rooms fell behind.');
  clearInterval(turning);
  await Promise.all(rooms.map((room) => room.leave()));
  child.kill('SIGKILL');
  const perCore = (ROOMS * SECONDS) / (after.seconds - before.seconds);
  printTable([
    {
      'rooms a core': perCore,
      'characters a core': perCore * (PLAYERS + GUARDS),
      'bytes a client a second': (after.bytes - before.bytes) / rooms.length / SECONDS,
    },
  ]);
}
