import type { ClaimReport, JobReport, Overlay, ScenarioDefinition, WordDeclarations, WordSummary } from 'gumption';
import type { Point, Shape, SourcePosition } from 'gumption/core';
import type { Level } from 'gumption/level';
import type { ArtSource, Effect, Figure } from 'gumption/stage';
import type { Blueprint } from './blueprint.ts';
import type { FigureUpdate } from './figure-stream.ts';
import type { Readings, TimelineView } from './readings.ts';
import type { Track } from './track.ts';

export type { Breakpoint, Portrait } from './readings.ts';

/** What stays the same through a run. */
export interface Setting {
  sort: Track['sort'];
  name: string;
  hz: number;
  width: number;
  height: number;
  /** Whether it is isometric, staggered or hex. Its size and shapes are then as they are seen. */
  isSlanted: boolean;
  /** Where a position in the cast's cells is seen: at `origin`, and so many times `across` and `down` from there. */
  slant: { origin: Point; across: Point; down: Point };
  /** Only for a 3D level. */
  mesh: Level['mesh'];
  terrain: Shape[];
  art: { level: ArtSource; spawned: SourcePosition[] };
  levelFile: string;
  blueprint: Blueprint;
  player: string | null;
  keys: readonly string[];
  isSideView: boolean;
  isByTurns: boolean;
  talks: boolean;
  hasSociety: boolean;
  definition: ScenarioDefinition;
  words: readonly WordSummary[];
  ownWords: WordDeclarations;
  /** The scenario's JSON Schema, when a game's module may add to it. */
  schema?: object;
  /** How many things of each kind, its sorts included, the run began with. */
  counts?: Record<string, number>;
  functions: readonly string[];
  /** For each attribute that is a choice. */
  choices: Record<string, readonly string[] | undefined>;
  notes: string[];
}

/** What the page wants to be shown. */
export interface Viewpoint {
  timeline: TimelineView;
  selected: string | null;
  overlays: Overlay[];
  /** The `groundKey` of the ground that it has. */
  groundKey: string;
  /** That of the last update of the figures that it has. */
  serial?: number;
}

export type Body = Figure;

/** What the worker sends of a tick. */
export interface SentFrame extends Readings, Scene {}

export interface Frame extends SentFrame {
  bodies: Body[];
}

/** What the stage draws. */
export interface Scene {
  /** Changes with the setting and the choice of overlays. */
  viewKey: string;
  groundKey: string;
  /** Left out when the page has it already. */
  ground?: Shape[];
  shapes: Shape[];
  update: FigureUpdate;
  effects: Effect[];
  /** Those who have yet to end a turn in this round, in order. Null in real time. */
  turns: { id: string; points: number; isNow: boolean }[] | null;
  /** The first jobs and claims, and how many there are of each. */
  work: { jobs: JobReport[]; claims: ClaimReport[]; jobCount: number; claimCount: number };
}

export { placeKey } from '#debugging';

function isPlace(value: unknown): value is Point {
  return typeof value === 'object' && value !== null && 'x' in value && 'y' in value;
}

/** As it could be typed, but for a route. */
export function showValue(value: unknown): string {
  if (typeof value === 'number') return String(Math.round(value * 100) / 100);
  if (isPlace(value)) return `{ x: ${showValue(value.x)}, y: ${showValue(value.y)} }`;
  return Array.isArray(value) ? `${value.length} points` : String(value ?? 'none');
}
