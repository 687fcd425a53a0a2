import { checkAmount, checkPosition, misuse } from '../checks.ts';
import { GeometryProbe, type Spot } from './geometry-probe.ts';
import { createGraph, type Graph, type GraphOptions } from './graph.ts';
import type { Geometry, GraphPoint } from './types.ts';

/** All lengths are in the game's own units, and the defaults suit metres. */
export interface GeometryGraphOptions extends GraphOptions {
  /** The lowest and highest corners of the space to cover. */
  min: Spot;
  max: Spot;
  /** The distance between points: about half the narrowest passage. 0.5 unless given. */
  spacing?: number;
  /** The headroom that a body needs. 1.8 unless given. */
  height?: number;
  /** The most that a walk may rise from one point to the next. 0.4 unless given. */
  step?: number;
  /** The largest body that the graph must serve. 2 unless given. */
  size?: number;
  /** The deepest drop, the widest gap to jump and the highest wall to vault. None unless given. */
  drop?: number;
  jump?: number;
  vault?: number;
}

const MOST_COLUMNS = 1 << 20;

type Settings = Required<Omit<GeometryGraphOptions, 'edgeTypes'>>;

/** A graph of every floor that rays find, with walks, drops, jumps and vaults. Add ladders and doors by hand. */
export function bakeGeometry(geometry: Geometry, options: GeometryGraphOptions): Graph {
  if (typeof geometry?.raycast !== 'function') throw misuse('geometry', 'an object with a raycast function', geometry);
  const { min, max, spacing = 0.5, height = 1.8, step = 0.4, size = 2, drop = 0, jump = 0, vault = 0 } = options;
  for (const [name, value] of Object.entries({ spacing, height, step, size, drop, jump, vault }))
    checkAmount(name, value);
  for (const [name, value] of Object.entries({ spacing, size })) if (value === 0) throw misuse(name, 'more than 0', 0);
  for (const [name, value] of Object.entries({ step, vault }))
    if (value >= height) throw misuse(name, 'less than height', value);
  checkPosition('min', min);
  checkPosition('max', max);
  for (const axis of ['x', 'y', 'z'] as const)
    if (!(max[axis] >= min[axis])) throw misuse(`max.${axis}`, `at least min.${axis}`, max[axis]);
  const graph = createGraph(options);
  new GeometryBake(graph, new GeometryProbe(geometry, height, step), {
    min,
    max,
    spacing,
    height,
    step,
    size,
    drop,
    jump,
    vault,
  }).run();
  graph.data.geometry = geometry;
  graph.data.reach = size / 2 + 2 * spacing;
  graph.data.eyeLevel = step + height / 1000;
  graph.data.version = 0;
  return graph;
}

class GeometryBake {
  private readonly graph: Graph;
  private readonly probe: GeometryProbe;
  private readonly settings: Settings;
  private readonly across: number;
  private readonly down: number;
  /** The points of each column, row by row. */
  private readonly columns: GraphPoint[][] = [];

  constructor(graph: Graph, probe: GeometryProbe, settings: Settings) {
    const { min, max, spacing } = settings;
    this.graph = graph;
    this.probe = probe;
    this.settings = settings;
    this.across = Math.ceil((max.x - min.x) / spacing);
    this.down = Math.ceil((max.y - min.y) / spacing);
    if (this.across * this.down > MOST_COLUMNS)
      throw misuse('spacing', `wide enough for at most ${MOST_COLUMNS} columns of points`, spacing);
  }

  run(): void {
    const { graph, probe, across, down, columns } = this;
    const { min, max, spacing, size } = this.settings;
    for (let index = 0; index < across * down; index++) {
      const x = min.x + ((index % across) + 0.5) * spacing;
      const y = min.y + (Math.floor(index / across) + 0.5) * spacing;
      const spots = probe
        .floors(x, y, max.z, min.z)
        .map((z) => ({ x, y, z, radius: probe.clearRadius({ x, y, z }, size / 2) }));
      columns.push(spots.filter(({ radius }) => radius > 0).map((spot) => graph.point(graph.addPoint(spot))));
    }
    columns.forEach((points, index) => {
      for (const point of points) {
        const line = (dx: number, dy: number) => (steps: number) =>
          this.columnAt((index % across) + dx * steps, Math.floor(index / across) + dy * steps);
        for (const [dx, dy] of [
          [1, 0],
          [0, 1],
          [1, 1],
          [-1, 1],
        ])
          this.addWalks(point, line(dx, dy)(1), dx !== 0 && dy !== 0);
        for (const [dx, dy] of [
          [1, 0],
          [0, 1],
          [-1, 0],
          [0, -1],
        ])
          this.addLeaps(point, line(dx, dy), dx + dy > 0);
      }
    });
  }

  private columnAt(x: number, y: number): GraphPoint[] {
    return x < 0 || y < 0 || x >= this.across || y >= this.down ? [] : this.columns[y * this.across + x];
  }

  private addWalks(from: GraphPoint, column: readonly GraphPoint[], diagonal: boolean): void {
    const { graph, probe } = this;
    for (const to of column) {
      const middle = { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2, z: (from.z + to.z) / 2 };
      if (!this.isLevel(from, to) || !probe.isSupported(middle) || !probe.isClear(from, to)) continue;
      // A diagonal must not hang over the corner of a pit.
      if (
        diagonal &&
        ![
          { ...middle, x: from.x, y: to.y },
          { ...middle, x: to.x, y: from.y },
        ].every((side) => probe.isSupported(side))
      )
        continue;
      graph.addEdge(from.id, to.id, { width: 2 * probe.clearRadius(middle, Math.min(from.radius, to.radius)) });
    }
  }

  /** Looks along a line of columns for a drop and, on `both` ways' behalf, for a jump or a vault. */
  private addLeaps(from: GraphPoint, columnAt: (steps: number) => readonly GraphPoint[], both: boolean): void {
    const { graph, probe } = this;
    const { spacing, step, size, drop, jump, vault } = this.settings;
    const bodySteps = Math.ceil(size / 2 / spacing) + 1;
    const atBrink = !columnAt(1).some((to) => this.isLevel(from, to));
    const level = (steps: number): GraphPoint | undefined => columnAt(steps).find((to) => this.isLevel(from, to));

    // A larger body must land further from the foot of the ledge.
    for (let steps = 1, widest = 0; atBrink && steps <= bodySteps && widest < from.radius; steps++) {
      const to = columnAt(steps).find(({ z }) => z < from.z - step);
      if (to === undefined || from.z - to.z > drop || to.radius <= widest || level(steps) !== undefined) continue;
      const brink = { x: to.x, y: to.y, z: from.z };
      if (!probe.isClear(from, brink) || !probe.isOpenAbove(to, from.z)) break;
      widest = to.radius;
      graph.addEdge(from.id, to.id, { type: 'drop', via: [brink] });
    }
    for (let steps = 2; both && atBrink && (steps - 1) * spacing <= jump; steps++) {
      const to = level(steps);
      if (to === undefined) continue;
      if (probe.isClear(from, to)) graph.addEdge(from.id, to.id, { type: 'jump' });
      break;
    }
    for (let steps = 1; both && vault > step && steps <= 2 * bodySteps; steps++) {
      const to = level(steps);
      if (to === undefined || to.radius < Math.min(from.radius, size / 2 - spacing) || probe.isClear(from, to))
        continue;
      if (probe.isClear(from, to, vault)) graph.addEdge(from.id, to.id, { type: 'vault' });
      break;
    }
  }

  private isLevel(a: Spot, b: Spot): boolean {
    return Math.abs(a.z - b.z) <= this.settings.step;
  }
}
