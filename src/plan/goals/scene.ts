import { distance, placeOf, type Point } from '../../core/geometry.ts';
import type { Rules } from '../../rules/rules.ts';
import type { Situation, Thing, View } from '../../rules/thing.ts';

/** Somewhere that the planner can be: its start, at a thing, or on one side of a door. */
export interface Site extends Point {
  id: string;
  thing: string | null;
}

export interface Walk {
  to: Site;
  cost: number;
  /** A thing that must have stopped blocking the way. */
  through: string | null;
}

/** What someone plans with. It is all that the planner knows. */
export interface Scene {
  rules: Rules;
  self: Thing;
  /** Apart from `self`. A hidden attribute that one lacks is unknown. */
  things: readonly Thing[];
  /** Answers questions about the level and the time. */
  view: Omit<View, 'thing' | 'nearest' | 'ofKind'>;
  /** The walks from a site to some things, and to whatever blocks the way to them. */
  walks(from: Site, wanted: readonly Thing[]): Walk[];
  /** Whether an attempt has failed before, and is not to be made again. */
  isBarred?(action: string, target: string | null, tool: string | null): boolean;
  /** Who has the things of these kinds that were left out because others have claimed them, as a phrase. */
  whyTaken?(kinds: readonly string[]): string | undefined;
  /** How many things of a kind it knows of, where that is more than `things` holds. */
  tally?(kind: string): number;
  /** How much of a thing's number is promised to others. */
  claimed?(id: string, name: string): number;
  /** Those to whom it is promised. */
  claimants?(id: string, name: string): string[];
  /** Whether `things` are the truth, so that nothing is unknown. */
  isTruth?: boolean;
  /** Told of the work that is done with it, in units of about one cell of a route's search. */
  spend?(work: number): void;
}

/** Whether a job may go on now, or do so much more work. */
export type MayGoOn = (work?: number) => boolean;

export interface Goal {
  text: string;
  holds(situation: Situation): boolean;
  /** What `target` means in it. */
  target?: string | null;
}

/** One thing to do: an action from the rules or, with none, a walk. Plain data. */
export interface Step {
  action: string | null;
  target: string | null;
  tool: string | null;
  /** For a walk: where to, and past what. */
  to: Point | null;
  through: string | null;
  /** What later steps call the thing that it makes. */
  made: string | null;
}

export const NO_STEP: Step = { action: null, target: null, tool: null, to: null, through: null, made: null };

export function siteAt(thing: Thing): Site {
  return { id: thing.id, thing: thing.id, ...placeOf(thing) };
}

/** Walks in straight lines, or at the costs that a function gives. Infinity is no way. */
export function plainWalks(cost: (from: Site, to: Site) => number = distance): Scene['walks'] {
  return (from, wanted) =>
    wanted
      .map((thing) => ({ to: siteAt(thing), cost: cost(from, siteAt(thing)), through: null }))
      .filter((walk) => walk.cost < Infinity);
}

export function nameOf(thing: Pick<Thing, 'id' | 'attributes'> | null | undefined): string {
  const name = thing?.attributes.name;
  return typeof name === 'string' && name !== '' ? name : (thing?.id ?? 'it');
}

/** Such as "unlock the cellar door with key-2". */
export function sayStep({ action, target, tool, through }: Step, name: (id: string) => string): string {
  if (action === null) return through === null ? `get to ${name(target ?? '')}` : `get past ${name(through)}`;
  return action + (target === null ? '' : ` ${name(target)}`) + (tool === null ? '' : ` with ${name(tool)}`);
}

/** What comes of planning for a goal in one go. */
export interface Trial {
  status: 'found' | 'impossible' | 'budget';
  cost: number | null;
  steps: Step[];
  why: string;
}
