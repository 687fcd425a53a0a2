import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import {
  type FromGame,
  type FromPage,
  type Hello,
  type Message,
  pack,
  PROTOCOL,
  unpack,
} from '../../adapters/attach/protocol.ts';
import { formatProblem } from '../../core/errors.ts';
import { AttachedGame, type Run } from './attached-game.ts';
import type { Folder } from './folder.ts';

/** How often the files of attached games are looked at, in milliseconds. */
const LOOK_MS = 100;
/** How many runs that are over stay to be looked at. */
const MOST_OVER = 3;
const MOST_REFUSED = 20;
const MOST_BYTES = 256 << 20;

function listen<Header>(socket: WebSocket, onMessage: (message: Message<Header>, bytes: Uint8Array) => void): void {
  socket.on('error', () => socket.terminate());
  socket.on('message', (data: Buffer) => {
    try {
      // A copy, so that a small message that is kept does not keep all of the socket's buffer.
      const bytes = new Uint8Array(data);
      onMessage(unpack<Header>(bytes), bytes);
    } catch {
      socket.close(1007, 'This is not a message of the studio.');
    }
  });
}

/** The games that are attached to the studio, and the pages that watch them. */
export class Games {
  /** What a game gives to `attach`. */
  address = '';
  private readonly folder: Folder;
  private readonly token: Buffer;
  private readonly say: (line: string) => void;
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: MOST_BYTES });
  private readonly pages = new Map<WebSocket, Run | undefined>();
  private runs: Run[] = [];
  private readonly refused = new Set<string | undefined>();

  constructor(folder: Folder, token: string, say: (line: string) => void) {
    [this.folder, this.token, this.say] = [folder, Buffer.from(`/${token}`), say];
    setInterval(() => {
      for (const { game } of this.attached) if (game.rules.look()) void game.offerRules();
    }, LOOK_MS).unref();
  }

  hasToken({ url = '' }: IncomingMessage): boolean {
    const given = Buffer.from(url);
    return given.length === this.token.length && timingSafeEqual(given, this.token);
  }

  /** A game tries again every two seconds, so this is said only once for each address. */
  noteWrongToken({ url }: IncomingMessage): void {
    if (this.refused.has(url) || this.refused.size >= MOST_REFUSED) return;
    this.refused.add(url);
    this.say(`A game was refused, as its token is wrong. Give it '${this.address}'.`);
  }

  accept(who: 'game' | 'page', request: IncomingMessage, socket: Duplex, head: Buffer): void {
    this.server.handleUpgrade(request, socket, head, (own) => (who === 'game' ? this.addGame(own) : this.addPage(own)));
  }

  private get attached(): Run[] {
    return this.runs.filter(({ summary }) => summary.state === 'attached');
  }

  private addGame(socket: WebSocket): void {
    let game: AttachedGame | undefined;
    listen<FromGame>(socket, ({ header, body }, bytes) => {
      if (header.type === 'hello') game = this.greet(socket, { header, body });
      else if (game?.socket === socket) game.receive(bytes, { header, body });
    });
    socket.on('close', () => {
      if (game?.socket !== socket) return;
      game.socket = null;
      this.say(`${game.hello.title} has gone.`);
      this.announce();
    });
  }

  private greet(socket: WebSocket, hello: Message<Hello>): AttachedGame | undefined {
    const { protocol, id, title } = hello.header;
    if (protocol !== PROTOCOL)
      return void socket.send(
        pack({ type: 'unwelcome', message: 'the studio is of another version of Gumption than this game.' }),
      );
    const game =
      this.runs.find((run) => run.game.hello.id === id)?.game ??
      new AttachedGame(this.folder, hello, {
        onRun: (run) => (this.runs.push(run), this.announce()),
        onVerdict: ({ problems, notes }) => {
          if (problems.length > 0) this.say(`${title} keeps its rules: ${problems.map(formatProblem).join('\n')}`);
          else if (notes.length > 0) this.say(`${title} has taken the edit. ${notes.join(' ')}`);
        },
      });
    if (!this.runs.includes(game.run)) this.runs.push(game.run);
    game.welcome(socket, hello.header);
    const { main, absent } = game.rules.files;
    this.say(
      `${title} is attached. ${main in absent ? 'Its scenario is not in this folder.' : `Edits to ${main} reach it.`}`,
    );
    this.announce();
    return game;
  }

  private addPage(page: WebSocket): void {
    this.pages.set(page, undefined);
    listen<FromPage>(page, ({ header }) => {
      if (header.type === 'watch')
        return this.show(
          page,
          this.runs.find(({ id }) => id === header.id),
        );
      const run = this.pages.get(page);
      const isOver = run?.summary.state !== 'attached';
      if (isOver && header.type === 'call') page.send(pack({ type: 'refused', message: 'This game is not running.' }));
      if (!run || run.game.run !== run) return;
      if (header.type !== 'drafts') return run.game.send(header);
      run.game.rules.setDrafts(header.files);
      void run.game.offerRules();
    });
    page.on('close', () => (this.show(page, undefined), this.pages.delete(page)));
    this.announce();
  }

  private show(page: WebSocket, run: Run | undefined): void {
    const old = this.pages.get(page);
    old?.pages.delete(page);
    if (old?.pages.size === 0 && old.game.run === old) old.game.release();
    this.pages.set(page, run);
    run?.show(page);
  }

  private announce(): void {
    const over = this.runs.filter(({ summary, pages }) => summary.state !== 'attached' && pages.size === 0);
    const dropped = over.slice(0, -MOST_OVER);
    this.runs = this.runs.filter((run) => !dropped.includes(run));
    const bytes = pack({ type: 'runs', address: this.address, runs: this.runs.map(({ summary }) => summary) });
    for (const page of this.pages.keys()) page.send(bytes);
  }
}
