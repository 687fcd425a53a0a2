import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import type { Position } from '../nav/search/space.ts';
import { type Arc, pointOnArc } from './bake/arcs.ts';
import { exposureTo } from './exposure.ts';
import type { InfluenceMap } from './influence.ts';
import type { Tactics } from './tactics.ts';

const ARC_BENDS = 24;

/** How far an arc is drawn to the side of its track for each unit of height. */
const ARC_LEAN = 0.4;

function pointsAround(tactics: Tactics, centres: readonly Point[]): number[] {
  const near = centres.flatMap((centre) => tactics.pointsNear(centre, tactics.settings.range));
  return [...new Set(near)].sort((a, b) => a - b);
}

/** A square, or a hex, for each point that has a role. Squares that touch along a row are joined. */
function tiles(tactics: Tactics, points: Iterable<number>, roleOf: (point: number) => string | undefined): Shape[] {
  const side = Math.max(tactics.graph.data.ground ? 1 : tactics.settings.size / 2, tactics.settings.spacing / 2);
  const hexes = tactics.graph.data.ground?.hexes;
  const shapes: Shape[] = [];
  for (const point of points) {
    const role = roleOf(point);
    if (role === undefined) continue;
    const at = tactics.position(point);
    const [x, y, last] = [at.x - side / 2, at.y - side / 2, shapes.at(-1)];
    if (hexes) shapes.push({ type: 'polygon', role, points: hexes.outline({ ...at, w: side, h: side }) });
    else if (last?.type === 'rect' && last.role === role && last.y === y && last.x + last.width === x)
      last.width += side;
    else shapes.push({ type: 'rect', role, x, y, width: side, height: side });
  }
  return shapes;
}

/** What some threats see: `exposed`, or `exposed:standing` where crouching would hide a body. */
export function exposureShapes(tactics: Tactics, threats: readonly Position[]): Shape[] {
  const isSeen = exposureTo(tactics, threats);
  return tiles(tactics, pointsAround(tactics, threats), (point) =>
    isSeen(point, 'crouched') ? 'exposed' : isSeen(point, 'standing') ? 'exposed:standing' : undefined,
  );
}

/** A bar before each obstacle that can be shot over (`cover:low`) or round (`cover:high`): all, or those against threats. */
export function coverShapes(tactics: Tactics, threats?: readonly Position[]): Shape[] {
  const isSeen = exposureTo(tactics, threats ?? []);
  const points = threats ? pointsAround(tactics, threats) : [...tactics.points.nodes.keys()];
  const half = tactics.settings.size / 2;
  return points.flatMap((point) => {
    const at = tactics.position(point);
    return (isSeen(point, 'crouched') ? [] : tactics.obstacles(point)).flatMap(
      ({ direction: way, distance, over, left, right }): Shape[] => {
        const faces = threats?.some(({ x, y }) => (x - at.x) * way.x + (y - at.y) * way.y > 0) ?? true;
        if (!faces || !(over || left || right) || (threats && !tactics.graph.data.ground?.hexes && way.x * way.y !== 0))
          return [];
        const [x, y] = [at.x + way.x * distance * 0.7, at.y + way.y * distance * 0.7];
        const ends = [-half, half].map((side) => ({ x: x - way.y * side, y: y + way.x * side }));
        return [{ type: 'line', role: over ? 'cover:low' : 'cover:high', points: ends }];
      },
    );
  });
}

/** The points at which a map is above 0 (`influence:for`) or below it (`influence:against`), larger where it is stronger. */
export function influenceShapes(tactics: Tactics, map: InfluenceMap): Shape[] {
  const widest = Math.max(1, tactics.settings.spacing) / 2;
  return [...tactics.points.nodes.keys()].flatMap((point): Shape[] => {
    const [value, { x, y }] = [map(point), tactics.position(point)];
    const role = value > 0 ? 'influence:for' : 'influence:against';
    return value === 0 ? [] : [{ type: 'circle', role, x, y, radius: widest * Math.min(1, Math.abs(value)) }];
  });
}

/** An `arc` from above, bowed to one side by its height, and its `blast`. */
export function arcShapes(arc: Arc, blast = 0): Shape[] {
  const { from, to, seconds } = arc;
  const runsDown = Math.abs(to.y - from.y) > Math.abs(to.x - from.x);
  const points = Array.from({ length: ARC_BENDS + 1 }, (_, bend) => {
    const { x, y, z } = pointOnArc(arc, (seconds * bend) / ARC_BENDS);
    const lean = ARC_LEAN * (z - from.z - ((to.z - from.z) * bend) / ARC_BENDS);
    return runsDown ? { x: x + lean, y } : { x, y: y - lean };
  });
  const line: Shape = { type: 'line', role: 'arc', points };
  return blast > 0 ? [line, { type: 'circle', role: 'blast', x: to.x, y: to.y, radius: blast }] : [line];
}
