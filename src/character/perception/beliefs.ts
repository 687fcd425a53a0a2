import type { Point } from '../../core/geometry.ts';
import type { Thing, View } from '../../rules/thing.ts';
import type { Memory } from '../../sense/memory.ts';
import type { World } from '../world/world.ts';

/** The world as one character has it: itself as it is, other things as it remembers them, and the level. */
export class Beliefs implements View {
  readonly hz: number;
  private readonly self: Thing;
  private readonly memory: Memory;
  private readonly world: World;

  constructor(self: Thing, memory: Memory, world: World) {
    this.self = self;
    this.memory = memory;
    this.world = world;
    this.hz = world.hz;
  }

  get tick(): number {
    return this.world.tick;
  }

  get society(): View['society'] {
    return this.world.society;
  }

  thing(id: string): Thing | null {
    return id === this.self.id ? this.self : this.memory.recall(id);
  }

  nearest(kind: string): Thing | null {
    return this.memory.freshest(kind, this.self);
  }

  ofKind(kind: string): Thing[] {
    return [this.self, ...this.memory.all()].filter((thing) =>
      this.world.scenario.rules.declared.isA(thing.kind, kind),
    );
  }

  clearLine(from: Point, to: Point): boolean {
    return this.world.clearLine(from, to);
  }

  inRoom(place: Point, roomOf: Point): boolean {
    return this.world.inRoom(place, roomOf);
  }

  roomCentre(roomOf: Point): Point {
    return this.world.roomCentre(roomOf);
  }

  hasTerrain(place: Point, terrain: string): boolean {
    return this.world.hasTerrain(place, terrain);
  }
}
