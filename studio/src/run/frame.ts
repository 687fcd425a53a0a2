import type {
  Entity,
  Intentions,
  MenuEntry,
  Overlay,
  ScenarioDefinition,
  WordDeclarations,
  WordSummary,
} from 'gumption';
import type { Box, Point, Shape } from 'gumption/core';
import type { Score } from 'gumption/decide';

/** What stays the same through a run. */
export interface Setting {
  name: string;
  hz: number;
  width: number;
  height: number;
  /** Whether it is isometric, staggered or hex. Its size, shapes and bodies are then as they are seen. */
  isSlanted: boolean;
  columns: number;
  rows: number;
  levelFile: string;
  isTextLevel: boolean;
  player: string | null;
  keys: readonly string[];
  isSideView: boolean;
  isByTurns: boolean;
  talks: boolean;
  hasSociety: boolean;
  definition: ScenarioDefinition;
  words: readonly WordSummary[];
  ownWords: WordDeclarations;
  functions: readonly string[];
  /** For each attribute that is a choice. */
  choices: Record<string, readonly string[] | undefined>;
  notes: string[];
}

/** What the page wants to be shown. */
export interface Viewpoint {
  selected: string | null;
  overlays: Overlay[];
  /** The `groundKey` of the ground that it has. */
  groundKey: string;
}

/** In cells. */
export interface Body extends Box {
  id: string;
  name: string;
  doing: string | null;
  isCharacter: boolean;
  says?: string;
}

export interface Happening {
  serial: number;
  tick: number;
  by: string;
  text: string;
}

export interface Span {
  from: number;
  to: number;
  doing: string;
}

export interface Portrait extends Intentions {
  entity: Entity;
  name: string;
  action: string | null;
  blackboard: Record<string, unknown>;
  reasons: string[];
  scores: Score[];
  /** The places in the files, as `placeKey` gives them, of the nodes that are running. */
  lit: string[];
  /** What can be asked about with "why not". */
  branches: string[];
  beliefs: { name: string; source: string; age: number; facts: { what: string; believed: string; truth: string }[] }[];
}

export interface Frame {
  tick: number;
  firstTick: number;
  lastTick: number;
  seed: number;
  outcome: string;
  /** Null in real time. */
  round: number | null;
  /** Why the run has stopped by itself. */
  stop: string | null;
  groundKey: string;
  /** Left out when the page has it already. */
  ground?: Shape[];
  shapes: Shape[];
  bodies: Body[];
  portrait: Portrait | null;
  world: Record<string, unknown>;
  /** What the player can do, and whom he knows. */
  menu: MenuEntry[];
  acquaintances: { id: string; name: string }[];
  lanes: { id: string; name: string; spans: Span[] }[];
  happenings: Happening[];
}

export type Breakpoint = { text: string } & (
  | { type: 'node'; place: string }
  | { type: 'transition'; from: string[]; to: string }
  | { type: 'expression'; self: string | null }
);

export function placeKey({ file, line, column }: { file: string; line: number; column: number }): string {
  return `${file}:${line}:${column}`;
}

function isPlace(value: unknown): value is Point {
  return typeof value === 'object' && value !== null && 'x' in value && 'y' in value;
}

/** As it could be typed, but for a route. */
export function showValue(value: unknown): string {
  if (typeof value === 'number') return String(Math.round(value * 100) / 100);
  if (isPlace(value)) return `{ x: ${showValue(value.x)}, y: ${showValue(value.y)} }`;
  return Array.isArray(value) ? `${value.length} points` : String(value ?? 'none');
}
