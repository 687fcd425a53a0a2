import type { CastEvent, Entity, Intentions, MenuEntry } from 'gumption';
import type { Score } from 'gumption/decide';
import type { Mark } from './track.ts';

export interface Happening {
  serial: number;
  tick: number;
  by: string;
  text: string;
  event: CastEvent;
}

/** What a character was doing on the ticks from `from` to `to`, both included. */
export interface Span {
  from: number;
  to: number;
  doing: string;
  /** In place of `doing`, for ticks in which it changed too often to be drawn: all that it did in them. */
  mixed?: string[];
}

export interface Fact {
  what: string;
  believed: string;
  truth: string;
  verdict: 'true' | 'false' | 'unknown';
}

export interface Portrait extends Intentions {
  entity: Entity;
  name: string;
  action: string | null;
  /** Whether it goes by its kind's `controls`. */
  isSteered: boolean;
  blackboard: Record<string, unknown>;
  reasons: string[];
  passedOver: string[];
  scores: Score[];
  /** The places in the files, as `placeKey` gives them, of the nodes that are running. */
  lit: string[];
  /** What can be asked about with "why not". */
  branches: string[];
  /** What it has found out by trying. */
  lessons: string[];
  /** The latest of its `beliefCount` beliefs. */
  beliefs: { name: string; source: string; age: number; facts: Fact[] }[];
  beliefCount: number;
}

/** The part of the timeline that the page has room for. */
export interface TimelineView {
  firstLane: number;
  /** How many ticks fit across it. Null is the whole run. */
  ticks: number | null;
  /** Whether only the events of the selected character are listed. */
  isOwnEvents: boolean;
}

/** A future that was left, and can be had back. */
export interface BranchSummary {
  id: number;
  text: string;
}

export interface Timeline {
  /** The first and last tick that the lanes show. */
  from: number;
  to: number;
  laneCount: number;
  firstLane: number;
  lanes: { id: string; name: string; spans: Span[] }[];
  marks: readonly Mark[];
  branches: BranchSummary[];
  /** What has been edited since the tick that is shown was played. */
  outdated: 'rules' | 'level' | null;
}

/** All of a frame but what the stage draws. */
export interface Readings {
  tick: number;
  firstTick: number;
  lastTick: number;
  seed: number;
  outcome: string;
  /** Null in real time. */
  round: number | null;
  /** Why the run has stopped by itself. */
  stop: string | null;
  portrait: Portrait | null;
  world: Record<string, unknown>;
  /** What the player can do, and whom he knows. */
  menu: MenuEntry[];
  acquaintances: { id: string; name: string }[];
  timeline: Timeline;
  happenings: Happening[];
}

export { type Breakpoint, isSameBreakpoint, keyOfBreakpoint } from '#debugging';
