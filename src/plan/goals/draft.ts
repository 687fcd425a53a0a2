// A grounding that is under way, as plain data, so that it can be spread over ticks and saved between them.
import type { Sum } from '../counts/sum.ts';
import type { Value } from '../../rules/thing.ts';
import type { Site, Step } from './scene.ts';

/** In place of a deed's number, for the goal. */
export const GOAL = -1;

/** In place of a value's number: one for which there was no room. */
export const BEYOND = -1;

/** The numbers of some variables, each with the number of a value. */
export type Assignment = readonly (readonly [variable: number, value: number])[];

/** One run of an expression: one of a deed's needs, or its effect on a variable. */
export interface Job {
  deed: number;
  need?: number;
  variable?: number;
  given: Assignment;
}

/** An action that would change a variable, if a target or a tool of one of these kinds were known. */
export interface Wanting {
  action: string;
  role: string;
  kinds: readonly string[];
}

/** One fact about one thing, and the values that it has been found able to take. The first is the one that it has. */
export interface Variable {
  thing: string;
  name: string;
  values: Value[];
  /** To be run again with each new value. */
  watchers: Job[];
  /** For a count, whose other values are never listed: the tests that read it, and which ways it can go. */
  count?: { tests: number[]; rises: boolean; falls: boolean };
  /** For a test: it holds when this sum of counts is 0 or more. */
  sum?: Sum;
  /** Once it matters: the deeds that change it. */
  changers?: { deeds: number[]; wanting: Wanting[] };
}

/** A need, and the assignments under which it has been found to hold. */
export interface Condition {
  text: string;
  cases: Assignment[];
  canFail: boolean;
  /** The variables that it has read, and the kinds that it asked for in vain. */
  reads: number[];
  lacking: string[];
}

/** A variable's new value under an assignment: the number of one of its values or, for a count, a sum. */
export interface Result {
  when: Assignment;
  value: number | Sum;
}

export interface Grounded {
  step: Step;
  cost: number;
  /** For a walk: the number of the place that it leaves, and the site that it reaches. */
  from?: number;
  to?: string;
  /** Each need is looked into once those before it can hold. */
  conditions: Condition[];
  isPossible: boolean;
  effects: [variable: number, results: Result[]][];
}

export interface Draft {
  variables: Variable[];
  sites: Site[];
  /** The things whose places have mattered, and how many they were when each of its own places was last walked from. */
  wanted: string[];
  walked: number[];
  /** The numbers that something reads in a way that is not linear, so that their values must be listed. */
  listed: string[];
  /** The kinds whose things something looks at one by one. */
  sought: string[];
  goal: Condition | null;
  deeds: Grounded[];
  jobs: Job[];
  /** How many expressions it has run. */
  readings: number;
}

export function createDraft(listed: string[] = []): Draft {
  return {
    variables: [],
    sites: [],
    wanted: [],
    walked: [],
    listed,
    sought: [],
    goal: null,
    deeds: [],
    jobs: [],
    readings: 0,
  };
}

export function addOnce<Item>(items: Item[], item: Item): void {
  if (!items.includes(item)) items.push(item);
}
