import { readdirSync, readFileSync } from 'node:fs';
import { createServer, type IncomingMessage, type Server, type ServerResponse, STATUS_CODES } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { extname } from 'node:path';
import type { Duplex } from 'node:stream';
import { inputError } from '../../core/errors.ts';
import { bundleGame } from '../game/bundle.ts';
import { BUNDLE_NAME } from '../game/faults.ts';
import { Folder, Refusal } from './folder.ts';
import { answerForFile } from './folder-routes.ts';
import { ServedGame } from './game.ts';
import { Games } from './games.ts';
import { usualPort } from './port.ts';
import { tokenFor } from './token.ts';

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

/** A game needs the token. The page's own socket is judged like its other requests. */
function upgrade(games: Games, request: IncomingMessage, socket: Duplex, head: Buffer): void {
  socket.on('error', () => socket.destroy());
  try {
    const isPage = request.url === '/live' && request.headers.origin !== undefined;
    if (isPage) checkCaller(request);
    else if (!games.hasToken(request)) {
      games.noteWrongToken(request);
      throw new Refusal(401, 'the token is wrong.');
    }
    games.accept(isPage ? 'page' : 'game', request, socket, head);
  } catch (error) {
    const status = error instanceof Refusal ? error.status : 500;
    socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\n\r\n`);
  }
}

/** Listens on the first of some ports that is free, and gives it. */
async function listenOn(server: Server, [port, ...others]: number[]): Promise<number> {
  try {
    await once(server.listen(port, '127.0.0.1'), 'listening');
    return (server.address() as AddressInfo).port;
  } catch (cause) {
    if (others.length > 0) return listenOn(server, others);
    throw inputError('--port', `cannot listen on port ${port}: ${(cause as Error).message}`, { cause });
  }
}

export interface StudioOptions {
  port?: number;
  /** The game's module. */
  game?: string;
  /** Told of games as they come and go, and of their edits. */
  say(line: string): void;
}

/** Serves the built studio, one folder and any game's module, on loopback. Gives the addresses for the page and for games. */
export async function serveStudio(path: string, options: StudioOptions): Promise<{ page: string; games: string }> {
  const { game: module } = options;
  const game = module === undefined ? null : new ServedGame(await bundleGame(module, 'browser'));
  const folder = new Folder(path, (file) => game?.isCode(file) ?? false);
  const pages = new Map(readdirSync(BUILT).map((name) => [`/${name}`, readFileSync(new URL(name, BUILT))]));
  // The same page is the static site. This tells it that there is a folder, and whether there is a game.
  const body = `<body data-folder${game ? ' data-game' : ''}`;
  pages.set('/', Buffer.from(String(pages.get('/index.html')).replace('<body', body)));

  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<unknown> => {
    // A game in a browser asks whether the studio is back.
    if (games.hasToken(request)) return response.writeHead(204, { 'access-control-allow-origin': '*' }).end();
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
  const [usual, token] = [usualPort(folder.root), tokenFor(folder.root)];
  const games = new Games(folder, token, options.say);
  server.on('upgrade', (request, socket, head) => upgrade(games, request, socket, head));
  const port = await listenOn(server, options.port === undefined ? [usual, usual + 1, 0] : [options.port]);
  games.address = `ws://127.0.0.1:${port}/${token}`;
  return { page: `http://127.0.0.1:${port}/`, games: games.address };
}
