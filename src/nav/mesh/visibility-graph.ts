import type { OffMeshLink } from '../../level/mesh.ts';
import { separation } from '../search/space.ts';
import { measureLandmarks } from './mesh-landmarks.ts';
import type { MeshPoint, NavMesh } from './nav-mesh.ts';
import { Surface } from './surface.ts';
import { View } from './view.ts';
import { Waypoints } from './waypoints.ts';

/** An off-mesh link whose ends are on the mesh. */
export interface PlacedLink extends OffMeshLink {
  from: MeshPoint;
  to: MeshPoint;
  /** Its place among those that were given. */
  index: number;
  /** By way of its bends. */
  length: number;
}

/** The straight walks from one waypoint. Those to corners come first. */
export interface Walks {
  ends: Int32Array;
  lengths: Float64Array;
  cornerCount: number;
  /** All that it can walk to and turn at, whether or not a tight route would leave it that way. */
  seen: Int32Array;
}

/** Which waypoints of a navmesh can be walked between in a straight line. Each one's are found when first wanted. */
export class VisibilityGraph {
  readonly mesh: NavMesh;
  readonly surface: Surface;
  readonly waypoints: Waypoints;
  readonly view: View;
  /** Link k runs from waypoint `cornerCount + 2 * k` to the next. One with an end off the mesh is left out. */
  readonly links: PlacedLink[];
  /** Those that lead out of each region. */
  private readonly exits: [link: number, region: number][][];
  private readonly landmarks: (Float64Array | undefined)[] = [];
  private readonly walks: (Walks | null)[];

  constructor(mesh: NavMesh, links: readonly OffMeshLink[]) {
    this.mesh = mesh;
    this.surface = new Surface(mesh);
    this.links = links.flatMap((link, index) => {
      const [from, to] = [mesh.nearest(link.from), mesh.nearest(link.to)];
      if (!from || !to) return [];
      const line = [from, ...link.via, to];
      const length = line.slice(1).reduce((sum, bend, at) => sum + separation(line[at], bend), 0);
      return { ...link, from, to, index, length };
    });
    this.waypoints = new Waypoints(
      mesh,
      this.links.flatMap(({ from, to }) => [from, to]),
    );
    this.view = new View(this.surface, this.waypoints);
    this.walks = new Array<Walks | null>(this.waypoints.count).fill(null);
    this.exits = Array.from({ length: mesh.regionCount }, () => []);
    this.links.forEach(({ from, to, oneWay }, link) => {
      const [start, end] = [mesh.region[from.polygon], mesh.region[to.polygon]];
      if (start !== end) this.exits[start].push([link, end]);
      if (start !== end && !oneWay) this.exits[end].push([link, start]);
    });
  }

  walksFrom(waypoint: number): Walks {
    return (this.walks[waypoint] ??= this.findWalks(waypoint));
  }

  /** Those with links hold only if no link costs less than its length. */
  landmarksFor(withLinks: boolean): Float64Array {
    return (this.landmarks[Number(withLinks)] ??= measureLandmarks(this, withLinks));
  }

  /** The regions that can be reached from one, by the links whose cost is finite. */
  regionsFrom(region: number, linkCosts: Float64Array | null): Set<number> {
    const reached = new Set([region]);
    if (linkCosts)
      for (const from of reached)
        for (const [link, to] of this.exits[from]) if (linkCosts[link] < Infinity) reached.add(to);
    return reached;
  }

  private findWalks(from: number): Walks {
    const { view, waypoints } = this;
    const { x, y, z, cornerCount } = waypoints;
    view.look(waypoints.polygon[from], x[from], y[from], true);
    const isStart = (end: number): boolean =>
      end < cornerCount || (end - cornerCount) % 2 === 0 || !this.links[(end - cornerCount) >> 1].oneWay;
    const seen = view.found.slice(0, view.count);
    const ends = seen
      .filter((end) => end !== from && isStart(end) && waypoints.isTangent(from, x[end] - x[from], y[end] - y[from]))
      .sort();
    const lengths = Float64Array.from(ends, (end) => {
      const [dx, dy, dz] = [x[end] - x[from], y[end] - y[from], z[end] - z[from]];
      return Math.sqrt(dx * dx + dy * dy + dz * dz);
    });
    return { ends, lengths, seen, cornerCount: ends.filter((end) => end < cornerCount).length };
  }
}
