import type { SavedMind } from '../../decide/save.ts';
import type { GraphChanges } from '../../nav/graph/types.ts';
import type { AttributeValue, Thing } from '../../rules/thing.ts';
import type { Sighting } from '../../sense/memory.ts';
import type { GroundState } from '../locomotion/ground.ts';
import type { SavedMap } from '../perception/explored-map.ts';
import type { Edition } from '../scenario/edition.ts';
import type { CharacterState } from '../tasks/character.ts';

export const SAVE_VERSION = 2;

/** A cast's whole state, as data that JSON can hold. */
export interface Save {
  gumptionSave: number;
  scenario: string;
  level: { name: string; fingerprint: string };
  /** Shows which definitions have been edited since. */
  edition: Edition;
  /** The cast's hash, which also shows whether `state` is whole. */
  hash: string;
  state: unknown;
}

/** The `state` of a save in format 2. */
export interface SavedGame {
  seed: number;
  tick: number;
  tickEnded: boolean;
  made: Record<string, number>;
  numbered: string[];
  /** The world's attributes, if the scenario has any. */
  world?: Record<string, AttributeValue>;
  /** Who the things from other casts are, if any have been adopted. */
  origins?: Record<string, string>;
  graph: GraphChanges;
  trees: Record<string, unknown>;
  /** Each group's blackboard. */
  boards: Record<string, Record<string, unknown>>;
  /** Who is waiting for the budget, first first. */
  queue: string[];
  ground: GroundState;
  things: SavedThing[];
  /** Each belief once, however many share it. */
  beliefs: SavedBelief[];
  characters: SavedCharacter[];
  plugins: Record<string, unknown>;
}

export interface SavedThing extends Thing {
  /** Those of `MOTION` that are not 0 or null. */
  motion: Record<string, unknown>;
}

/** A sighting, without its time. What is left out is as for a thing that was seen standing, facing east, where it was first seen. */
export type SavedBelief = Pick<Sighting, 'id' | 'kind' | 'x' | 'y' | 'z' | 'w' | 'h' | 'attributes'> &
  Partial<Pick<Sighting, 'facing' | 'home' | 'velocity' | 'acting' | 'source'>>;

export interface SavedCharacter extends CharacterState {
  id: string;
  mind: SavedMind;
  /** The turns on which it thinks and looks. */
  turns: [number, number];
  lookedAt: number;
  attempted: boolean;
  /** For each tick on which it saw any: that tick, then by turns how many of `beliefs` to skip and how many to take. */
  memory: number[][];
  learned: number;
  map: SavedMap | null;
}

/** What the format holds of how a body moves. Each is the column of that name in the entity table or the move table. */
export const MOTION = {
  entity: [
    'z',
    'isGhost',
    'approaching',
    'velocityX',
    'velocityY',
    'hindrance',
    'hinderedBy',
    'waited',
    'freeFor',
    'stalledFor',
    'side',
    'escape',
    'cruisesUntil',
    'corridor',
    'aimX',
    'aimY',
    'aimZ',
    'along',
    'stepsLeft',
  ],
  move: [
    'state',
    'manner',
    'goalX',
    'goalY',
    'goalZ',
    'within',
    'pace',
    'needsRoute',
    'routedX',
    'routedY',
    'section',
    'isPartial',
    'isExact',
    'isStale',
    'avoid',
    'lookAt',
    'retryAt',
    'least',
    'stalled',
    'blocker',
    'failures',
    'isBusy',
    'yieldsUntil',
    'aside',
    'movedAt',
    'steadyUntil',
    'turnsXAt',
    'turnsYAt',
    'swingX',
    'swingY',
    'wasMoving',
  ],
} as const;
