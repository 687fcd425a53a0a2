import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, vi } from 'vitest';
import WebSocket from 'ws';
import { threeD } from '../../src/3d/index.ts';
import { attach } from '../../src/adapters/attach.ts';
import { Mirror, pack, readJson, unpack } from '../../src/adapters/attach/mirror.ts';
import { Folder } from '../../src/cli/studio/folder.ts';
import { Games } from '../../src/cli/studio/games.ts';

export const until = (test) =>
  vi.waitUntil(test, { timeout: Number(process.env.GUMPTION_PATIENCE ?? 60_000), interval: 20 });

/** Does what the studio's page does, with no browser. */
export async function openPage(url, lent = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}live`, { origin: url.slice(0, -1) });
  const page = {
    ...{ runs: [], events: [], partings: 0, verdicts: [], refusals: [], status: {}, mirror: null, files: null },
    lent,
    send: (message) => socket.send(pack(message)),
    close: () => socket.terminate(),
    async watch(title, state = 'attached') {
      const { id } = await until(() => page.runs.findLast((run) => run.title === title && run.state === state));
      Object.assign(page, { mirror: null, events: [], partings: 0 });
      page.send({ type: 'watch', id });
      await until(() => page.files?.id === id && page.mirror?.isReady);
      return page.mirror;
    },
    /** Waits until the mirror is in the very state that a cast is in. */
    meets: (cast) =>
      until(
        () =>
          page.mirror.catchUp(200) && page.mirror.cast.tick === cast.tick && page.mirror.cast.hash() === cast.hash(),
      ),
  };
  const witness = {
    saw: (_cast, events) => page.events.push(...events),
    lost() {},
    parted: () => (page.partings++, page.send({ type: 'keyframe' })),
  };
  const receive = async (bytes) => {
    const { header, body } = unpack(bytes);
    if (header.type === 'runs') page.runs = header.runs;
    else if (header.type === 'status') page.status = header;
    else if (header.type === 'verdict') page.verdicts.push(header);
    else if (header.type === 'refused') page.refusals.push(header.message);
    else if (header.type !== 'run') await page.mirror?.receive(bytes);
    else {
      page.mirror = new Mirror(readJson(body), header.hz, { ...lent, load3d: async () => ({ threeD }) }, witness);
      page.files = header;
    }
  };
  let queue = Promise.resolve();
  socket.on('message', (bytes) => (queue = queue.then(() => receive(bytes))));
  socket.on('error', () => undefined);
  await once(socket, 'open');
  return page;
}

/** The part of the studio's server that games and pages connect to, in this process. */
async function withGames(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'gumption '));
  const put = (name, text) => (
    mkdirSync(dirname(join(folder, name)), { recursive: true }),
    writeFileSync(join(folder, name), text)
  );
  for (const [name, text] of Object.entries(files)) put(name, text);
  const games = new Games(new Folder(folder, () => false), 'token', () => undefined);
  const server = createServer().on('upgrade', (request, ...rest) =>
    games.accept(games.hasToken(request) ? 'game' : 'page', request, ...rest),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  try {
    await use({ url: `http://${host}/`, address: `ws://${host}/token`, put });
  } finally {
    server.close();
    rmSync(folder, { recursive: true });
  }
}

/** A studio on some files, and a page. `watch(cast)` attaches a cast and has the page watch it. */
export function withLiveStudio(files, use, serve = withGames) {
  return serve(files, async (studio) => {
    const [page, links] = [await openPage(studio.url), []];
    const add = async (cast, options = {}) => {
      links.push(attach(cast, studio.address, options));
      expect(await links.at(-1).ready).toBe(true);
      return links.at(-1);
    };
    const watch = async (cast, { name = `game ${links.length}`, ...options } = {}) => {
      const link = await add(cast, { name, ...options });
      return { link, mirror: await page.watch(name) };
    };
    try {
      await use({ ...studio, page, add, watch });
    } finally {
      page.close();
      for (const link of links) link.detach();
    }
  });
}
