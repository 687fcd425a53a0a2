import type { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { GraphSteps, plainPermit } from './graph-steps.ts';

interface Crossing {
  to: number;
  doors: readonly string[];
}

/**
 * The parts of a graph inside which one kind of body gets everywhere, so that "no way" needs no search. They end at
 * doorways and one-way edges, so locks and keys change nothing here. Whatever opens joins them at once; whatever
 * closes leaves them too large, until they are made anew.
 */
export class GraphRegions {
  private readonly network: GraphSteps;
  /** A forest in which each region is a tree. */
  private readonly parents: Int32Array;
  private readonly closings: number;
  private editsSeen: number;
  /** By the point where they begin; and by its region, when that has been asked for. */
  private readonly crossings = new Map<number, Crossing[]>();
  private crossingsByRegion: Map<number, Crossing[]> | undefined;

  constructor(data: GraphData, body: Body) {
    this.network = new GraphSteps(data, body, plainPermit('doors'));
    this.parents = new Int32Array(data.pointCount).map((_, point) => point);
    this.closings = data.closings;
    this.editsSeen = data.edits.count;
    this.join(this.parents.keys());
  }

  get exact(): boolean {
    return this.closings === this.network.data.closings;
  }

  /** Takes in the latest edits. False when it cannot, and must be made anew. */
  catchUp(): boolean {
    const { data, body } = this.network;
    if (this.parents.length !== data.pointCount) return false;
    if (this.editsSeen === data.edits.count) return true;
    const edited = data.edits.since(this.editsSeen);
    this.editsSeen = data.edits.count;
    const leap = Math.max(
      body.jumpRate < Infinity ? (data.ground?.plan.jump ?? 0) : 0,
      body.vaultRate < Infinity ? (data.ground?.plan.vault ?? 0) : 0,
    );
    for (const point of edited ?? [])
      this.join(data.pointsAffectedBy(point, (body.span >> 1) + (leap > 0 ? leap + body.span : 1)));
    return edited !== undefined;
  }

  reachFrom(start: number, mayPass: (door: string) => boolean): (point: number) => boolean {
    const home = this.regionOf(start);
    let reached: Set<number> | undefined;
    return (point) => {
      const region = this.regionOf(point);
      return region === home || (reached ??= this.spread(home, mayPass)).has(region);
    };
  }

  private spread(home: number, mayPass: (door: string) => boolean): Set<number> {
    if (this.crossingsByRegion === undefined) {
      this.crossingsByRegion = new Map();
      for (const [from, crossings] of this.crossings) {
        const known = this.crossingsByRegion.get(this.regionOf(from));
        if (known === undefined) this.crossingsByRegion.set(this.regionOf(from), [...crossings]);
        else known.push(...crossings);
      }
    }
    const reached = new Set([home]);
    for (const region of reached) {
      for (const { to, doors } of this.crossingsByRegion.get(region) ?? [])
        if (doors.every(mayPass)) reached.add(this.regionOf(to));
    }
    return reached;
  }

  private regionOf(point: number): number {
    const { parents } = this;
    while (parents[point] !== point) point = parents[point] = parents[parents[point]];
    return point;
  }

  private join(points: Iterable<number>): void {
    const { network, parents, crossings } = this;
    const { doors: allDoors, edges, firstEdge } = network.data;
    let point = 0;
    const taker = {
      add: (to: number, _: number, how: number): void => {
        if (how >= 0 || allDoors.size > 0) {
          const doors = network.doorsEntered(point, to, how);
          if (
            (how >= 0 && edges[how - firstEdge].oneWay) ||
            doors.length > 0 ||
            network.doorsEntered(to, point, how).length > 0
          ) {
            crossings.set(point, [...(crossings.get(point) ?? []), { to, doors }]);
            return;
          }
        }
        if (to > point) parents[this.regionOf(to)] = this.regionOf(point);
      },
    };
    for (point of points) {
      if (crossings.size > 0) crossings.delete(point);
      network.offerSteps(point, false, taker);
    }
    this.crossingsByRegion = undefined;
  }
}
