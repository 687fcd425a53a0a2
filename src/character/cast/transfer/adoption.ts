import { listNames } from '../../../core/suggest.ts';
import { type Attribute, bounded, valueFault } from '../../../rules/attributes.ts';
import type { AttributeValue } from '../../../rules/thing.ts';
import type { Arrival } from '../../tasks/runtime.ts';
import type { CastRuntime } from '../runtime.ts';
import type { Travellers } from './format.ts';
import { groundOf, Identities } from './identities.ts';

/** Turns the ids, ticks and values of another cast into this one's, and keeps a list of what cannot be turned. */
export class Adoption implements Arrival {
  readonly runtime: CastRuntime;
  readonly from: Travellers;
  readonly identities: Identities;
  readonly ticksLater: number;
  /** Whether it has come to the level that it left, where its places still hold. */
  readonly isSameGround: boolean;
  readonly sentences: string[] = [];

  constructor(runtime: CastRuntime, from: Travellers) {
    [this.runtime, this.from] = [runtime, from];
    this.identities = new Identities(runtime, from);
    this.ticksLater = runtime.world.tick - from.tick;
    this.isSameGround = from.ground === groundOf(runtime);
  }

  readonly idOf = (oldId: string): string | null => this.identities.idOf(String(oldId));

  readonly nameFor = (oldId: string): string => this.identities.nameFor(String(oldId));

  readonly tickHere = (oldTick: number): number => this.runtime.world.tick + this.ticksHere(oldTick - this.from.tick);

  readonly report = (sentence: string): void => void this.sentences.push(String(sentence));

  /** The same length of time. */
  ticksHere(ticks: number): number {
    return Math.round((ticks * this.runtime.world.hz) / this.from.hz) + 0;
  }

  /** Says nothing if there are no names. */
  reportNames(start: string, names: readonly string[]): void {
    if (names.length > 0) this.report(`${start}: ${listNames(names)}.`);
  }

  /** A character may yet follow, so a reference to one is kept. Null for anything else that is not here. */
  referenceTo(oldId: string): string | null {
    const mayFollow = this.from.others[oldId]?.isCharacter ?? true;
    return this.idOf(oldId) ?? (mayFollow ? this.nameFor(oldId) : null);
  }

  /** The values that can be had here. `onLoss` is told of each that is left out or changed, and why. */
  values(
    old: Readonly<Record<string, unknown>>,
    attributes: ReadonlyMap<string, Attribute>,
    onLoss?: (name: string, why: string) => void,
  ): Record<string, AttributeValue> {
    const values: Record<string, AttributeValue> = {};
    for (const [name, was] of Object.entries(old)) {
      const attribute = attributes.get(name);
      const value = (attribute && bounded(attribute, was)) as AttributeValue;
      const fault = attribute ? valueFault(attribute, value) : 'this scenario has none of that name.';
      const isPlaced = typeof value === 'object' && value !== null && !(Array.isArray(value) && value.length === 0);
      if (fault !== undefined) onLoss?.(name, fault);
      else if (isPlaced && !this.isSameGround) onLoss?.(name, `it was a ${attribute?.type} on the old level.`);
      else if (attribute?.type === 'thing' && typeof value === 'string') {
        values[name] = this.referenceTo(value);
        if (this.idOf(value) === null) onLoss?.(name, `"${value}" is not here.`);
      } else {
        values[name] = value;
        if (value !== was) onLoss?.(name, `${was} is out of bounds here, so it is ${value}.`);
      }
    }
    return values;
  }
}
