import './page.ts';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { vi } from 'vitest';
import { answerForFile } from '../../../src/cli/studio/folder-routes.ts';
import { Folder } from '../../../src/cli/studio/folder.ts';
import { openScenario, read, useWorkspace } from '../../../studio/src/files/workspace.ts';
import { loadScenario, readDefinitions } from '../../../src/sim/index.ts';

const realFetch = fetch;

/** Waits until the workspace has read the definitions of its latest texts. */
export async function settled() {
  const definitions = await readDefinitions(useWorkspace.getState().main, { read });
  useWorkspace.setState({ definitions });
  return definitions.data;
}

/** Opens a scenario with all of its files, as running it does. */
export async function open(main, origin = 'folder') {
  openScenario(main, origin);
  await loadScenario(main, { read });
  await settled();
}

export const textOf = (path) => useWorkspace.getState().texts.get(path);

/** Gives the studio's files a new folder, through the server's own routes. */
export async function inFolder(files, use) {
  const root = mkdtempSync(join(tmpdir(), 'gumption '));
  const folder = new Folder(root, () => false);
  const put = (name, text) => {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  };
  for (const [name, text] of Object.entries(files)) put(name, text);
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, 'http://127.0.0.1');
    if (pathname === '/folder') return void response.end(JSON.stringify({ name: 'game', files: folder.list() }));
    answerForFile(folder, searchParams.get('path'), request, response).catch((error) =>
      response.writeHead(error.status).end(error.message),
    );
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const { port } = server.address();
  vi.stubGlobal('fetch', (address, init) => realFetch(`http://127.0.0.1:${port}/${address}`, init));
  try {
    await use({
      ...{ root, put, list: () => folder.list() },
      get: (name) => readFileSync(join(root, name), 'utf8'),
      load: (name) => loadScenario(name, { read: (path) => readFileSync(join(root, path)) }),
    });
  } finally {
    openScenario(null);
    server.closeAllConnections();
    server.close();
    rmSync(root, { recursive: true });
  }
}
