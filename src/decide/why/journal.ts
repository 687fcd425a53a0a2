import type { Mind } from '../mind.ts';
import { isAction } from '../names.ts';
import type { Place } from '../outline.ts';
import type { Test } from '../program.ts';
import type { Machine } from '../tasks/machine.ts';
import type { ConditionNode, Status } from '../tree.ts';
import type { Coverage } from './coverage.ts';

/** One consideration's part in a score. */
export interface Factor {
  name: string;
  input: number;
  response: number;
}

export type Entry = { place: Place } & (
  | { type: 'asked'; held: boolean; values: Record<string, unknown> }
  | { type: 'ran'; status: Status }
  | { type: 'passedOver'; because: string }
  | { type: 'halted' }
  | { type: 'state'; wayIn: ReturnType<Machine['wayIn']> }
  | { type: 'scored'; target: string | number | undefined; score: number; inertia: boolean; factors: Factor[] }
);

/** All that a watched mind did in its latest tick, in order. */
export class Journal {
  /** Null until a tick has been watched. */
  entries: Entry[] | null = null;
  thought = true;
  private values: Map<string, unknown> | null = null;
  private readonly coverage: Coverage | undefined;

  constructor(coverage?: Coverage) {
    this.coverage = coverage;
  }

  open(thinks: boolean): void {
    this.entries = [];
    this.thought = thinks;
  }

  clear(): void {
    this.entries = null;
  }

  ask({ place, test, args }: Test, mind: Mind): boolean {
    const values = (this.values = new Map());
    const held = Boolean(((place.node as ConditionNode).probe ?? test)(mind.agent, mind, args));
    this.values = null;
    this.entries?.push({ type: 'asked', place, held, values: Object.fromEntries(values) });
    return held;
  }

  saw(name: string, value: unknown): void {
    this.values?.set(name, value);
  }

  ran(place: Place, status: Status): void {
    if (!isAction(place) || (status === 'failure' && this.wasPassedOver(place))) return;
    this.entries?.push({ type: 'ran', place, status });
    this.took(place);
  }

  unavailable(place: Place): void {
    if (!this.wasPassedOver(place)) this.passedOver(place, 'it is not available');
  }

  passedOver(place: Place, because: string): void {
    this.entries?.push({ type: 'passedOver', place, because });
  }

  halted(place: Place): void {
    if (isAction(place)) this.entries?.push({ type: 'halted', place });
  }

  inState(machine: Machine, place: Place, mind: Mind): void {
    this.entries?.push({ type: 'state', place, wayIn: machine.wayIn(mind) });
    this.took(place);
  }

  scored(place: Place, target: string | number | undefined, score: number, inertia: boolean, factors: Factor[]): void {
    this.entries?.push({ type: 'scored', place, target, score, inertia, factors });
  }

  /** An action ran, a state was entered or a transition was taken. */
  took(place: Place): void {
    this.coverage?.add(place);
  }

  private wasPassedOver(place: Place): boolean {
    const last = this.entries?.at(-1);
    return last?.type === 'passedOver' && last.place === place;
  }
}
