// What a game, the studio's server and the studio's page say to each other.
import type { Call } from '../../character/cast/recording.ts';
import type { Problem } from '../../core/errors.ts';
import type { Breakpoint } from '../../sim/debugging/index.ts';

/** A game and a studio must have the same. Nothing here is stored, so it may change in any release. */
export const PROTOCOL = 2;

/** The texts of a scenario's definitions, by their paths. */
export interface Sources {
  main: string;
  files: Record<string, string>;
}

/** Why a keyframe was sent. A `routine` one comes just before a step, and changes nothing. */
export type Cause = 'attached' | 'routine' | 'edited' | 'loaded' | 'asked' | 'skipped';

/** Its body is the game's `Setup`, as JSON. */
export interface Hello {
  type: 'hello';
  protocol: number;
  /** The same each time that this cast connects. */
  id: string;
  title: string;
  hz: number;
  sources: Sources;
  /** `data` has a made-up main file. `folder` has the names that the studio gave earlier. */
  naming: 'file' | 'data' | 'folder';
}

/** The rules from the next keyframe on. */
export interface Edition {
  type: 'edition';
  sources: Sources;
}

/** Its body is the whole state, as JSON. A routine one may have none, and the studio's server then works it out. */
export interface Keyframe {
  type: 'keyframe';
  tick: number;
  cause: Cause;
}

/** From the server. Its body is the state that the keyframe of this tick came without. */
export interface State {
  type: 'state';
  tick: number;
}

/** Its body is what a `CallWriter` wrote. `tick` is the one that it ends on. */
export interface Calls {
  type: 'calls';
  tick: number;
  names: (string | number)[];
}

/** What a `RunLog` keeps. */
export type Logged = Edition | Keyframe | State | Calls;

export interface Status {
  type: 'status';
  isPaused: boolean;
  /** The breakpoint that paused it. */
  stop: { text: string; tick: number; id: string | null } | null;
  /** Why the game cannot be shown. */
  fault: string | null;
}

/** What became of the latest edit. With problems, nothing changed. */
export interface Verdict {
  type: 'verdict';
  problems: readonly Problem[];
  notes: string[];
}

export type FromGame = Hello | Edition | Keyframe | Calls | Status | Verdict | { type: 'refused'; message: string };

/** What the page asks of a game. */
export type Request =
  | { type: 'pause' | 'resume' | 'step' | 'keyframe' }
  | { type: 'breakpoints'; breakpoints: Breakpoint[] }
  | { type: 'call'; call: Call };

/**
 * `welcome` gives the game's own texts the names that they have in the studio's folder. `kept` says that the server has
 * the state of every keyframe.
 */
export type ToGame =
  Request | { type: 'welcome' | 'edit'; sources: Sources } | { type: 'unwelcome'; message: string } | { type: 'kept' };

/** A stretch of one game's play. A game that loads an earlier save begins another. */
export interface RunSummary {
  id: string;
  title: string;
  state: 'attached' | 'gone' | 'reloaded';
}

/** Where a game's rules are in the studio's folder. */
export interface Files {
  main: string;
  /** The texts of those that it does not have. */
  absent: Sources['files'];
}

export type FromPage = Request | { type: 'watch'; id: string | null } | { type: 'drafts'; files: Sources['files'] };

/** `run` begins the messages of the run that the page has asked for. Its body is the game's `Setup`. */
export type ToPage =
  | Exclude<FromGame, Hello>
  | State
  | { type: 'runs'; address: string; runs: RunSummary[] }
  | ({ type: 'run'; id: string; hz: number } & Files);

export interface Message<Header> {
  header: Header;
  body: Uint8Array;
}

/** The length of a JSON header, the header, and a body that the server need not read. */
export function pack(header: FromGame | ToGame | FromPage | ToPage, body: Uint8Array | string = ''): Uint8Array {
  const [head, rest] = [JSON.stringify(header), body].map((part) =>
    typeof part === 'string' ? new TextEncoder().encode(part) : part,
  );
  const bytes = new Uint8Array(4 + head.length + rest.length);
  new DataView(bytes.buffer).setUint32(0, head.length);
  bytes.set(head, 4);
  bytes.set(rest, 4 + head.length);
  return bytes;
}

export function unpack<Header>(bytes: Uint8Array): Message<Header> {
  const end = 4 + new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(0);
  return { header: readJson(bytes.subarray(4, end)), body: bytes.subarray(end) };
}

export function readJson<Data>(bytes: Uint8Array): Data {
  return JSON.parse(new TextDecoder().decode(bytes)) as Data;
}
