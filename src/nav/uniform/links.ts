import { OCTANTS, SOLID, type Subgoals } from './subgoals.ts';

/** A cell and the subgoals that it is linked to. One in a straight line from it may be there twice. */
export class Links {
  x = 0;
  y = 0;
  count = 0;
  readonly found: Int32Array;
  /** By link, for a search to fill in: its cost, and the least that a whole path along it could cost. */
  readonly costs: Int32Array;
  readonly bounds: Int32Array;

  /** A cell has at most one link in each octant for each step that it could take along a diagonal. */
  constructor({ width, height }: Subgoals) {
    const most = OCTANTS * (Math.min(width, height) + 2);
    this.found = new Int32Array(most);
    this.costs = new Int32Array(most);
    this.bounds = new Int32Array(most);
  }
}

/**
 * What `linksOf` gives for every cell, worked out ahead. A cell has a linked list for each octant. Its links are much the
 * same as its neighbour's, so lists share their tails.
 */
export class LinkLists {
  private readonly subgoals: Subgoals;
  /** By cell and octant: the first node of the list, counted from that octant's entry in `firsts`, or 0 for none. */
  private heads: Uint16Array | Int32Array;
  private readonly firsts = new Int32Array(OCTANTS);
  /** Two numbers for each node: its subgoal, and the next node or 0. */
  private readonly nodes: Int32Array;

  constructor(subgoals: Subgoals) {
    this.subgoals = subgoals;
    this.heads = new Uint16Array(subgoals.kinds.length * OCTANTS);
    const nodes = [0, 0];
    for (let octant = 0; octant < OCTANTS; octant++) this.sweep(octant, nodes);
    this.nodes = new Int32Array(nodes);
  }

  /** Finds the links of an open cell. A subgoal is linked to itself. */
  link(x: number, y: number, links: Links): void {
    const { subgoals, heads, firsts, nodes } = this;
    const { found } = links;
    const cell = subgoals.cellOf(x, y);
    const own = (found[0] = subgoals.kinds[cell]) < 0 ? 0 : 1;
    let count = own;
    // Where a list ends follows no pattern, so all are read from one queue, which grows with no branch.
    for (let octant = 0; octant < OCTANTS; octant++) {
      const head = heads[cell * OCTANTS + octant];
      found[count] = firsts[octant] + head;
      count += (0 - head) >>> 31;
    }
    for (let link = own; link < count; link++) {
      const node = found[link];
      const next = (found[count] = nodes[2 * node + 1]);
      found[link] = nodes[2 * node];
      count += (0 - next) >>> 31;
    }
    links.x = x;
    links.y = y;
    links.count = count;
  }

  /**
   * Makes one octant's lists. A cell's is the subgoal that it sees straight ahead, and then the list of the next cell
   * on the diagonal, less those that lie as far ahead: they are hidden, or are reached by way of a nearer subgoal.
   */
  private sweep(octant: number, nodes: number[]): void {
    const { subgoals } = this;
    const { width, height, kinds, xs, ys } = subgoals;
    const quarter = octant >> 1;
    const step = subgoals.stepOf(quarter + (octant & 1));
    const side = subgoals.stepOf(quarter + 1 - (octant & 1));
    const [across, down] = [quarter === 0 || quarter === 3 ? 1 : -1, quarter < 2 ? 1 : -1];
    // The straight steps of a walk in this octant are these times its offset.
    const [perX, perY] = Math.abs(step) === 1 ? [across, -down] : [-across, down];
    const first = (this.firsts[octant] = nodes.length / 2 - 1);
    const latest = new Int32Array(xs.length);
    const nodeOf = (subgoal: number, next: number): number => {
      if (latest[subgoal] === 0 || nodes[2 * latest[subgoal] + 1] !== next) {
        latest[subgoal] = nodes.push(subgoal, next) / 2 - 1;
        if (latest[subgoal] - first === 0x1_0000) this.heads = new Int32Array(this.heads);
      }
      return latest[subgoal];
    };
    // By cell: the straight steps to a wall or to a subgoal that counts.
    const looks = new Int32Array(kinds.length);
    for (let y = down > 0 ? height - 1 : 0; y >= 0 && y < height; y -= down) {
      for (let x = across > 0 ? width - 1 : 0; x >= 0 && x < width; x -= across) {
        const cell = subgoals.cellOf(x, y);
        if (kinds[cell] === SOLID) continue;
        const look = (looks[cell] = subgoals.counts(kinds[cell + step], quarter) ? 1 : looks[cell + step] + 1);
        const slant = cell + step + side;
        let node = 0;
        if (kinds[cell + step] !== SOLID && kinds[cell + side] !== SOLID) {
          const head = this.heads[slant * OCTANTS + octant];
          // Two octants share each diagonal, and the first has the subgoal on it.
          if (subgoals.counts(kinds[slant], quarter)) node = octant & 1 ? 0 : nodeOf(kinds[slant], 0);
          else node = head && first + head;
        }
        while (node > 0 && (xs[nodes[2 * node]] - x) * perX + (ys[nodes[2 * node]] - y) * perY >= look)
          node = nodes[2 * node + 1];
        if (kinds[cell + look * step] >= 0) node = nodeOf(kinds[cell + look * step], node);
        if (node > 0) this.heads[cell * OCTANTS + octant] = node - first;
      }
    }
  }
}
