import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';
import express from 'express';
import { expect } from 'vitest';
import { castRoom } from '../../src/adapters/colyseus.ts';
import { loadScenario } from '../../src/index.ts';
import { chromiumTest, onPage } from '../support/chromium.ts';
import { changeKeys, look, restart, steerTo } from './player.ts';
import { buildExample } from './support.ts';

const soon = (read) => expect.poll(read, { timeout: 60_000, interval: 5 });

/** The example's page and scenario, in a room that ticks only when the test says. */
async function startKeep() {
  const folder = await buildExample('colyseus-server');
  const scenario = await loadScenario(`${folder}/keep.yaml`, { read: readFileSync });
  const keep = { pressed: [], orders: 0 };
  class Room extends castRoom({ scenario, messagesPerSecond: 1000 }) {
    setTimestep(advance) {
      const { cast } = this;
      const [press, order] = [cast.press.bind(cast), cast.order.bind(cast)];
      cast.press = (keys, id) => ((keep.pressed = keys), press(keys, id));
      cast.order = (id, entry) => ((keep.orders += Number(entry !== null)), order(id, entry));
      Object.assign(keep, { room: this, cast, tick: () => advance(1000 / scenario.hz) });
      this.autoDispose = false;
    }
  }
  const http = createServer();
  const server = new Server({
    transport: new WebSocketTransport({ server: http }),
    express: (app) => void app.use(express.static(`${folder}/dist`)),
    greet: false,
    gracefullyShutdown: false,
  });
  server.define('keep', Room).filterBy(['game']);
  await server.listen(0, '127.0.0.1');
  return Object.assign(keep, {
    url: `http://127.0.0.1:${http.address().port}/`,
    stop: () => server.gracefullyShutdown(false),
  });
}

/** Walks there by keys, and presses Space at whatever is in reach, until the player has left the game. */
async function walkTo(page, keep, goal) {
  await page.getByText('In sight').waitFor();
  const { cast } = keep;
  const { id } = cast.entities().find(({ kind }) => kind === 'player');
  let held = [];
  for (let tick = 0; tick < 4000 && cast.entity(id); tick++) {
    const isInReach = cast.menu(id).some(({ inReach }) => inReach);
    const wanted = isInReach || cast.isBusy(id) ? [] : steerTo(cast, id, goal);
    if (String(wanted) !== String(held)) {
      await changeKeys(page, held, []);
      await soon(() => keep.pressed).toEqual([]);
      await changeKeys(page, [], (held = wanted));
      await soon(() => keep.pressed.length).toBe(held.length);
    }
    if (isInReach && !cast.isBusy(id)) {
      const { orders } = keep;
      await page.keyboard.press('Space');
      await soon(() => keep.orders).toBe(orders + 1);
    }
    keep.tick();
    if (tick === 50) await look(page, 'server');
  }
  await changeKeys(page, held, []);
  return page.locator('#banner:visible h2').textContent();
}

chromiumTest('server: one who stands in the hall is arrested, and one who keeps clear takes the gold', async () => {
  const keep = await startKeep();
  await onPage(keep.url, async (page) => {
    expect(await walkTo(page, keep, { x: 9.5, y: 7.5 })).toBe('Caught');
    // Each attempt meets the guards at other places on their rounds.
    let end;
    for (let attempt = 0; attempt < 5 && end !== 'You won'; attempt++) {
      await restart(page);
      end = await walkTo(page, keep, 'gold-1');
    }
    expect(end).toBe('You won');
  }).finally(keep.stop);
});

chromiumTest('server: a duplicated tab shares the character, and neither throws the other out', async () => {
  const keep = await startKeep();
  await onPage(keep.url, async (page) => {
    await page.getByText('In sight').waitFor();
    const [first] = keep.room.clients;
    // A window that a page opens gets a copy of its session, as a duplicated tab does.
    const [copy] = await Promise.all([
      page.waitForEvent('popup'),
      page.evaluate(() => void window.open(location.href)),
    ]);
    await copy.getByText('In sight').waitFor();
    for (const [tab, key] of [
      [copy, 'Down'],
      [page, 'Right'],
    ]) {
      await tab.keyboard.down(`Arrow${key}`);
      await soon(() => keep.pressed).toEqual([key.toLowerCase()]);
    }
    expect([keep.room.clients.length, keep.room.clients[0] === first]).toEqual([2, true]);
    expect(keep.cast.entities().filter(({ kind }) => kind === 'player')).toHaveLength(1);
  }).finally(keep.stop);
});
