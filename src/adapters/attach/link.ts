import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { turnsOf } from '../../character/plugins/turns/lookup.ts';
import { InputError } from '../../core/errors.ts';
import type { Breakpoint } from '../../sim/debugging/index.ts';
import { replayCall } from '../../sim/playback.ts';
import { checkAddress, Connection, inBackground } from './connection.ts';
import { intercept } from './intercept.ts';
import { patchCast } from './patch.ts';
import { Pause } from './pause.ts';
import { type FromGame, type Hello, pack, PROTOCOL, type Sources, type ToGame } from './protocol.ts';
import { compileSources, partsOf, setupOf, sourcesOf } from './setup.ts';
import { Stream } from './stream.ts';

export interface AttachOptions {
  /** What the studio calls this game. By default, the scenario's name. */
  name?: string;
  /** The studio has paused the cast. A game may stop its own physics and clock here. */
  onPause?(): void;
  onResume?(): void;
}

/** A cast's link to the studio. */
export interface Attachment {
  readonly isConnected: boolean;
  /** While it is, `step` takes no tick and gives no intents, but once to stop those who were moving. */
  readonly isPaused: boolean;
  /** Whether the first attempt to connect worked. It never rejects. */
  readonly ready: Promise<boolean>;
  /**
   * Lets a pause or a breakpoint hold a turn between two of its steps:
   * `for await (const intent of link.pausable(cast.takeTurn(id)))`.
   */
  pausable<Given>(turn: IterableIterator<Given>): AsyncIterable<Given> | Iterable<Given>;
  /** Ends the link for good. The cast keeps any edits. */
  detach(): void;
}

/** Calls are sent this often, in milliseconds. */
const BEAT = 33;
/** A cast of more things than this has no time to spare, and sends on every eighth beat while it plays. */
const CROWD = { things: 200, beats: 8 };
const MOST_WATCHED = 60;

const links = new WeakMap<Cast, Link>();

class Link implements Attachment {
  isConnected = false;
  readonly ready: Promise<boolean>;
  private readonly cast: Cast;
  private readonly first: Scenario;
  private readonly title: string;
  private readonly id = Math.random().toString(36).slice(2);
  private readonly connection: Connection;
  private readonly stream: Stream;
  private readonly pause: Pause;
  private rules: Pick<Hello, 'sources' | 'naming'>;
  /** The latest edit, until it has been taken or refused. `scenario` is there once it has compiled. */
  private edit: { sources: Sources; scenario?: Scenario } | null = null;
  private beat: ReturnType<typeof setInterval> | undefined;
  private settle: ((isConnected: boolean) => void) | null = null;
  private wanted: Breakpoint[] = [];
  private status = '';
  private warning = '';

  constructor(cast: Cast, address: string, options: AttachOptions) {
    [this.cast, this.first, this.title] = [cast, cast.scenario, options.name ?? cast.scenario.name];
    this.rules = sourcesOf(cast.scenario);
    this.ready = new Promise((resolve) => (this.settle = resolve));
    this.connection = new Connection(address, {
      onOpen: () => this.greet(),
      onMessage: (message) => this.receive(message),
      onExit: () => this.stream.sendCalls(),
      onClose: (fault) => {
        if (fault) this.warn(fault);
        this.drop();
      },
    });
    this.stream = new Stream(cast, this.connection);
    this.pause = new Pause(cast, (isPaused) => (isPaused ? options.onPause?.() : options.onResume?.()));
    intercept(cast, { stream: this.stream, pause: this.pause, jumped: () => this.jumped() });
  }

  get isPaused(): boolean {
    return this.pause.isPaused;
  }

  pausable<Given>(turn: Iterator<Given>): AsyncIterable<Given> {
    return this.pause.playPausably(turn);
  }

  detach(): void {
    this.stream.sendCalls();
    this.connection.close();
    this.drop();
    if (links.get(this.cast) === this) links.delete(this.cast);
  }

  private send(header: FromGame, body?: string): void {
    this.connection.send(pack(header, body));
  }

  private warn(message: string): void {
    if (message !== this.warning) console.warn(`gumption: ${(this.warning = message)}`);
  }

  private greet(): void {
    const { id, title, rules, first } = this;
    if (!this.settle) this.connection.release();
    this.send({ type: 'hello', protocol: PROTOCOL, id, title, hz: first.hz, ...rules }, JSON.stringify(setupOf(first)));
  }

  private drop(): void {
    clearInterval(this.beat);
    [this.isConnected, this.edit, this.status] = [false, null, ''];
    this.stream.stop();
    this.pause.breakpoints.clear();
    this.wanted = [];
    this.settleAs(false);
    this.pause.resume();
  }

  private settleAs(isConnected: boolean): void {
    this.settle?.(isConnected);
    this.settle = null;
    this.connection.release();
  }

  private receive(message: ToGame): void {
    const { pause } = this;
    if (message.type === 'welcome') this.begin(message.sources);
    else if (message.type === 'unwelcome') return (this.warn(message.message), this.detach());
    else if (message.type === 'edit') void this.compile(message.sources);
    else if (message.type === 'pause') pause.pause();
    else if (message.type === 'resume' || message.type === 'step') pause.resume(message.type === 'step');
    else if (message.type === 'keyframe') this.stream.startAfresh('asked');
    else if (message.type === 'kept') this.stream.unkept = 0;
    else if (message.type === 'breakpoints') void this.arm(message.breakpoints);
    else if (message.type === 'call') {
      try {
        replayCall(this.cast, message.call);
      } catch (error) {
        this.send({ type: 'refused', message: (error as Error).message });
      }
    }
    this.flush();
  }

  private begin(sources: Sources): void {
    this.isConnected = true;
    this.announce(sources, 'attached');
    let beats = 0;
    const isDue = (): boolean =>
      ++beats % CROWD.beats === 0 || this.isPaused || this.cast.runtime.world.things.size <= CROWD.things;
    this.beat = inBackground(setInterval(() => isDue() && this.flush(), BEAT));
    this.settleAs(true);
  }

  private announce(sources: Sources, cause: 'attached' | 'edited'): void {
    this.rules = { sources, naming: 'folder' };
    this.send({ type: 'edition', sources });
    this.stream.startAfresh(cause);
  }

  private flush(): void {
    const { stream, pause } = this;
    pause.breathe();
    this.takeEdit();
    stream.flush();
    const status = {
      type: 'status',
      isPaused: pause.isPaused || pause.isStepping,
      stop: pause.stop,
      fault: stream.fault,
    } as const;
    const key = `${status.isPaused} ${status.stop?.tick} ${status.fault}`;
    if (key !== this.status) this.send(status);
    this.status = key;
  }

  private jumped(): void {
    const { cast } = this;
    // A snapshot from before an edit brings the old rules back with it.
    if (cast.runtime.scenario !== cast.scenario) cast.load(cast.save());
    else if (this.isConnected) this.stream.startAfresh('loaded');
  }

  private async compile(sources: Sources): Promise<void> {
    const edit: Link['edit'] = (this.edit = { sources });
    try {
      edit.scenario = await compileSources(sources, partsOf(this.first), this.cast.scenario);
    } catch (error) {
      if (this.edit === edit) this.refuse(sources, error);
    }
    if (this.edit === edit) this.flush();
  }

  /** Breakpoints are set on places in the files, as the studio names those. */
  private async arm(breakpoints: Breakpoint[]): Promise<void> {
    const { cast, pause, rules } = this;
    this.wanted = breakpoints;
    if (breakpoints.length === 0) return pause.breakpoints.clear();
    try {
      const named = await compileSources(rules.sources, partsOf(this.first));
      if (this.wanted !== breakpoints) return;
      if (this.rules !== rules) return await this.arm(breakpoints);
      pause.breakpoints.follow(named);
      pause.breakpoints.set(breakpoints, cast);
      // A node that ends within its tick is seen only under watch.
      if (cast.runtime.characters.values().length <= MOST_WATCHED) cast.watch();
    } catch (error) {
      this.send({ type: 'refused', message: (error as Error).message });
    }
  }

  private takeEdit(): void {
    const { cast, stream } = this;
    const { sources, scenario } = this.edit ?? {};
    // A loop over a turn would end early.
    if (!sources || !scenario || (turnsOf(cast.runtime)?.rounds.turn?.isAsked && !cast.turn?.isPlayers)) return;
    try {
      const isSame = JSON.stringify(scenario.definition) === JSON.stringify(cast.scenario.definition);
      stream.sendCalls();
      const notes = isSame ? [] : patchCast(cast, this.first, scenario, sources.main);
      this.edit = null;
      this.pause.breakpoints.follow(scenario);
      this.announce(sources, 'edited');
      this.send({ type: 'verdict', problems: [], notes });
    } catch (error) {
      this.refuse(sources, error);
    }
  }

  private refuse({ main }: Sources, error: unknown): void {
    const other = [{ file: main, line: 1, column: 1, message: error instanceof Error ? error.message : String(error) }];
    this.edit = null;
    this.send({ type: 'verdict', problems: error instanceof InputError ? error.problems : other, notes: [] });
  }
}

/** A cast that is attached already keeps its link. */
export function link(cast: Cast, address: string, options: AttachOptions): Attachment {
  checkAddress(address);
  if (!links.has(cast)) links.set(cast, new Link(cast, address, options));
  return links.get(cast) as Link;
}
