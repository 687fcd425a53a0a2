import { Terrain } from '../../level/level.ts';
import { separation } from '../search/space.ts';
import { requireEdgeType } from './edge-types.ts';
import { type GraphSteps, JUMP, STEP } from './graph-steps.ts';
import { GAPS, DOOR, type Ground } from './ground.ts';
import { HexGround } from './hex-ground.ts';
import type { GraphEdge, GraphPoint } from './types.ts';

/** Clear radii and widths are measured up to this many cells. */
const FURTHEST = 16;

function terrainFlags(ground: Ground, bits: number): Record<string, boolean> {
  return Object.fromEntries(ground.plan.terrainNames.filter((_, bit) => bits & (1 << bit)).map((name) => [name, true]));
}

/** Half the side of the largest square, centred on a cell, that holds no wall. */
function clearRadius(ground: Ground, x: number, y: number): number {
  for (let ring = 0; ring < FURTHEST; ring++) {
    for (let along = -ring; along <= ring; along++) {
      const walled = [-ring, ring].some(
        (side) => ground.isSolid(x + along, y + side) || ground.isSolid(x + side, y + along),
      );
      if (walled) return Math.max(0, ring - 0.5);
    }
  }
  return FURTHEST;
}

/** A cell as a point of the graph. */
export function cellPoint(ground: Ground, id: number): GraphPoint {
  const x = id % ground.width;
  const y = (id - x) / ground.width;
  const attributes = terrainFlags(ground, ground.terrain[id]);
  const radius = ground.hexes ? widestAt(ground, id) / 2 : clearRadius(ground, x, y);
  return { id, ...ground.positionOf(id, 0.5), radius, attributes };
}

/** The side of the largest body that can stand at a cell's point. */
function widestAt(ground: Ground, cell: number): number {
  if (ground instanceof HexGround) return ground.widestAt(cell, FURTHEST);
  const x = cell % ground.width;
  const y = (cell - x) / ground.width;
  const odd = Math.min(2 * clearRadius(ground, x, y), 2 * FURTHEST - 1);
  const reach = (odd + 1) / 2;
  for (let along = -reach; along < reach; along++) {
    if (odd === 0 || ground.isSolid(x + along, y - reach) || ground.isSolid(x - reach, y + along)) return odd;
  }
  return odd + 1;
}

/** The type of an edge over some terrain bits, for a body that flies only where it must. */
export function cellEdgeType(bits: number, how: number): string {
  if (how !== STEP) return how === JUMP ? 'jump' : 'vault';
  if (bits & DOOR) return 'door';
  return bits & GAPS ? 'fly' : bits & Terrain.ladder ? 'ladder' : bits & Terrain.water ? 'swim' : 'walk';
}

/** The edges between a cell and others, as a body that can do everything meets them. */
export function cellEdges(anyone: GraphSteps, ground: Ground, cell: number): GraphEdge[] {
  const edges: GraphEdge[] = [];
  anyone.offerSteps(cell, false, {
    add(next, _, how) {
      if (how >= 0) return;
      const [from, to] = cell < next ? [cell, next] : [next, cell];
      const bits = anyone.footprints[from] | anyone.footprints[to];
      const [door] = [...anyone.doorsAt(from), ...anyone.doorsAt(to)];
      const type = cellEdgeType(bits, how);
      const length = separation(anyone.positionOf(from), anyone.positionOf(to));
      edges.push({
        id: ground.edgeBetween(from, to, how !== STEP),
        from,
        to,
        type,
        width: Math.min(widestAt(ground, from), widestAt(ground, to)),
        cost: length * requireEdgeType(anyone.data.types, type).cost * ground.costUnder(to, anyone.body.span),
        oneWay: false,
        ...(door === undefined ? {} : { door }),
        via: [],
        attributes: terrainFlags(ground, bits),
      });
    },
  });
  return edges;
}
