import { norm, type Point } from '../../core/geometry.ts';
import { checkOnMap, checkPosition } from '../checks.ts';
import type { Path } from '../path-result.ts';
import { Frontier } from '../search/frontier.ts';
import type { Landmarks } from '../search/landmarks.ts';
import type { Regions } from '../search/regions.ts';
import { type Bounds, boundsOf, outside, type Shortcut, type Space } from '../search/space.ts';
import { fits } from '../sweep.ts';
import { BodyCells } from './body-cells.ts';
import type { Cells } from './cells.ts';
import { pullTight, turnsOf } from './grid-path.ts';
import { labelGrid, relabel } from './grid-regions.ts';

export type Moves = 4 | 8 | 'any';

/** A grid as one body sees it, with what has been worked out about it kept in step with its edits. */
export class GridSpace extends BodyCells implements Space {
  readonly frontier = new Frontier();
  readonly landmarkRate = 1;
  readonly moves: Moves;
  readonly smooth: boolean;
  readonly identity = '';
  /** From a node's cell to its position: only a body that is a point stands at the centre. */
  readonly inset: number;
  version = -1;
  shortcuts: Shortcut[] = [];
  /** What `prepare` measured, whether or not it still holds. */
  measured: Landmarks | undefined;

  private regions: Regions | undefined;
  private everLabelled = false;
  private hadLinks = false;
  private lowestCost = 1;

  constructor(cells: Cells, size: number, moves: Moves, smooth: boolean) {
    super(cells, size, moves === 4 ? 4 : 8);
    this.moves = moves;
    this.smooth = smooth;
    this.inset = moves === 'any' && size === 1 ? 0.5 : 0;
    this.version = cells.edits.count;
    this.surveyCosts();
  }

  get landmarks(): Landmarks | undefined {
    return this.measured?.hold ? this.measured : undefined;
  }

  use<T>(query: () => T): T {
    this.catchUp();
    return query();
  }

  catchUp(): void {
    const { edits, width, height, hasLinks } = this.cells;
    if (this.version === edits.count) return;
    const edited = edits.since(this.version);
    this.version = edits.count;
    if (hasLinks || this.hadLinks) this.regions = undefined;
    // A cell matters to the nodes that cover it, and to their neighbours.
    const blocks = edited?.map((cell) => {
      const x = cell % width;
      const y = (cell / width) | 0;
      return [
        Math.max(0, x - this.size),
        Math.max(0, y - this.size),
        Math.min(width - 1, x + 1),
        Math.min(height - 1, y + 1),
      ];
    }) ?? [[0, 0, width - 1, height - 1]];
    for (const [left, top, right, bottom] of blocks) this.refresh(left, top, right, bottom);
    for (const [left, top, right, bottom] of blocks) {
      for (let y = top; y <= bottom; y++) {
        for (let x = left; x <= right; x++) {
          if (this.regions !== undefined && !relabel(this.regions, this, x, y)) this.regions = undefined;
          if (this.measured === undefined) continue;
          this.measured.recheck(this, y * width + x);
          for (const { from } of this.cells.portalsTo.get(y * width + x) ?? []) this.measured.recheck(this, from);
        }
      }
    }
    this.surveyCosts();
  }

  resolve(at: Point, name: string): Point {
    checkPosition(name, at);
    checkOnMap(name, at.x, at.y, this.cells, this.moves === 'any');
    return { x: at.x, y: at.y };
  }

  /** A point on the line between cells belongs to any of them. A larger body must be clear of every wall. */
  locate({ x, y }: Point): number {
    const { blocked, cells, inset } = this;
    if (inset === 0) {
      const clear =
        this.moves === 'any' ? fits(blocked, { x: x + 0.5, y: y + 0.5, w: 1, h: 1 }) : !blocked.isSolid(x, y);
      return clear ? Math.round(y) * cells.width + Math.round(x) : -1;
    }
    for (let row = Math.floor(y); row >= y - 1; row--) {
      for (let column = Math.floor(x); column >= x - 1; column--) {
        if (!blocked.isSolid(column, row)) return row * cells.width + column;
      }
    }
    return -1;
  }

  nodesWithin(centre: Point, range: number): number[] {
    const { width, height } = this.cells;
    const centreX = centre.x - this.inset;
    const centreY = centre.y - this.inset;
    const nodes = [];
    for (let y = Math.max(0, Math.ceil(centreY - range)); y < height && y <= centreY + range; y++) {
      for (let x = Math.max(0, Math.ceil(centreX - range)); x < width && x <= centreX + range; x++) {
        if (!this.blocked.isSolid(x, y) && norm(x - centreX, y - centreY) <= range) nodes.push(y * width + x);
      }
    }
    return nodes;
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

  /** After an edit that spoils them, the regions wait until a search has failed for want of them. */
  reachFrom(start: number, exact: boolean): (node: number) => boolean {
    if (!this.everLabelled || (exact && !this.regions?.exact)) this.regions = labelGrid(this);
    this.everLabelled = true;
    return this.regions?.reachFrom(start) ?? (() => true);
  }

  describe(nodes: number[], cost: number, from: Point, to?: Point): Path {
    if (this.moves === 'any') return pullTight(this, nodes, cost, [from, to], this.inset > 0);
    return this.smooth ? pullTight(this, nodes, cost) : { points: turnsOf(this, nodes), length: cost };
  }

  private surveyCosts(): void {
    const { cells } = this;
    this.hadLinks = cells.hasLinks;
    this.lowestCost = cells.lowestCost;
    if (cells.portalsFrom.size === 0 && this.shortcuts.length === 0) return;
    this.shortcuts = [...cells.portalsFrom.values()]
      .flat()
      .filter(({ from, to, cost }) => cost < this.leastCost(from, boundsOf([this.positionOf(to)])));
  }
}
