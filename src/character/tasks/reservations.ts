import { distance, type Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Thing } from '../../rules/thing.ts';
import type { ActionEvent, UseIntent } from '../world/intents.ts';
import type { Overlay } from '../world/overlays.ts';
import type { Row } from '../world/row.ts';
import type { Character, Runtime, System } from './character.ts';
import {
  type Claim,
  type ClaimRequest,
  HOST_USE,
  obstacleTo,
  placeBy,
  sayClaim,
  sayNames,
  type Seating,
  takesSlot,
} from './claims.ts';

export const RESERVATIONS = 'gumption.reservations';

const FOR_ONE: Seating = { capacity: 1, slots: [], queue: null };

const NONE: readonly Claim[] = [];

/** A cast's reservations. */
export function claimsOf({ systems }: Runtime): Reservations {
  return systems.get(RESERVATIONS) as Reservations;
}

/** Who holds what, for brains, plans, jobs and the host. It goes by the truth, and binds only those who ask it. */
export class Reservations implements System {
  private readonly runtime: Runtime;
  private readonly seatings: ReadonlyMap<string, Seating>;
  /** Each in the order in which they were made, which is also the order of a queue. */
  private readonly byThing = new Map<string, Claim[]>();
  private readonly byHolder = new Map<string, Claim[]>();
  private hasDoubts = false;

  constructor(runtime: Runtime, seatings: ReadonlyMap<string, Seating> = new Map()) {
    this.runtime = runtime;
    this.seatings = seatings;
  }

  save(): Claim[] | undefined {
    return this.byThing.size > 0 ? [...this.byThing.keys()].sort().flatMap((id) => this.on(id)) : undefined;
  }

  load(saved: Claim[] = []): void {
    for (const table of [this.byThing, this.byHolder]) table.clear();
    for (const claim of saved) this.file(claim);
    this.hasDoubts = saved.some(({ lapsesAt }) => lapsesAt !== undefined);
  }

  /** The node that made a claim may be gone from its brain. One that is not asked after soon lapses. */
  patched(): void {
    const { world, characters } = this.runtime;
    for (const claim of this.save() ?? NONE) {
      if (claim.use !== HOST_USE) claim.lapsesAt = world.tick + 1 + (characters.get(claim.by)?.kind.thinkEvery ?? 0);
    }
    this.hasDoubts = true;
  }

  seatingOf({ kind }: Pick<Thing, 'kind'>): Seating {
    return this.seatings.get(kind) ?? FOR_ONE;
  }

  /** The claims on a thing, and its queue. */
  on(thing: string): readonly Claim[] {
    return this.byThing.get(thing) ?? NONE;
  }

  of(holder: string): readonly Claim[] {
    return this.byHolder.get(holder) ?? NONE;
  }

  /** What someone holds or queues for on account of one use. To ask is to go on wanting it. */
  find(by: string, use: string, thing?: string): Claim | undefined {
    for (const claim of this.of(by)) {
      if (claim.use !== use || (thing !== undefined && claim.thing !== thing)) continue;
      if (claim.lapsesAt !== undefined) delete claim.lapsesAt;
      return claim;
    }
    return undefined;
  }

  hasRoom(request: ClaimRequest): boolean {
    const thing = this.runtime.world.thing(request.thing);
    return thing !== null && this.obstacle(thing, request) === null;
  }

  /** Why a claim would be refused, as a phrase that names who has the thing. */
  whyNot(request: ClaimRequest): string | undefined {
    const thing = this.runtime.world.thing(request.thing);
    const obstacle = thing && this.obstacle(thing, request);
    if (!obstacle) return thing ? undefined : `${request.thing} is gone`;
    const { lack, holders } = obstacle;
    if (!lack) return `${request.thing} is taken by ${sayNames(holders)}`;
    return `${request.thing} ${lack}${holders.length > 0 ? ` that ${sayNames(holders)} did not claim` : ''}`;
  }

  /** Those whose claims stand in the way of one. */
  whoHas(request: ClaimRequest): string[] {
    const thing = this.runtime.world.thing(request.thing);
    return (thing && this.obstacle(thing, request)?.holders) ?? [];
  }

  /** How much of a thing's stock others mean to take. */
  claimedStock(thing: string, item: string, by: string): number {
    return this.on(thing).reduce((sum, one) => sum + (one.by === by || one.waits ? 0 : (one.take?.[item] ?? 0)), 0);
  }

  /** Null if there is no room. It takes the place of one that the same use has on the thing, or of its place in the queue. */
  claim(request: ClaimRequest): Claim | null {
    const thing = this.runtime.world.thing(request.thing);
    if (!thing || this.obstacle(thing, request) !== null) return null;
    const slot = takesSlot(request) ? this.slotFor(thing, request.by) : undefined;
    const old = this.find(request.by, request.use, request.thing);
    if (old) this.end(old);
    return this.file({ ...request, ...(slot !== undefined && { slot }) });
  }

  /** Joins the back of a thing's queue. Those who come later are refused what it waits for. */
  queue(request: ClaimRequest): Claim {
    return this.file({ ...request, waits: true });
  }

  /** How many are before one who waits. */
  placeInQueue(claim: Claim): number {
    return this.on(claim.thing)
      .filter(({ waits }) => waits)
      .indexOf(claim);
  }

  /** Ends all that someone has for a use, but what is on the things to `keep`. */
  release(by: string, use: string, keep?: readonly string[]): void {
    for (const claim of this.of(by)) if (claim.use === use && !keep?.includes(claim.thing)) this.end(claim);
  }

  end(claim: Claim): void {
    const { thing, by } = claim;
    for (const [table, key] of [[this.byThing, thing] as const, [this.byHolder, by] as const]) {
      const rest = table.get(key)?.filter((one) => one !== claim) ?? [];
      if (rest.length > 0) table.set(key, rest);
      else table.delete(key);
    }
    for (const one of [claim, ...this.on(thing)])
      if (one === claim || one.waits) this.runtime.characters.get(one.by)?.wake();
  }

  /** Where someone stands to use a thing, if it holds a slot there and the kind says. */
  standingPlace(by: string, thing: Thing): Point | null {
    const places = this.seatings.get(thing.kind)?.slots;
    if (!places?.length) return null;
    for (const { thing: id, slot } of this.of(by))
      if (id === thing.id && slot !== undefined && slot < places.length) return placeBy(thing, places[slot]);
    return null;
  }

  /** Where the one stands who has so many before it in a thing's queue. Null if the kind does not say. */
  queuePlace(thing: Thing, ahead: number): Point | null {
    const { slots, queue } = this.seatingOf(thing);
    const [front = { x: 0, y: 0 }] = slots;
    return queue && placeBy(thing, { x: front.x + queue.x * (ahead + 1), y: front.y + queue.y * (ahead + 1) });
  }

  removed({ id }: Thing): void {
    for (const claim of [...this.on(id), ...this.of(id)]) this.end(claim);
  }

  asking(_: Character, { target }: UseIntent): void {
    if (target !== undefined) this.settle(target, null);
  }

  acted({ by, target, ok }: ActionEvent): void {
    if (ok && target !== undefined) this.settle(target, by);
  }

  afterThinking(): void {
    if (!this.hasDoubts) return;
    const doubted = (this.save() ?? NONE).filter(({ lapsesAt }) => lapsesAt !== undefined);
    for (const claim of doubted) if ((claim.lapsesAt as number) <= this.runtime.world.tick) this.end(claim);
    this.hasDoubts = doubted.length > 0;
  }

  why({ self }: Character): string[] {
    const said = this.of(self.id).flatMap((claim) => {
      if (!claim.waits) return claim.isImplied ? [] : `it has claimed ${sayClaim(claim)}`;
      return `it is number ${this.placeInQueue(claim) + 1} in the queue, as ${this.whyNot(claim) ?? 'it has just come free'}`;
    });
    return said.sort();
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('paths')) return [];
    const { world } = this.runtime;
    return (this.save() ?? NONE).flatMap(({ thing: id, by: owner, waits, isImplied }): Shape[] => {
      const [thing, holder] = [world.thing(id), world.thing(owner)];
      if (!thing || isImplied) return [];
      const { x, y } = this.standingPlace(owner, thing) ?? thing;
      const role = waits ? 'queue' : 'claim';
      const ring: Shape = { type: 'circle', role, ...(holder && { owner }), x, y, radius: 0.55 };
      if (!holder) return [ring];
      return [ring, { type: 'line', role, owner, points: [holder, { x, y }].map((end) => ({ x: end.x, y: end.y })) }];
    });
  }

  private obstacle(thing: Row, request: ClaimRequest): ReturnType<typeof obstacleTo> {
    const claims = this.on(thing.id);
    if (claims.length === 0 && takesSlot(request)) return null;
    return obstacleTo(request, thing, claims, this.seatingOf(thing).capacity, this.runtime.world.rules);
  }

  /** The one that it has already, or else the nearest that is free. One that is walled up comes last. */
  private slotFor(thing: Row, by: string): number {
    const { world } = this.runtime;
    const held = this.on(thing.id).filter(({ slot }) => slot !== undefined);
    const own = held.find((one) => one.by === by);
    if (own) return own.slot as number;
    const { slots } = this.seatingOf(thing);
    const user = world.thing(by);
    // A wall has a near side and a far one.
    const walker = world.kindOf(thing).blocks ? this.runtime.characters.get(by) : undefined;
    const isFree = (slot: number): boolean => !held.some((one) => one.slot === slot);
    let [best, least] = [-1, Infinity];
    for (let slot = 0; user && slot < slots.length; slot++) {
      if (!isFree(slot)) continue;
      const place = placeBy(thing, slots[slot]);
      const fits = world.space.isClear({ ...place, w: user.w, h: user.h }, place, world.archetypeOf(user).travel.mask);
      const isOpen = fits && (!walker || walker.locomotion.canReach(user, place));
      const cost = distance(user, place) + (isOpen ? 0 : 1e9);
      if (cost < least) [best, least] = [slot, cost];
    }
    if (best < 0) for (best = 0; !isFree(best);) best++;
    return best;
  }

  /** Stock that its claimant has taken or put is claimed no longer. */
  private settle(id: string, actor: string | null): void {
    const thing = this.runtime.world.thing(id);
    for (const claim of this.on(id)) {
      if (!thing || takesSlot(claim)) continue;
      const before = claim.levels;
      claim.levels = {};
      for (const [amounts, sign] of [[claim.take, -1] as const, [claim.put, 1] as const]) {
        for (const item in amounts) {
          const level = (claim.levels[item] = Number(thing.values[item] ?? 0));
          const moved = before && claim.by === actor ? sign * (level - before[item]) : 0;
          if (moved > 0) amounts[item] = Math.max(0, amounts[item] - moved);
        }
      }
    }
  }

  private file(claim: Claim): Claim {
    this.byThing.set(claim.thing, [...this.on(claim.thing), claim]);
    this.byHolder.set(claim.by, [...this.of(claim.by), claim]);
    this.runtime.characters.get(claim.by)?.wake();
    return claim;
  }
}
