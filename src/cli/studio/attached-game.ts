import type { WebSocket } from 'ws';
import {
  type FromGame,
  type Hello,
  type Logged,
  type Message,
  pack,
  readJson,
  type RunSummary,
  type Sources,
  type ToGame,
  type ToPage,
  unpack,
  type Verdict,
} from '../../adapters/attach/protocol.ts';
import { RunLog } from '../../adapters/attach/run-log.ts';
import type { Setup } from '../../adapters/attach/setup.ts';
import { InputError } from '../../core/errors.ts';
import type { Folder } from './folder.ts';
import { levelInFolder } from './game-files.ts';
import { KeyframeMaker } from './keyframes.ts';
import { RuleFiles } from './rule-files.ts';

/** A page that has so much waiting for it is cut off. It connects again, and starts from the log. */
const MOST_WAITING = 256 << 20;

/** One stretch of a game's play: its last minutes, and the pages that watch it. */
export class Run {
  readonly id: string;
  readonly game: AttachedGame;
  readonly log: RunLog;
  readonly pages = new Set<WebSocket>();
  private readonly keyframes: KeyframeMaker;

  constructor(id: string, game: AttachedGame) {
    [this.id, this.game, this.log] = [id, game, new RunLog(game.hello.hz)];
    const reply = (type: 'kept' | 'keyframe') => (): unknown => game.run === this && game.send({ type });
    this.keyframes = new KeyframeMaker(this.log, game.setup, {
      onState: (bytes) => this.add(bytes),
      onDone: reply('kept'),
      onStuck: reply('keyframe'),
    });
  }

  get summary(): RunSummary {
    const { id, game } = this;
    return { id, title: game.hello.title, state: game.run !== this ? 'reloaded' : game.socket ? 'attached' : 'gone' };
  }

  /** Sends a page all that is kept, and from then on whatever comes. */
  show(page: WebSocket): void {
    const { id, game, log } = this;
    page.send(pack({ type: 'run', id, hz: game.hello.hz, ...game.rules.files }, JSON.stringify(game.setup)));
    let shown: Sources | undefined;
    for (const { sources, tick, cause, state, batches } of log.segments) {
      if (sources !== shown) page.send(pack({ type: 'edition', sources: (shown = sources) }));
      page.send(pack({ type: 'keyframe', tick, cause }, state ?? ''));
      for (const { bytes } of batches) page.send(bytes);
    }
    if (game.run === this && game.sources && game.sources !== shown)
      page.send(pack({ type: 'edition', sources: game.sources }));
    if (game.run === this) for (const bytes of game.standing.values()) page.send(bytes);
    this.pages.add(page);
  }

  /** Keeps a message, and passes it on. */
  add(bytes: Uint8Array, message = unpack<Logged>(bytes)): void {
    this.log.add(bytes, message);
    this.tell(bytes);
    if (message.header.type === 'keyframe' && message.body.length === 0) void this.keyframes.catchUp();
  }

  tell(bytes: Uint8Array): void {
    for (const page of this.pages) {
      if (page.bufferedAmount > MOST_WAITING) page.terminate();
      else page.send(bytes);
    }
  }
}

/** A game that goes further back than this many seconds has loaded a save, and is not merely rolling back. */
const LONGEST_ROLLBACK = 2;

interface Listeners {
  onRun(run: Run): void;
  onVerdict(verdict: Verdict): void;
}

/** One cast of one game, through all of its connections. */
export class AttachedGame {
  readonly hello: Hello;
  readonly setup: Setup;
  readonly rules: RuleFiles;
  socket: WebSocket | null = null;
  run: Run;
  /** The rules that it last said that it has. */
  sources: Sources | null = null;
  /** Its latest status and verdict. */
  readonly standing = new Map<ToPage['type'], Uint8Array>();
  private readonly listeners: Listeners;
  private runs = 1;
  /** The texts that it was last offered, or has. */
  private offered: Sources['files'] = {};
  private offers = 0;

  constructor(folder: Folder, { header, body }: Message<Hello>, listeners: Listeners) {
    const setup = readJson<Setup>(body);
    this.setup = { ...setup, level: levelInFolder(folder, setup.level) };
    [this.hello, this.rules, this.listeners] = [header, new RuleFiles(folder, header), listeners];
    this.run = new Run(header.id, this);
  }

  welcome(socket: WebSocket, { naming, sources }: Hello): void {
    const own = naming === 'folder' ? sources : this.rules.given;
    this.socket?.terminate();
    [this.socket, this.offered] = [socket, own.files];
    this.standing.clear();
    this.send({ type: 'welcome', sources: own });
    void this.offerRules();
  }

  send(message: ToGame): void {
    this.socket?.send(pack(message));
  }

  receive(bytes: Uint8Array, { header, body }: Message<Exclude<FromGame, Hello>>): void {
    if (header.type === 'verdict') this.listeners.onVerdict(header);
    if (header.type === 'status' || header.type === 'verdict') this.standing.set(header.type, bytes);
    else if (header.type !== 'refused') {
      if (header.type === 'edition') this.sources = header.sources;
      if (header.type === 'keyframe' && header.tick < this.run.log.lastTick - LONGEST_ROLLBACK * this.hello.hz)
        this.beginRun();
      return this.run.add(bytes, { header, body });
    }
    this.run.tell(bytes);
  }

  /** Sends it its rules, if they have changed and can be parsed. It checks the rest itself, with its own words. */
  async offerRules(): Promise<void> {
    const offer = ++this.offers;
    try {
      const sources = await this.rules.gather();
      const isNew = Object.entries(sources.files).some(([path, text]) => this.offered[path] !== text);
      if (offer !== this.offers || !isNew) return;
      this.offered = sources.files;
      this.send({ type: 'edit', sources });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      if (offer !== this.offers) return;
      const verdict = { type: 'verdict', problems: error.problems, notes: [] as string[] } as const;
      this.offered = {};
      this.receive(pack(verdict), { header: verdict, body: new Uint8Array() });
    }
  }

  /** Nobody is left to let it go on. */
  release(): void {
    this.send({ type: 'breakpoints', breakpoints: [] });
    this.send({ type: 'resume' });
  }

  /** The old one is kept, since what led to the load may be the very thing to look at. */
  private beginRun(): void {
    this.run = new Run(`${this.hello.id}-${++this.runs}`, this);
    this.run.add(pack({ type: 'edition', sources: this.sources as Sources }));
    this.release();
    this.listeners.onRun(this.run);
  }
}
