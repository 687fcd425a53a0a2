import { type Box, gap, type Point } from '../../../core/geometry.ts';
import { hash } from '../../../core/hash.ts';
import { cellsUnder, type Level, Terrain } from '../../../level/level.ts';
import type { Graph } from '../../../nav/graph/graph.ts';
import type { PlatformGraph } from '../../../nav/platform/platform-graph.ts';
import type { Thing } from '../../../rules/thing.ts';
import { groundOf } from '../../space/cell-barriers.ts';
import type { Character } from '../../tasks/character.ts';

/** A level as it is for one body at one moment. */
export interface Ground {
  /** The same for the same level. Empty for the level as it was loaded. */
  key: string;
  level: Level;
}

/** The terrains that a body seen from the side minds. */
const MINDED = Terrain.solid | Terrain.oneWay | Terrain.ladder | Terrain.hazard;
const MOST_KEPT = 32;

/** Keeps the values that were last asked for. */
export function remembered<Value>(kept: Map<string, Value>, key: string, make: () => Value): Value {
  const value = kept.get(key) ?? make();
  kept.delete(key);
  kept.set(key, value);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value as string);
  return value;
}

/** The forms that one level takes as it is edited and its doors shut. */
export class Grounds {
  readonly loaded: Ground;
  private readonly kept = new Map<string, Ground>();
  private readonly latest = new WeakMap<Graph, { revision: number; ground: Ground }>();

  constructor(level: Level) {
    this.loaded = { key: '', level };
  }

  /** With the edits that a cast's graph holds. */
  edited(graph: Graph): Ground {
    const { changed, terrain } = groundOf(graph);
    if (changed.size === 0) return this.loaded;
    const known = this.latest.get(graph);
    if (known?.revision === graph.revision) return known.ground;
    const { level } = this.loaded;
    const cells = [...changed].filter((cell) => (terrain[cell] ^ level.terrain[cell]) & MINDED).sort((a, b) => a - b);
    const key = hash(cells.map((cell) => [cell, terrain[cell] & MINDED]));
    const make = (): Ground => ({ key, level: { ...level, terrain: terrain.slice() } });
    const ground = cells.length === 0 ? this.loaded : remembered(this.kept, key, make);
    this.latest.set(graph, { revision: graph.revision, ground });
    return ground;
  }

  /** With walls in place of some doors. */
  walled(ground: Ground, doors: readonly Box[]): Ground {
    if (doors.length === 0) return ground;
    const { width, height, terrain, shaped } = ground.level;
    const under = doors.flatMap(cellsUnder).filter(({ x, y }) => x >= 0 && y >= 0 && x < width && y < height);
    const cells = under.map(({ x, y }) => y * width + x).sort((a, b) => a - b);
    const key = `${ground.key} ${cells.join()}`;
    return remembered(this.kept, key, () => {
      const walled = terrain.slice();
      for (const cell of cells) walled[cell] |= Terrain.solid;
      const solid = shaped?.solid.filter((cell) => !cells.includes(cell)) ?? [];
      return { key: hash(key), level: { ...ground.level, terrain: walled, shaped: shaped && { ...shaped, solid } } };
    });
  }
}

/** The shut doors that a character cannot open. */
export function doorsBarring({ self, runtime }: Character): Thing[] {
  const { shut } = runtime.world.space.barriers;
  if (shut.size === 0) return [];
  return [...shut.keys()].filter((door) => door !== self && !runtime.ground.movers.surroundings.mayPass(self, door));
}

/** Of some doors, the first on the way that there would be without them. */
export function doorOnWay(open: PlatformGraph, doors: readonly Thing[], body: Box, goal: Point): Thing | undefined {
  const route = open.find(body, goal);
  if (route.status !== 'found') return undefined;
  const legs = route.points.map(({ x, y }, index): Box => {
    const last = route.points[index - 1] ?? body;
    return {
      x: (x + last.x) / 2,
      y: (y + last.y) / 2,
      w: Math.abs(x - last.x) + body.w,
      h: Math.abs(y - last.y) + body.h,
    };
  });
  return legs.flatMap((leg) => doors.filter((door) => gap(leg, door) < 0)).at(0);
}
