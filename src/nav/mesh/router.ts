import type { OffMeshLink, Point3 } from '../../level/mesh.ts';
import { checkAmount, checkCount, checkPosition } from '../checks.ts';
import { declareEdgeTypes, requireEdgeType } from '../graph/edge-types.ts';
import type { EdgeType, EdgeTypes, RouteResult, Traveller } from '../graph/types.ts';
import type { MeshFrontier } from './mesh-frontier.ts';
import { MeshSearch, type MeshSearchOptions } from './mesh-search.ts';
import type { NavMesh } from './nav-mesh.ts';
import { VisibilityGraph } from './visibility-graph.ts';

export interface MeshRouteOptions extends MeshSearchOptions, Partial<Traveller> {}

/** Finds shortest routes on a navmesh and its off-mesh links. */
export class MeshRouter {
  /** @internal */
  readonly graph: VisibilityGraph;
  private readonly types: ReadonlyMap<string, EdgeType>;
  /** Whether some link is one that anybody can take. */
  private readonly hasWalks: boolean;
  private readonly spare: MeshFrontier[] = [];

  /** @internal */
  constructor(mesh: NavMesh, links: readonly OffMeshLink[] = [], edgeTypes?: EdgeTypes) {
    this.graph = new VisibilityGraph(mesh, links);
    this.types = declareEdgeTypes(edgeTypes);
    this.hasWalks = links.some(({ type }) => type === 'walk');
  }

  /** Does now the work that the first searches would do. It changes no result. */
  prepare(): void {
    this.graph.landmarksFor(false);
    if (this.graph.links.length > 0) this.graph.landmarksFor(true);
  }

  /** A route's points are its corners, and its length is the sum of the distances between them, or of a link's cost. */
  findPath(from: Point3, to: Point3, options: MeshRouteOptions = {}): RouteResult {
    checkPosition('from', from);
    checkPosition('to', to);
    const { abilities = [], bias, size = 0, within = 0, snap = 0, budget = Infinity } = options;
    checkAmount('within', within);
    checkAmount('snap', snap);
    if (budget !== Infinity) checkCount('budget', budget, 0);
    const costs =
      abilities.length > 0 || this.hasWalks
        ? Float64Array.from(this.graph.links, ({ type, length, width = Infinity, cost: whole }) => {
            if (size > width || (type !== 'walk' && !abilities.includes(type))) return Infinity;
            const { cost, instant } = requireEdgeType(this.types, type);
            return (whole ?? cost * (instant ? 1 : length)) * (bias?.edges?.[type] ?? 1);
          })
        : null;
    return this.search(from, to, costs, options).finish();
  }

  /** `linkCosts` is in the order of `graph.links`, with Infinity for one that cannot be taken. @internal */
  search(from: Point3, to: Point3, linkCosts: Float64Array | null, options: MeshSearchOptions): MeshSearch {
    return new MeshSearch(this.graph, this.spare, linkCosts, from, to, options);
  }
}
