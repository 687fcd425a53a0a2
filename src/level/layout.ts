import type { Point, Rect } from '../core/geometry.ts';
import { DiamondLayout } from './diamond-layout.ts';
import { HEX_PITCH, HexLayout, type Stagger } from './hex-layout.ts';
import type { Level, Tiling } from './level.ts';
import { boundsOf } from './outline.ts';

export type Laid = Pick<Level, 'orientation' | 'width' | 'height' | 'cellWidth' | 'cellHeight' | 'origin' | 'tiling'>;

/** How Tiled lays out a map with these settings. It rounds to whole pixels as Tiled does. */
export function tiledTiling(
  { orientation, cellWidth, cellHeight, height }: Pick<Level, 'orientation' | 'cellWidth' | 'cellHeight' | 'height'>,
  { staggerAxis = 'y', staggerIndex = 'odd' }: Partial<Tiling> = {},
  hexSide = orientation === 'hexagonal' ? (staggerAxis === 'x' ? cellWidth : cellHeight) / 2 : 0,
): Tiling {
  const stagger = { staggerAxis, staggerIndex };
  if (orientation === 'isometric') {
    const offset = { x: Math.floor((height * cellWidth) / 2) - cellWidth / 2, y: 0 };
    return { ...stagger, tile: { x: cellWidth, y: cellHeight }, step: { x: cellHeight, y: cellHeight }, offset };
  }
  const side = staggerAxis === 'x' ? { x: hexSide, y: 0 } : { x: 0, y: hexSide };
  const slope = (whole: number, flat: number): number => Math.trunc((whole - flat) / 2) || (whole - flat) / 2;
  const [across, down] = [slope(cellWidth, side.x), slope(cellHeight, side.y)];
  const tile = { x: 2 * across + side.x, y: 2 * down + side.y };
  const step = staggerAxis === 'x' ? { x: across + side.x, y: tile.y } : { x: tile.x, y: down + side.y };
  return { ...stagger, tile, step, offset: { x: 0, y: 0 } };
}

/**
 * Where a level's cells are. A cell is a column and a row of the level's `rows`. A position is in the plan: the map
 * seen from straight above, where neighbouring centres are 1 apart. Pixels are the game's, as Tiled draws them.
 */
export class LevelLayout {
  /** The far corner of the plan. The near one is 0, 0. */
  readonly extent: Point;
  /** The pixels of the plan's 0, 0, and of one unit along each of its axes. */
  readonly origin: Point;
  readonly xAxis: Point;
  readonly yAxis: Point;
  /** On a hex or staggered map. @internal */
  readonly stagger: Stagger | undefined;
  /** @internal */
  readonly hexes: HexLayout | undefined;
  /** @internal */
  readonly isIsometric: boolean;
  /** @internal */
  readonly tiling: Tiling;
  private readonly cells: HexLayout | DiamondLayout | undefined;
  private readonly level: Laid;

  /** @internal */
  constructor(level: Laid) {
    const { orientation, width, height, origin, cellWidth, cellHeight } = level;
    const square = { x: cellWidth, y: cellHeight };
    this.level = level;
    this.isIsometric = orientation === 'isometric';
    this.tiling = level.tiling ?? tiledTiling(level);
    const { staggerAxis: axis, staggerIndex, tile, step, offset } = this.tiling;
    if (orientation === 'hexagonal' || orientation === 'staggered') {
      this.stagger = { width, height, axis, parity: (Number(staggerIndex === 'odd') + origin[axis]) & 1 };
      this.hexes = orientation === 'hexagonal' ? new HexLayout(this.stagger) : undefined;
      this.cells = this.hexes ?? new DiamondLayout(this.stagger);
    }
    this.extent = this.cells?.extent ?? { x: width, y: height };
    if (orientation === 'orthogonal' || orientation === 'hexagonal') {
      const scale = this.hexes ? { ...step, [axis]: step[axis] / HEX_PITCH } : square;
      this.xAxis = { x: scale.x, y: 0 };
      this.yAxis = { x: 0, y: scale.y };
    } else {
      this.xAxis = { x: tile.x / 2, y: tile.y / 2 };
      this.yAxis = { x: -tile.x / 2, y: tile.y / 2 };
    }
    this.origin = { x: 0, y: 0 };
    if (this.stagger) {
      const first = { x: 0, y: 0 };
      const [drawn, planned] = [this.pixelsOfObject(this.objectCentreOf(first)), this.toPixels(this.centreOf(first))];
      this.origin = { x: drawn.x - planned.x, y: drawn.y - planned.y };
    } else {
      const { x, y } = this.toPixels(origin);
      this.origin = orientation === 'isometric' ? { x: x + offset.x + tile.x / 2, y: y + offset.y } : { x, y };
    }
  }

  centreOf(cell: Point): Point {
    return this.cells?.centreOf(cell) ?? { x: cell.x + 0.5, y: cell.y + 0.5 };
  }

  /** The cell that holds a position, which may be off the map. */
  cellAt(point: Point): Point {
    return this.cells?.cellAt(point) ?? { x: Math.floor(point.x), y: Math.floor(point.y) };
  }

  /** The corners of a cell, as positions. */
  cornersOf(cell: Point): Point[] {
    if (this.hexes) return this.hexes.cornersOf(cell);
    const { x, y } = this.centreOf(cell);
    return [0, 1, 3, 2].map((corner) => ({ x: x - 0.5 + (corner & 1), y: y - 0.5 + (corner >> 1) }));
  }

  toPixels({ x, y }: Point): Point {
    const { origin, xAxis, yAxis } = this;
    return { x: origin.x + x * xAxis.x + y * yAxis.x, y: origin.y + x * xAxis.y + y * yAxis.y };
  }

  fromPixels(pixels: Point): Point {
    const { origin, xAxis, yAxis } = this;
    const [x, y] = [pixels.x - origin.x, pixels.y - origin.y];
    const area = xAxis.x * yAxis.y - xAxis.y * yAxis.x;
    return { x: (x * yAxis.y - y * yAxis.x) / area, y: (y * xAxis.x - x * xAxis.y) / area };
  }

  /** The box round all the cells, in pixels. */
  get bounds(): Rect {
    const { width, height } = this.level;
    const ends = (count: number): number[] => [0, 1, count - 2, count - 1].filter((at) => at >= 0 && at < count);
    const corners = ends(height).flatMap((y) => ends(width).flatMap((x) => this.cornersOf({ x, y })));
    return boundsOf(corners.map((corner) => this.toPixels(corner)));
  }

  /** The position of a point of a loaded level's object or region. @internal */
  fromObject(point: Point): Point {
    return this.stagger ? this.fromPixels(this.pixelsOfObject(point)) : point;
  }

  /** A cell's centre, as a loaded level's objects are measured: in columns and rows. @internal */
  objectCentreOf({ x, y }: Point): Point {
    const { stagger, tiling } = this;
    if (!stagger) return { x: x + 0.5, y: y + 0.5 };
    const push = ((stagger.axis === 'x' ? x : y) & 1) === stagger.parity ? 0.5 : 0;
    return {
      x: x + tiling.tile.x / 2 / tiling.step.x + (stagger.axis === 'y' ? push : 0),
      y: y + tiling.tile.y / 2 / tiling.step.y + (stagger.axis === 'x' ? push : 0),
    };
  }

  private pixelsOfObject({ x, y }: Point): Point {
    const { step, offset } = this.tiling;
    const { origin } = this.level;
    return { x: (x + origin.x) * step.x + offset.x, y: (y + origin.y) * step.y + offset.y };
  }
}

/** Turns a level's cells into positions and pixels, and back. A level and its `planLevel` have the same layout. */
export function layoutOf(level: Level): LevelLayout {
  return new LevelLayout(level.drawn ?? level);
}
