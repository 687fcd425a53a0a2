import type { Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { bakeGraph } from '../../nav/graph/level-graph.ts';
import { Chart, type SavedChart } from '../../sense/chart.ts';
import type { Eye, Sight } from '../../sense/sight.ts';
import { groundOf } from '../space/barriers.ts';
import type { World } from '../world/world.ts';

export interface SavedMap {
  chart: SavedChart;
  version: number;
  /** The version of the world's graph that it last caught up with. */
  caughtUp: number;
  /** The range of sight that it last looked with, if that can change. */
  range?: number;
}

/** The map of a character that was given none: a graph in which all that it has not seen is solid. */
export class ExploredMap {
  chart: Chart;
  readonly graph: Graph;
  private readonly world: World;
  private caughtUp: number;
  private range: number | undefined;

  constructor(world: World) {
    const { level, navigation } = world.scenario;
    this.world = world;
    this.chart = new Chart(level.width, level.height);
    this.graph = bakeGraph({ ...level, terrain: level.terrain.map(() => Terrain.solid) }, navigation);
    this.caughtUp = world.space.graph.version;
    this.copySeen(0);
  }

  load({ chart, version, caughtUp, range }: SavedMap): void {
    this.range = range;
    this.chart = new Chart(this.chart.width, this.chart.height, chart);
    this.caughtUp = caughtUp;
    this.copySeen(version);
  }

  /** One whose sight has grown sees more from where it stands. */
  noteRange(range: number): void {
    if (range > (this.range ?? 0)) this.chart.lookAgain();
    this.range = range;
  }

  /** Gives the cells that are new. Changes to ground that it has seen are known to it at once. */
  look(sight: Sight, eye: Eye): Point[] {
    const { world, graph } = this;
    if (this.caughtUp !== world.space.graph.version) this.copySeen(graph.version + 1);
    this.caughtUp = world.space.graph.version;
    const fresh = this.chart.look(world.space.barriers.toSight, sight, eye);
    const ground = groundOf(graph);
    for (const cell of fresh)
      graph.data.setTerrain(ground, cell.y * ground.width + cell.x, world.space.barriers.terrainAt(cell));
    return fresh;
  }

  save(): SavedMap {
    const { chart, graph, caughtUp, range } = this;
    return { chart: chart.save(), version: graph.version, caughtUp, ...(range !== undefined && { range }) };
  }

  private copySeen(version: number): void {
    const { terrain, width } = groundOf(this.world.space.graph);
    const cells: [number, number][] = [];
    terrain.forEach(
      (bits, cell) => this.chart.hasSeen(cell % width, Math.floor(cell / width)) && cells.push([cell, bits]),
    );
    this.graph.restore({ ...this.world.space.graph.changes(), cells, version });
  }
}
