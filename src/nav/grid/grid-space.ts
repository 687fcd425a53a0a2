import { distance, type Point } from '../../core/geometry.ts';
import { checkOnMap, checkPosition } from '../checks.ts';
import type { Path } from '../path-result.ts';
import { Frontier } from '../search/frontier.ts';
import type { Landmarks } from '../search/landmarks.ts';
import { type Bounds, boundsOf, outside, type Shortcut, type Space } from '../search/space.ts';
import { BodyCells } from './body-cells.ts';
import type { Cells } from './cells.ts';
import { turnsOf } from './grid-path.ts';
import { GridRegions } from './grid-regions.ts';

export type Moves = 4 | 8 | 'any';

/** A grid as one body sees it, with what has been worked out about it kept in step with its edits. */
export class GridSpace extends BodyCells implements Space {
  readonly frontier = new Frontier();
  readonly landmarkRate = 1;
  readonly moves: Moves;
  /** From a node's cell to its position: only a body that is a point stands at the centre. */
  readonly inset: number;
  version: number;
  shortcuts: Shortcut[] = [];
  /** What `prepare` measured, whether or not it still holds. */
  measured: Landmarks | undefined;

  private regions: GridRegions | undefined;
  private everLabelled = false;
  private hadLinks = false;
  private lowestCost = 1;

  constructor(cells: Cells, size: number, moves: Moves) {
    super(cells, size, moves === 4 ? 4 : 8);
    this.moves = moves;
    this.inset = moves === 'any' && size === 1 ? 0.5 : 0;
    this.version = cells.edits.count;
    this.surveyCosts();
  }

  get landmarks(): Landmarks | undefined {
    return this.measured?.hold ? this.measured : undefined;
  }

  catchUp(): void {
    const { edits, width, height, hasLinks } = this.cells;
    if (this.version === edits.count) return;
    const { size, measured } = this;
    const edited = edits.since(this.version);
    this.version = edits.count;
    if (hasLinks || this.hadLinks) this.regions = undefined;
    // A cell matters to the nodes that cover it, and to their neighbours.
    const blocks = edited?.map((cell) => {
      const [x, y] = [cell % width, (cell / width) | 0];
      return [Math.max(0, x - size), Math.max(0, y - size), Math.min(width - 1, x + 1), Math.min(height - 1, y + 1)];
    }) ?? [[0, 0, width - 1, height - 1]];
    for (const [left, top, right, bottom] of blocks) this.refresh(left, top, right, bottom);
    for (const [left, top, right, bottom] of blocks) {
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          this.regions?.update(x, y);
          if (measured === undefined) continue;
          measured.recheck(this, y * width + x);
          for (const { from } of this.cells.portalsTo.get(y * width + x) ?? []) measured.recheck(this, from);
        }
      }
    }
    this.surveyCosts();
  }

  resolve(at: Point, name: string): Point {
    checkPosition(name, at);
    checkOnMap(name, at.x, at.y, this.cells, this.moves === 'any');
    return at;
  }

  /** A point on the line between cells belongs to any of them. A larger body must fit at all the nodes round it. */
  locate({ x, y }: Point): number {
    const { blocked, cells, inset } = this;
    if (this.moves !== 'any') return blocked.isSolid(x, y) ? -1 : y * cells.width + x;
    let node = -1;
    for (const row of [Math.ceil(y - 2 * inset), Math.floor(y)]) {
      for (const column of [Math.ceil(x - 2 * inset), Math.floor(x)]) {
        if (!blocked.isSolid(column, row)) node = row * cells.width + column;
        else if (inset === 0) return -1;
      }
    }
    return node;
  }

  positionOf(node: number): Point {
    const { width } = this.cells;
    return { x: (node % width) + this.inset, y: ((node / width) | 0) + this.inset };
  }

  leastCost(node: number, bounds: Bounds): number {
    const { width } = this.cells;
    const y = (node / width) | 0;
    const dx = outside(node - y * width + this.inset, bounds.x0, bounds.x1);
    const dy = outside(y + this.inset, bounds.y0, bounds.y1);
    const saved = this.directions === 4 ? 0 : (2 - Math.SQRT2) * (dx < dy ? dx : dy);
    return (dx + dy - saved) * this.lowestCost;
  }

  /** On a grid with links an edit spoils the regions, and they wait until a search has failed for want of them. */
  reachFrom(start: number): (node: number) => boolean {
    if (!this.everLabelled) this.refreshRegions();
    return this.regions?.reachFrom(start) ?? (() => true);
  }

  refreshRegions(): boolean {
    if (this.regions?.exact) return false;
    this.regions = new GridRegions(this);
    return (this.everLabelled = true);
  }

  describe(nodes: number[], cost: number, from: Point, to?: Point): Path {
    const points = turnsOf(this.cells, nodes).map((node) => this.positionOf(node));
    // A real position joins its node's in a straight line.
    const extend = (end: Point | undefined, node: number, index: number): number => {
      const length = end === undefined ? 0 : distance(end, this.positionOf(node));
      if (end !== undefined && length > 0) points.splice(index, 0, { x: end.x, y: end.y });
      return length * this.costOf(node);
    };
    return { points, length: cost + extend(from, nodes[0], 0) + extend(to, nodes[nodes.length - 1], Infinity) };
  }

  private surveyCosts(): void {
    const { cells } = this;
    this.hadLinks = cells.hasLinks;
    this.lowestCost = cells.lowestCost;
    this.shortcuts = [...cells.portalsFrom.values()]
      .flat()
      .filter(({ from, to, cost }) => cost < this.leastCost(from, boundsOf([this.positionOf(to)])));
  }
}
