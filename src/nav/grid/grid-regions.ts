import type { BodyCells } from './body-cells.ts';
import { STEP_X, STEP_Y } from './cells.ts';

/** The parts of a grid inside which a body gets everywhere, so that "no way" needs no search. */
export class GridRegions {
  /** False once something has closed: a region may then have split. */
  exact = true;

  private readonly body: BodyCells;
  /** By node; 0 where the body does not fit. */
  private readonly labels: Int32Array;
  /** By label: one that it has been joined to. A region's own label leads to itself. */
  private readonly joins = [0];
  /** By region: the nodes that portals and one-way cells lead to from it. */
  private readonly exits = new Map<number, number[]>();

  /**
   * Labels a run of cells at a time. No step cuts a corner, so four neighbours join whatever eight do. A node that
   * covers a one-way cell is a region by itself.
   */
  constructor(body: BodyCells) {
    const { width, height, portalsFrom } = body.cells;
    const { joins, exits } = this;
    const labels = (this.labels = new Int32Array(body.nodeCount));
    this.body = body;
    const alone = [];
    for (let y = 0, node = 0; y < height; y++) {
      for (let x = 0, run = 0, joined = 0; x < width; x++, node++) {
        if (body.isPlain(x, y)) {
          if (run === 0) joins.push((run = joins.length));
          labels[node] = run;
          const above = y > 0 ? labels[node - width] : 0;
          if (above !== 0 && above !== joined) this.join(node, node - width);
          joined = above;
        } else {
          run = joined = 0;
          if (!body.blocked.isSolid(x, y)) alone.push(node);
        }
      }
    }
    for (const node of alone) joins.push((labels[node] = joins.length));
    const link = (from: number, to: number): void => {
      const region = this.regionOf(from);
      if (!exits.get(region)?.push(to)) exits.set(region, [to]);
    };
    for (const node of [...portalsFrom.keys(), ...alone]) {
      body.offerSteps(node, false, { add: (next) => link(node, next) });
      body.offerSteps(node, true, { add: (before) => link(before, node) });
    }
  }

  /** Follows a change at one node of a grid that has no links. */
  update(x: number, y: number): void {
    const { labels, joins } = this;
    const { blocked, cells } = this.body;
    const node = y * cells.width + x;
    if (blocked.isSolid(x, y) === (labels[node] === 0)) return;
    if (labels[node] !== 0) {
      labels[node] = 0;
      this.exact = false;
      return;
    }
    for (let direction = 0; direction < 4; direction++) {
      const beside = node + STEP_X[direction] + STEP_Y[direction] * cells.width;
      if (!blocked.isSolid(x + STEP_X[direction], y + STEP_Y[direction]) && labels[beside] !== 0) {
        labels[node] ||= labels[beside];
        this.join(node, beside);
      }
    }
    if (labels[node] === 0) joins.push((labels[node] = joins.length));
  }

  reachFrom(start: number): (node: number) => boolean {
    const home = this.regionOf(start);
    let reached: Set<number> | undefined;
    return (node) => {
      if (this.regionOf(node) === home) return true;
      if (reached === undefined) {
        for (const region of (reached = new Set([home]))) {
          for (const exit of this.exits.get(region) ?? []) reached.add(this.regionOf(exit));
        }
      }
      return reached.has(this.regionOf(node));
    };
  }

  private join(a: number, b: number): void {
    this.joins[this.regionOf(a)] = this.regionOf(b);
  }

  private regionOf(node: number): number {
    const { joins } = this;
    let label = this.labels[node];
    while (joins[label] !== label) label = joins[label] = joins[joins[label]];
    return label;
  }
}
