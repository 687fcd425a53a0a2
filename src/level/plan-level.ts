import type { Box, Point } from '../core/geometry.ts';
import { layoutOf, type LevelLayout } from './layout.ts';
import { type FieldValue, type Level, type LevelObject, type Region, Terrain } from './level.ts';
import { checkSize } from './limits.ts';
import { boundsOf } from './outline.ts';
import { fromRuns, toRuns } from './runs.ts';

const plans = new WeakMap<Level, Level>();

/** Whether a level's cells, objects and regions are yet to be put in the plan. */
export function needsPlan({ orientation, drawn }: Level): boolean {
  return drawn === undefined && (orientation === 'hexagonal' || orientation === 'staggered');
}

/** Takes off the rounding of the way through pixels, so that a thing on a cell's centre or edge is exactly there. */
function tidy(value: number): number {
  const near = Math.round(value * 1024) / 1024;
  return Math.abs(value - near) < 1e-9 ? near : value;
}

function planPoint(layout: LevelLayout, point: Point): Point {
  const { x, y } = layout.fromObject(point);
  return { x: tidy(x), y: tidy(y) };
}

/** A box of a loaded hex or staggered level, in the plan. One as large as a tile fills one cell. */
export function planBox(layout: LevelLayout, box: Box): Box {
  const { step, tile } = layout.tiling;
  const [w, h] = [tidy((box.w * step.x) / tile.x), tidy((box.h * step.y) / tile.y)];
  return { ...planPoint(layout, box), ...(layout.hexes ? { w, h } : { w: (w + h) / 2, h: (w + h) / 2 }) };
}

function planObject(layout: LevelLayout, object: LevelObject): LevelObject {
  const planField = (value: FieldValue): FieldValue => {
    if (Array.isArray(value)) return value.map(planField);
    const { x, y } = (value ?? {}) as Partial<Point>;
    return typeof x === 'number' && typeof y === 'number' ? planPoint(layout, { x, y }) : value;
  };
  const fields = Object.create(null) as LevelObject['fields'];
  for (const [name, value] of Object.entries(object.fields)) fields[name] = planField(value);
  const points = object.points?.map((point) => planPoint(layout, point));
  return { ...object, ...planBox(layout, object), ...(points && { points }), fields };
}

function planRegion(layout: LevelLayout, { name, x, y, width, height, points }: Region): Region {
  const corners = [0, 1, 3, 2].map((corner) => ({ x: x + width * (corner & 1), y: y + height * (corner >> 1) }));
  const outline = (points ?? corners).map((point) => planPoint(layout, point));
  return { name, ...boundsOf(outline), points: outline };
}

/** The squares of a staggered map's plan. Those outside the map are solid. */
function squaresOf(level: Level, layout: LevelLayout): Pick<Level, 'width' | 'height' | 'terrain' | 'costs' | 'blank'> {
  const { x: width, y: height } = layout.extent;
  checkSize(width, height, level.file);
  const terrain = new Uint16Array(width * height).fill(Terrain.solid);
  const costs = level.costs && new Float64Array(width * height).fill(1);
  const wasBlank = fromRuns(level.blank ?? [], new Uint8Array(level.terrain.length));
  const blank = new Uint8Array(width * height);
  level.terrain.forEach((bits, cell) => {
    const { x, y } = layout.centreOf({ x: cell % level.width, y: Math.floor(cell / level.width) });
    const square = Math.floor(y) * width + Math.floor(x);
    terrain[square] = bits;
    blank[square] = wasBlank[cell];
    if (costs && level.costs) costs[square] = level.costs[cell];
  });
  return { width, height, terrain, costs, blank: level.blank && toRuns(blank) };
}

/**
 * A hex or staggered level as characters and graphs see it: its objects and regions are at their positions in the plan,
 * and a staggered map's cells are the squares of the plan. Any other level is its own plan.
 */
export function planLevel(level: Level): Level {
  if (!needsPlan(level)) return level;
  const known = plans.get(level);
  if (known) return known;
  const layout = layoutOf(level);
  const plan: Level = {
    ...level,
    ...(!layout.hexes && squaresOf(level, layout)),
    objects: level.objects.map((object) => planObject(layout, object)),
    regions: level.regions.map((region) => planRegion(layout, region)),
    drawn: level,
  };
  plans.set(level, plan);
  return plan;
}
