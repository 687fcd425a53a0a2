import { norm, type Point } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import { angleBetween } from '../../../tactics/angle.ts';
import type { Character, Runtime } from '../../tasks/character.ts';

/** One who circles: the layer that it is in, from 0 outwards, and from -1 to 1 how far clockwise its place lies. */
export type Berth = [layer: number, room: number];

/** Those who circle one target at one radius. They all go one way round, and turn together. */
export interface Ring {
  /** The target's id or cell, and the radius of the first to come. */
  name: string;
  radius: number;
  /** 1 for clockwise on a screen, or -1. */
  way: number;
  /** The tick on which one last met a wall, and they turned round. */
  turnedAt: number | null;
  berths: Map<string, Berth>;
  /** Who has circled in this tick, and round where. */
  members: Character[];
  centre: Point;
}

export type SavedRing = [name: string, radius: number, way: number, turnedAt: number | null, berths: [string, Berth][]];

/** There are so many circles, one outside another. Whoever has no room in them waits further out, as the layer after the last. */
export const LAYERS = 2;
const WAITS: Berth = [LAYERS, 0];
const [EAST, TURN] = [{ x: 1, y: 0 }, 360];
/** One who is so many cells from its place does all that it can to get there. */
const FULL_PUSH = 1.5;
/** Radii that differ by less than so many cells are one ring. */
const SAME_RING = 0.4;
/** Berths are worked out again every so many seconds, or when someone comes or goes. */
const SPACING_SECONDS = 0.2;
/** After meeting a wall they bunch up for so many seconds, as part of the circle is missing. */
const WALLED_SECONDS = 6;

/** The room that a body takes up in a ring, and the distance between layers. */
export function elbowRoom({ w, h }: { w: number; h: number }): number {
  return 1.5 * Math.max(w, h) + 0.2;
}

export class Rings {
  private readonly runtime: Runtime;
  private rings = new Map<string, Ring[]>();

  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  save(): SavedRing[] {
    return [...this.rings.values()]
      .flat()
      .map(({ name, radius, way, turnedAt, berths }) => [name, radius, way, turnedAt, [...berths]]);
  }

  load(saved: SavedRing[] = []): void {
    this.rings = new Map();
    for (const [name, radius, way, turnedAt, berths] of saved)
      this.add({ name, radius, way, turnedAt, berths: new Map(berths), members: [], centre: EAST });
  }

  /** Keeps a character in a ring for this tick. The first to come draws which way they go. */
  join(character: Character, name: string, centre: Point, radius: number): Ring {
    const ring =
      this.find(name, radius) ??
      this.add({
        name,
        radius,
        way: character.random() < 0.5 ? 1 : -1,
        turnedAt: null,
        berths: new Map(),
        members: [],
        centre,
      });
    if (ring.members.push(character) === 1) Object.assign(ring, { centre, radius });
    return ring;
  }

  afterThinking(): void {
    const { tick, hz } = this.runtime.world;
    for (const [name, rings] of this.rings) {
      const left = rings.filter(({ members }) => members.length > 0);
      if (left.length === 0) this.rings.delete(name);
      else if (left.length < rings.length) this.rings.set(name, left);
      for (const ring of left) {
        if (ring.members.length !== ring.berths.size || tick % Math.ceil(SPACING_SECONDS * hz) === 0)
          space(ring, ring.turnedAt !== null && tick - ring.turnedAt < WALLED_SECONDS * hz);
        ring.members.length = 0;
      }
    }
  }

  private find(name: string, radius: number): Ring | null {
    for (const ring of this.rings.get(name) ?? []) if (Math.abs(ring.radius - radius) < SAME_RING) return ring;
    return null;
  }

  private add(ring: Ring): Ring {
    if (!this.rings.get(ring.name)?.push(ring)) this.rings.set(ring.name, [ring]);
    return ring;
  }
}

/** In clockwise order from the widest gap, with angles that only rise. */
function inLine<Member extends { angle: number }>(members: Member[]): Member[] {
  members.sort((a, b) => a.angle - b.angle);
  const gaps = members.map(
    ({ angle }, index) => angle - (index > 0 ? members[index - 1].angle : members[members.length - 1].angle - TURN),
  );
  const passed = members.splice(0, gaps.indexOf(Math.max(...gaps)));
  for (const member of passed) member.angle += TURN;
  return [...members, ...passed];
}

/** Fills the layers from the inside, and tells each how far it is from its even share of the circle. */
function space(ring: Ring, isWalled: boolean): void {
  const { centre, radius, members } = ring;
  const step = members.reduce((most, { self }) => Math.max(most, elbowRoom(self)), 0);
  const placed = members.map(({ self }) => {
    const offset = { x: self.x - centre.x, y: self.y - centre.y };
    const [layer] = ring.berths.get(self.id) ?? [];
    const away = norm(offset.x, offset.y);
    // Each keeps its layer unless another is well inside it.
    const claim = layer === undefined || layer === LAYERS ? away + step / 2 : radius + layer * step + away / 1000;
    const angle = angleBetween(EAST, offset);
    return { id: self.id, claim, angle: offset.y < 0 ? TURN - angle : angle };
  });
  placed.sort((a, b) => a.claim - b.claim);
  const berths: Ring['berths'] = new Map();
  for (let layer = 0; layer < LAYERS && placed.length > 0; layer++) {
    const capacity = Math.max(1, Math.floor((2 * Math.PI * (radius + layer * step)) / step));
    const own = inLine(placed.splice(0, capacity));
    const even = TURN / own.length;
    const spacing = isWalled ? Math.min(even, Math.max(TURN / capacity, Math.min(even / 2, 45))) : even;
    const first = own.reduce((sum, { angle }, index) => sum + angle - index * spacing, 0) / own.length;
    const cellsPerDegree = (2 * Math.PI * (radius + layer * step)) / TURN;
    own.forEach(({ id, angle }, index) => {
      const room = ((first + index * spacing - angle) * cellsPerDegree) / FULL_PUSH;
      berths.set(id, [layer, clamp(room, -1, 1)]);
    });
  }
  for (const { id } of placed) berths.set(id, WAITS);
  ring.berths = berths;
}
