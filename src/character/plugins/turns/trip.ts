import type { Point } from '../../../core/geometry.ts';

/** Where a body has been asked to go. */
export interface Goal {
  /** Where the goal is, and how many cells wide. */
  node: number;
  span: number;
  /** It is there within so many steps. */
  within: number;
  /** The id of the thing that it is, if it is one. */
  target: string | null;
  nearest: boolean;
}

/** A move from one node to the next, which has been given to the host. The body holds both until it is over. */
export interface Step {
  from: number;
  to: number;
  /** The name of an edge type. */
  way: string;
  /** What it costs, in steps on plain ground. */
  cost: number;
  /** Whether its last move has been given. */
  isEnding: boolean;
}

/** All that a body keeps in order to go from cell to cell. It is plain data. */
export interface Trip {
  goal: Goal | null;
  /** For one who is steered rather than sent. */
  heading: Point | null;
  pace: number;
  /** The nodes still to enter. */
  route: number[];
  /** The node at which the route was found, or -1 if it needs a new one; and the tick on which it may be looked at again. */
  routedFrom: number;
  retryAt: number;
  /** It is as near to its goal as the others who stand there let it be. */
  isCrowded: boolean;
  step: Step | null;
  wasMoving: boolean;
  /** The tick by which the host will have made its last move. */
  restsAt: number;
  /** The lower ticket has the right of way. */
  ticket: number;
  /** Whom it is giving way to: the one with the right of way, and then those who passed the request on. */
  yieldsTo: string[];
  /** The nodes that take it out of their way. */
  aside: number[];
  /** Until this tick it has nowhere to step aside to. */
  corneredUntil: number;
  /** The ticks for which it has been held up, the latest of them, and by whom. */
  waited: number;
  waitedAt: number;
  blocker: string | null;
  /** The goals that it will not try for until a tick. */
  failures: { node: number; within: number; until: number; blocker: string | null }[];
  /** The nodes that the game has refused to let it enter, each until a tick. */
  refused: [node: number, until: number][];
  /** In turns: it has asked for an action, and its brain has yet to hear how that went. */
  awaitsAnswer: boolean;
}

export function noTrip(): Trip {
  return {
    ...{ goal: null, heading: null, pace: 0, route: [], routedFrom: -1, retryAt: 0, isCrowded: false },
    ...{ step: null, wasMoving: false, restsAt: 0, ticket: 0, yieldsTo: [], aside: [], corneredUntil: 0 },
    ...{ waited: 0, waitedAt: 0, blocker: null, failures: [], refused: [], awaitsAnswer: false },
  };
}

/** The nodes that it means to enter next. */
export function planOf({ aside, route, isCrowded }: Trip): readonly number[] {
  return aside.length > 0 || isCrowded ? aside : route;
}

/** From 0.25 to 1.75, by its ticket. It varies what asking another to move costs, so that no two go on displacing each other. */
export function whimOf({ ticket }: Trip): number {
  return 0.25 + (Math.imul(ticket, 0x9e3779b1) >>> 28) / 10;
}

export function isResting(trip: Trip): boolean {
  return trip.step === null && planOf(trip).length === 0;
}

export function isSameGoal(a: Goal | null, b: Goal): boolean {
  return a?.node === b.node && a.within === b.within && a.target === b.target && a.nearest === b.nearest;
}
