import { restoreChanges, saveChanges } from './changes.ts';
import type { GraphData } from './graph-data.ts';
import type { DoorState, GraphChanges, GraphEdge, GraphPoint } from './types.ts';

/** The added points and edges. Snapshots share one list until something is added. */
interface Additions {
  readonly points: readonly GraphPoint[];
  readonly edges: readonly GraphEdge[];
  readonly doors: ReadonlyMap<string, DoorState>;
}

/** A graph's run-time state, in memory. Only the graph that gave it can read it. */
export interface GraphSnapshot {
  readonly owner: Snapshots;
  readonly changes: GraphChanges;
  readonly additions: Additions;
}

/** Takes snapshots of one graph and goes back to them. It works by ordinary edits, so every cache follows. */
export class Snapshots {
  rewinds = 0;
  private readonly data: GraphData;
  /** The snapshot last taken or rewound to, and the graph's counts at that time. */
  private latest: { snapshot: GraphSnapshot; revisions: number; additions: number } | undefined;

  constructor(data: GraphData) {
    this.data = data;
  }

  take(): GraphSnapshot {
    const { points, edges, doors } = this.data;
    return (
      this.current() ??
      this.remember({
        owner: this,
        changes: saveChanges(this.data),
        additions: this.currentAdditions() ?? { points: [...points], edges: [...edges], doors: new Map(doors) },
      })
    );
  }

  rewind(snapshot: GraphSnapshot): void {
    if (snapshot?.owner !== this) throw new RangeError('This is not a snapshot of this graph.');
    this.rewinds++;
    if (snapshot === this.current()) return;
    if (snapshot.additions !== this.currentAdditions()) this.rewindAdditions(snapshot.additions);
    restoreChanges(this.data, snapshot.changes);
    this.remember(snapshot);
  }

  private rewindAdditions({ points, edges, doors }: Additions): void {
    const { data } = this;
    // Lists that share an item share all that was added before it.
    while (data.edges.at(-1) !== edges[data.edges.length - 1]) data.removeLastEdge(doors);
    while (data.points.at(-1) !== points[data.points.length - 1]) data.removeLastPoint();
    for (const point of points.slice(data.points.length)) data.addPoint(point);
    for (const edge of edges.slice(data.edges.length)) data.addEdge(edge);
  }

  private current(): GraphSnapshot | undefined {
    const { latest, data } = this;
    const holds = latest?.revisions === data.revisions && latest.snapshot.changes.version === data.version;
    return holds ? latest.snapshot : undefined;
  }

  private currentAdditions(): Additions | undefined {
    return this.latest?.additions === this.data.additions ? this.latest.snapshot.additions : undefined;
  }

  private remember(snapshot: GraphSnapshot): GraphSnapshot {
    this.latest = { snapshot, revisions: this.data.revisions, additions: this.data.additions };
    return snapshot;
  }
}
