import { Terrain } from '../../level/level.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import type { GraphEdge } from '../../nav/graph/types.ts';
import type { SavedChart } from '../../sense/seen-cells.ts';
import type { Eye, Sight } from '../../sense/sight.ts';
import { SpaceChart } from '../space/chart.ts';
import type { World } from '../world/world.ts';

export interface SavedMap {
  chart: SavedChart;
  version: number;
  /** The version of the world's graph that it last caught up with. */
  caughtUp: number;
  /** The range of sight that it last looked with, if that can change. */
  range?: number;
}

/** The map of a character that was given none: a graph in which all that it has not seen is solid or, among floor points, shut off. */
export class ExploredMap {
  chart: SpaceChart;
  readonly graph: Graph;
  private readonly world: World;
  private caughtUp: number;
  private range: number | undefined;

  constructor(world: World) {
    const { scenario, layout, space } = world;
    this.world = world;
    this.chart = new SpaceChart(space);
    this.graph = layout.bake(
      scenario,
      scenario.level.terrain.map(() => Terrain.solid),
    );
    this.caughtUp = world.space.graph.version;
    this.copySeen(0);
  }

  load({ chart, version, caughtUp, range }: SavedMap): void {
    this.range = range;
    this.chart = new SpaceChart(this.world.space, chart);
    this.caughtUp = caughtUp;
    this.copySeen(version);
  }

  /** One whose sight has grown sees more from where it stands. */
  noteRange(range: number): void {
    if (range > (this.range ?? 0)) this.chart.lookAgain();
    this.range = range;
  }

  /** Gives the cells that are new. Changes to ground that it has seen are known to it at once. */
  look(sight: Sight, eye: Eye): readonly number[] {
    const { world, graph } = this;
    if (this.caughtUp !== world.space.graph.version) this.copySeen(graph.version + 1);
    this.caughtUp = world.space.graph.version;
    const fresh = this.chart.look(sight, eye);
    const { ground } = graph.data;
    for (const cell of fresh) {
      if (ground) graph.data.setTerrain(ground, cell, world.space.cells.terrainOf(cell));
      else for (const edge of graph.edgesAt(cell)) if (this.isKnownOpen(edge)) graph.openEdge(edge.id);
    }
    return fresh;
  }

  save(): SavedMap {
    const { chart, graph, caughtUp, range } = this;
    return { chart: chart.save(), version: graph.version, caughtUp, ...(range !== undefined && { range }) };
  }

  private copySeen(version: number): void {
    const { chart, graph } = this;
    const { cells: all, graph: truth } = this.world.space;
    const changes = { ...truth.changes(), version };
    if (!graph.data.ground) {
      const closedEdges = graph.data.edges.filter((edge) => !this.isKnownOpen(edge)).map(({ id }) => id);
      return graph.restore({ ...changes, closedEdges });
    }
    const cells: [number, number][] = [];
    for (let cell = 0; cell < all.count; cell++) if (chart.hasSeen(cell)) cells.push([cell, all.terrainOf(cell)]);
    graph.restore({ ...changes, cells });
  }

  private isKnownOpen({ id, from, to }: GraphEdge): boolean {
    const { cells, graph } = this.world.space;
    return [from, to].every((end) => end >= cells.count || this.chart.hasSeen(end)) && !graph.data.closed.has(id);
  }
}
