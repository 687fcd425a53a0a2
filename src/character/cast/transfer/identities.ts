import { hash } from '../../../core/hash.ts';
import type { Runtime } from '../../tasks/character.ts';
import type { Travellers } from './format.ts';

const COUNTED = /^(.+)-([1-9]\d{0,8})$/;

/** Stands for a level as it was loaded. */
export function groundOf({ world }: Runtime): string {
  return hash([world.scenario.level.name, world.space.fingerprint]);
}

/** Casts of one scenario, level and seed start with the same things, so they count as one. */
export function castOf(runtime: Runtime): string {
  return hash([runtime.world.scenario.name, groundOf(runtime), runtime.seed]);
}

/**
 * Says who is who between another cast and this one. A name that the scenario or the game chose means the same in every
 * cast. An id that a cast counted out, as `guard-1`, means nothing in another, so such a thing is known by its origin:
 * the cast that made it, and its id there.
 */
export class Identities {
  private readonly runtime: Runtime;
  private readonly from: Travellers;
  private readonly own: string;
  private readonly byOrigin: Map<string, string>;
  private readonly arrived = new Map<string, string>();

  constructor(runtime: Runtime, from: Travellers) {
    [this.runtime, this.from, this.own] = [runtime, from, castOf(runtime)];
    this.byOrigin = new Map(Object.entries(runtime.world.origins).map(([id, origin]) => [origin, id]));
  }

  /** Chooses a traveller's id: `wanted`, or the one kept for it, or its old one, or else a new one. */
  admit(oldId: string, kind: string, wanted?: string): string {
    const { world } = this.runtime;
    const origin = this.originOf(oldId);
    const known = origin === null ? oldId : this.localOf(origin);
    const own = known ?? this.unusedId(oldId);
    const id = wanted ?? (!world.things.has(own) && this.suits(own, kind) ? own : this.nextId(kind));
    this.claim(id);
    // One who is here already stays who it is, and this one is only its double.
    if (origin !== null && id !== known && !world.things.has(known ?? '')) this.bind(id, origin);
    this.arrived.set(oldId, id);
    return id;
  }

  /** Null unless that thing is in this cast. */
  idOf(oldId: string): string | null {
    const id = this.arrived.get(oldId) ?? this.knownAs(oldId);
    return id !== undefined && this.runtime.world.things.has(id) ? id : null;
  }

  /** For one who is not here, an id that is kept until it comes. */
  nameFor(oldId: string): string {
    const known = this.arrived.get(oldId) ?? this.knownAs(oldId);
    if (known !== undefined) return known;
    const origin = this.originOf(oldId);
    // A namesake has its name.
    if (origin === null) return `${oldId} of ${this.from.cast}`;
    const id = this.unusedId(oldId);
    this.claim(id);
    this.bind(id, origin);
    return id;
  }

  private knownAs(oldId: string): string | undefined {
    const origin = this.originOf(oldId);
    if (origin !== null) return this.localOf(origin);
    const [there, here] = [this.from.others[oldId]?.kind, this.runtime.world.thing(oldId)?.kind];
    return there === undefined || here === undefined || there === here ? oldId : undefined;
  }

  /** Null for a chosen name. */
  private originOf(oldId: string): string | null {
    const { origins, counted, cast } = this.from;
    if (Object.hasOwn(origins, oldId)) return origins[oldId];
    return counted.includes(COUNTED.exec(oldId)?.[1] ?? '') ? `${cast} ${oldId}` : null;
  }

  private localOf(origin: string): string | undefined {
    const native = origin.startsWith(`${this.own} `) ? origin.slice(this.own.length + 1) : undefined;
    const isReused = native !== undefined && Object.hasOwn(this.runtime.world.origins, native);
    return this.byOrigin.get(origin) ?? (isReused ? undefined : native);
  }

  /** Expressions take the player's id, and each of the scenario's `things`, to be of its kind. */
  private suits(id: string, kind: string): boolean {
    const { rules, player } = this.runtime.world.scenario;
    return (rules.declared.things.get(id) ?? (id === player ? player : kind)) === kind;
  }

  /** The old id, unless it is or was another's here: the dead are still remembered, and have kin. */
  private unusedId(oldId: string): string {
    const { world, made } = this.runtime;
    const [, kind = oldId, number] = COUNTED.exec(oldId) ?? [];
    const isUsed = world.things.has(oldId) || Object.hasOwn(world.origins, oldId) || Number(number) <= made[kind];
    return isUsed ? this.nextId(kind) : oldId;
  }

  private nextId(kind: string): string {
    const { made, world } = this.runtime;
    let number = Math.max(Number(made[kind]) || 0, kind === world.scenario.player ? 1 : 0) + 1;
    while (world.things.has(`${kind}-${number}`) || Object.hasOwn(world.origins, `${kind}-${number}`)) number++;
    return `${kind}-${number}`;
  }

  /** Sees that the cast never counts an id out again. */
  private claim(id: string): void {
    const { runtime } = this;
    const [, kind, number] = COUNTED.exec(id) ?? [];
    const isCounted = kind !== undefined && (runtime.world.rules.kinds.has(kind) || this.from.counted.includes(kind));
    if (isCounted && !(Number(number) <= runtime.made[kind]))
      runtime.made = { ...runtime.made, [kind]: Number(number) };
  }

  private bind(id: string, origin: string): void {
    const { world } = this.runtime;
    const former = this.byOrigin.get(origin);
    world.origins = { ...world.origins, [id]: origin };
    if (former !== undefined && former !== id) Reflect.deleteProperty(world.origins, former);
    this.byOrigin.set(origin, id);
  }
}
