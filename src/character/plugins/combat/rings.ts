import { distance, type Point } from '../../../core/geometry.ts';
import { clamp } from '../../../core/maths.ts';
import { angleBetween } from '../../../tactics/choose/measures.ts';
import type { Character, Runtime } from '../../tasks/character.ts';

/** One who circles: the layer that it is in, from 0 outwards, and from -1 to 1 how far clockwise its place lies. */
export type Berth = [layer: number, room: number];

/** Those who circle one target at one radius. They all go one way round, and turn together. */
export interface Ring {
  /** 1 for clockwise on a screen, or -1. */
  way: number;
  /** The tick on which one last met a wall, and they turned round. */
  turnedAt: number | null;
  berths: Record<string, Berth>;
  count: number;
}

interface Gathering {
  centre: Point;
  radius: number;
  members: Character[];
}

const [EAST, TURN] = [{ x: 1, y: 0 }, 360];
/** One who is so many cells from its place does all that it can to get there. */
const FULL_PUSH = 1.5;
/** Berths are worked out again every so many seconds, or when someone comes or goes. */
const SPACING_SECONDS = 0.1;
/** After meeting a wall they bunch up for so many seconds, as part of the circle is missing. */
const WALLED_SECONDS = 6;

/** The room that a body takes up in a ring, and the distance between layers. */
export function elbowRoom({ w, h }: { w: number; h: number }): number {
  return 1.5 * Math.max(w, h) + 0.2;
}

export class Rings {
  private readonly runtime: Runtime;
  private rings = new Map<string, Ring>();
  /** Who has circled in this tick. */
  private readonly gatherings = new Map<string, Gathering>();

  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  save(): [string, Ring][] {
    return [...this.rings];
  }

  load(saved?: [string, Ring][]): void {
    this.rings = new Map(saved);
    this.gatherings.clear();
  }

  /** Keeps a character in a ring for this tick. The first to come draws which way they go. */
  join(character: Character, name: string, centre: Point, radius: number): Ring {
    let ring = this.rings.get(name);
    if (!ring)
      this.rings.set(name, (ring = { way: character.random() < 0.5 ? 1 : -1, turnedAt: null, berths: {}, count: 0 }));
    if (!this.gatherings.get(name)?.members.push(character))
      this.gatherings.set(name, { centre: { x: centre.x, y: centre.y }, radius, members: [character] });
    return ring;
  }

  afterThinking(): void {
    const { tick, hz } = this.runtime.world;
    for (const [name, ring] of this.rings) {
      const gathering = this.gatherings.get(name);
      if (!gathering) this.rings.delete(name);
      else if (gathering.members.length !== ring.count || tick % Math.ceil(SPACING_SECONDS * hz) === 0)
        space(ring, gathering, ring.turnedAt !== null && tick - ring.turnedAt < WALLED_SECONDS * hz);
    }
    if (this.gatherings.size > 0) this.gatherings.clear();
  }
}

export function berthOf({ berths }: Ring, id: string): Berth | undefined {
  return berths[`at ${id}`];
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
function space(ring: Ring, { centre, radius, members }: Gathering, isWalled: boolean): void {
  const step = members.reduce((most, { self }) => Math.max(most, elbowRoom(self)), 0);
  const placed = members.map(({ self }) => {
    const offset = { x: self.x - centre.x, y: self.y - centre.y };
    const [layer] = berthOf(ring, self.id) ?? [];
    const away = distance(self, centre);
    // Each keeps its layer unless another is well inside it.
    const claim = layer === undefined ? away + step / 2 : radius + layer * step + away / 1000;
    const angle = angleBetween(EAST, offset);
    return { id: self.id, claim, angle: offset.y < 0 ? TURN - angle : angle };
  });
  placed.sort((a, b) => a.claim - b.claim);
  const berths: Ring['berths'] = {};
  for (let layer = 0; placed.length > 0; layer++) {
    const capacity = Math.max(1, Math.floor((2 * Math.PI * (radius + layer * step)) / step));
    const own = inLine(placed.splice(0, capacity));
    const even = TURN / own.length;
    const spacing = isWalled && layer === 0 ? Math.min(even, Math.max(TURN / capacity, Math.min(even / 2, 45))) : even;
    const first = own.reduce((sum, { angle }, index) => sum + angle - index * spacing, 0) / own.length;
    const cellsPerDegree = (2 * Math.PI * (radius + layer * step)) / TURN;
    own.forEach(({ id, angle }, index) => {
      berths[`at ${id}`] = [layer, clamp(((first + index * spacing - angle) * cellsPerDegree) / FULL_PUSH, -1, 1)];
    });
  }
  Object.assign(ring, { berths, count: members.length });
}
