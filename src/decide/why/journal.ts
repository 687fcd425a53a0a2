import type { Mind } from '../mind.ts';
import { isAction, nameOf, titleOf } from '../names.ts';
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

/** Why an action could not start or go on: in words, or as the condition that did not hold with what that read. */
export interface Cause {
  cause?: string;
  check?: { name: string; values: Record<string, unknown> };
}

export type Entry = { place: Place } & (
  | ({ type: 'asked'; held: boolean; values: Record<string, unknown> } & Cause)
  | ({ type: 'ran'; status: Status; grounds?: string } & Cause)
  | ({ type: 'passedOver'; because: string } & Cause)
  | { type: 'halted' }
  | { type: 'state'; wayIn: ReturnType<Machine['wayIn']> }
  | { type: 'scored'; target: string | number | undefined; score: number; inertia: boolean; factors: Factor[] }
);

/** All that a watched mind did in its latest tick, in order. */
export class Journal {
  /** Null until a tick has been watched. */
  entries: Entry[] | null = null;
  thought = true;
  /** The entries of the latest tick in which it thought, while it has only gone on with what that chose. */
  lastThought: { entries: Entry[]; ticksAgo: number } | null = null;
  /** What has been read, and said to stand in the way, since the latest entry. */
  private readonly values = new Map<string, unknown>();
  private cause: Cause | null = null;
  private grounds: string | undefined;
  readonly coverage: Coverage | undefined;

  constructor(coverage?: Coverage) {
    this.coverage = coverage;
  }

  open(thinks: boolean): void {
    this.entries = [];
    this.thought = thinks;
    if (thinks) this.lastThought = { entries: this.entries, ticksAgo: 0 };
    else if (this.lastThought) this.lastThought.ticksAgo++;
    this.startEntry();
  }

  clear(): void {
    this.entries = this.lastThought = null;
  }

  ask({ place, test, args }: Test, mind: Mind): boolean {
    this.startEntry();
    const held = Boolean(((place.node as ConditionNode).probe ?? test)(mind.agent, mind, args));
    this.add({ type: 'asked', place, held, values: Object.fromEntries(this.values), ...this.cause });
    return held;
  }

  saw(name: string, value: unknown): void {
    this.values.set(name, value);
  }

  /** Says why the action that is being tried cannot start or go on. The latest word counts. */
  blame(cause: string | Cause['check']): void {
    this.cause = typeof cause === 'string' ? { cause } : { check: cause };
  }

  /** Says what lets the action that is being tried go ahead. */
  vouch(grounds: string): void {
    this.grounds = grounds;
  }

  get hasCause(): boolean {
    return this.cause !== null;
  }

  ran(place: Place, status: Status): void {
    const hasFailed = status === 'failure';
    // A node that is no action counts only when it has said why it failed.
    if (!(isAction(place) || (hasFailed && this.cause)) || (hasFailed && this.wasPassedOver(place)))
      return this.startEntry();
    this.add({ type: 'ran', place, status, ...(hasFailed ? this.causeOfFailure(place) : { grounds: this.grounds }) });
    if (isAction(place)) this.took(place);
  }

  /** `asked` is the condition that said so, if it was one. */
  unavailable(place: Place, asked?: Place): void {
    if (this.wasPassedOver(place)) return;
    const last = this.entries?.at(-1);
    const check =
      last?.type === 'asked' && last.place === asked
        ? { name: titleOf(asked), values: last.values }
        : { name: `${nameOf(place)}.available`, values: Object.fromEntries(this.values) };
    this.add({ type: 'passedOver', place, because: 'it is not available', ...(this.cause ?? { check }) });
  }

  passedOver(place: Place, because: string): void {
    this.add({ type: 'passedOver', place, because });
  }

  halted(place: Place): void {
    if (isAction(place)) this.add({ type: 'halted', place });
  }

  inState(machine: Machine, place: Place, mind: Mind): void {
    this.add({ type: 'state', place, wayIn: machine.wayIn(mind) });
    this.took(place);
  }

  scored(place: Place, target: string | number | undefined, score: number, inertia: boolean, factors: Factor[]): void {
    this.add({ type: 'scored', place, target, score, inertia, factors });
  }

  /** An action ran, a state was entered or a transition was taken. */
  took(place: Place): void {
    this.coverage?.add(place);
  }

  /** A request fails as the body's action did. Code that gave no cause shows what it read. */
  private causeOfFailure(place: Place): Cause | null {
    const last = place.node.type === 'ask' ? this.entries?.at(-1) : undefined;
    if (this.cause) return this.cause;
    if (last?.type === 'asked') return { check: { name: titleOf(last.place), values: last.values } };
    if (last?.type === 'ran' || last?.type === 'passedOver') return { cause: last.cause, check: last.check };
    return this.values.size > 0 ? { check: { name: nameOf(place), values: Object.fromEntries(this.values) } } : null;
  }

  private add(entry: Entry): void {
    this.entries?.push(entry);
    this.startEntry();
    if (!this.thought && this.lastThought && !this.goesOnWith(entry, this.lastThought.entries)) this.lastThought = null;
  }

  private goesOnWith(entry: Entry, earlier: readonly Entry[]): boolean {
    if (entry.type === 'ran' && entry.status === 'failure') return false;
    return earlier.some(({ type, place }) => type === entry.type && place === entry.place);
  }

  private startEntry(): void {
    this.values.clear();
    this.cause = null;
    this.grounds = undefined;
  }

  private wasPassedOver(place: Place): boolean {
    const last = this.entries?.at(-1);
    return last?.type === 'passedOver' && last.place === place;
  }
}
