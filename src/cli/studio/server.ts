import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import { inputError } from '../../core/errors.ts';
import { bundleGame } from '../game/bundle.ts';
import { BUNDLE_NAME } from '../game/faults.ts';
import { Folder, Refusal } from './folder.ts';
import { answerForFile } from './folder-routes.ts';
import { ServedGame } from './game.ts';

const BUILT = new URL('../../studio/', import.meta.url);
const TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const HEADERS = {
  'content-security-policy':
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
  'cache-control': 'no-store',
};

/** Another site, even one whose name leads to this machine, gets nothing. A link to the page may be followed. */
function checkCaller({ headers, socket, url }: IncomingMessage): void {
  const { host = '', origin = `http://${host}`, 'sec-fetch-site': site = 'none' } = headers;
  const isOwn = ['127.0.0.1', 'localhost'].some((name) => host === `${name}:${socket.localPort}`);
  if (!isOwn || origin !== `http://${host}` || !(url === '/' || site === 'none' || site === 'same-origin'))
    throw new Refusal(403, 'the studio answers only its own page.');
}

function answerWith(response: ServerResponse, type: string, body: string | Buffer): unknown {
  return response.writeHead(200, { 'content-type': type }).end(body);
}

/** Serves the built studio, one folder and any game's module, on loopback. Gives the page's address. */
export async function serveStudio(path: string, port: number, module?: string): Promise<string> {
  const game = module === undefined ? null : new ServedGame(await bundleGame(module, 'browser'));
  const folder = new Folder(path, (file) => game?.isCode(file) ?? false);
  const pages = new Map(readdirSync(BUILT).map((name) => [`/${name}`, readFileSync(new URL(name, BUILT))]));
  // The same page is the static site. This tells it that there is a folder, and whether there is a game.
  const body = `<body data-folder${game ? ' data-game' : ''}`;
  pages.set('/', Buffer.from(String(pages.get('/index.html')).replace('<body', body)));

  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    checkCaller(request);
    const { pathname, searchParams } = new URL(request.url ?? '/', 'http://127.0.0.1');
    if (pathname === '/file') return answerForFile(folder, searchParams.get('path') ?? '', request, response);
    const json = (data: unknown): unknown => answerWith(response, 'application/json', JSON.stringify(data));
    if (pathname === '/folder') return json({ name: folder.name, id: folder.id, files: folder.list() });
    if (game && pathname === '/game') return json(await game.state());
    if (game && pathname === '/game/place') return json(game.placeOf(searchParams.get('stack') ?? ''));
    if (game && pathname === `/${BUNDLE_NAME}`) return answerWith(response, 'text/javascript', game.script);
    const page = pages.get(pathname);
    if (!page) throw new Refusal(404, 'there is no such page.');
    return answerWith(response, `${TYPES[extname(pathname)] ?? 'text/html'}; charset=utf-8`, page);
  };
  const server = createServer((request, response) => {
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    answer(request, response).catch((error: Error) =>
      response
        .writeHead(error instanceof Refusal ? error.status : 500, { 'content-type': 'text/plain; charset=utf-8' })
        .end(error.message),
    );
  });
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
  } catch (cause) {
    throw inputError('--port', `cannot listen on port ${port}: ${(cause as Error).message}`, { cause });
  }
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}
