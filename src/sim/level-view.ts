import { norm, type Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import { drawnShapes } from '../level/terrain/drawn-shapes.ts';
import { layoutOf, type LevelLayout } from '../level/layout.ts';
import type { Level } from '../level/level.ts';
import { groundShapes, levelShapes } from '../level/shapes.ts';
import { type Slant, slantPoint, slantShape } from './placing.ts';

/** A level as its editor shows it, from 0, 0 at the top left, in units of about a cell. */
export interface LevelView {
  width: number;
  height: number;
  /** Whether it is isometric, staggered or hex. If not, positions and shapes are left as they are. */
  isSlanted: boolean;
  /** Its terrain, over the outline of its ground if it is slanted. */
  terrain(): Shape[];
  /** Where a position in the plan is seen. */
  place(position: Point): Point;
  shapes(shapes: readonly Shape[]): Shape[];
}

function slantOf(layout: LevelLayout): Slant & { width: number; height: number } {
  const { bounds, origin, xAxis, yAxis } = layout;
  const unit = norm(xAxis.x, xAxis.y);
  const scaled = ({ x, y }: Point): Point => ({ x: x / unit, y: y / unit });
  return {
    width: bounds.width / unit,
    height: bounds.height / unit,
    origin: scaled({ x: origin.x - bounds.x, y: origin.y - bounds.y }),
    across: scaled(xAxis),
    down: scaled(yAxis),
  };
}

/** Projects a level and its shapes as its editor shows them, for drawing isometric and hex maps. */
export function viewOf(level: Level): LevelView {
  if (level.orientation === 'orthogonal') {
    const { width, height } = level;
    return {
      width,
      height,
      isSlanted: false,
      terrain: () => drawnShapes(level),
      place: (at) => at,
      shapes: (all) => [...all],
    };
  }
  const slant = slantOf(layoutOf(level));
  const shapes = (all: readonly Shape[]): Shape[] => all.map((shape) => slantShape(shape, slant));
  return {
    width: slant.width,
    height: slant.height,
    isSlanted: true,
    terrain: () => shapes([...groundShapes(level), ...levelShapes(level)]),
    place: (position) => slantPoint(position, slant),
    shapes,
  };
}
