import type { Point } from '../../core/geometry.ts';
import type { AttributeValue, Thing, View } from '../../rules/thing.ts';
import { Memory } from '../../sense/memory.ts';
import type { Row } from '../world/row.ts';
import type { World } from '../world/world.ts';
import { ExploredMap } from './explored-map.ts';

const NO_MEMORY = new Memory();

/**
 * The world as one character has it: itself as it is, other things as it remembers them, and the level. Perception
 * wakes a brain when the memory changes. Asking about anything else keeps it awake.
 */
export class Beliefs implements View {
  readonly self: Row;
  /** Only to be read. To change it, use `ownMemory`. */
  memory = NO_MEMORY;
  /** Null when it was given the map. */
  readonly map: ExploredMap | null;
  private readonly world: World;

  constructor(self: Row, world: World) {
    this.self = self;

    this.map = world.archetypeOf(self).traits?.hasMap ? null : new ExploredMap(world);
    this.world = world;
  }

  /** Most never see anything, so each gets a memory of its own only when it must. */
  get ownMemory(): Memory {
    if (this.memory === NO_MEMORY) this.memory = new Memory([], this.world.rules.declared.isA);
    return this.memory;
  }

  get hz(): number {
    return this.world.hz;
  }

  get grid(): View['grid'] {
    return this.world.grid;
  }

  get tick(): number {
    return this.truth.tick;
  }

  /** @internal */
  get runtime(): View['runtime'] {
    return this.truth.runtime;
  }

  get society(): View['society'] {
    return this.truth.society;
  }

  /** Everyone knows these. A brain that asks is woken when the answer changes. */
  worldValue(name: string): AttributeValue {
    return this.world.attributes?.readBy(this.self.index, name) ?? null;
  }

  /** @internal */
  readsDrift(thing: Thing): void {
    if (thing === this.self) this.world.table.isRestless = true;
  }

  thing(id: string): Thing | null {
    return id === this.self.id ? this.self : this.memory.recall(id);
  }

  nearest(kind: string): Thing | null {
    return this.memory.freshest(kind, this.self);
  }

  ofKind(kind: string): Thing[] {
    const { isA } = this.world.scenario.rules.declared;
    return [this.self, ...this.memory.all()].filter((thing) => isA(thing.kind, kind));
  }

  clearLine(from: Point, to: Point): boolean {
    return this.truth.clearLine(from, to);
  }

  inRoom(place: Point, roomOf: Point): boolean {
    return this.truth.inRoom(place, roomOf);
  }

  roomCentre(roomOf: Point): Point {
    return this.truth.roomCentre(roomOf);
  }

  hasTerrain(place: Point, terrain: string): boolean {
    return this.truth.hasTerrain(place, terrain);
  }

  private get truth(): World {
    this.world.table.isRestless = true;
    return this.world;
  }
}
