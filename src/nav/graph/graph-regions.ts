import { Heap } from '../../core/heap.ts';
import type { Body } from './body.ts';
import { ChunkRegions } from './chunk-regions.ts';
import { Chunks } from './chunks.ts';
import type { GraphData } from './graph-data.ts';
import { GraphSteps, plainPermit } from './graph-steps.ts';

/** A graph's regions for one kind of body. A chunk is labelled when first asked for, and again after an edit near it. */
export class GraphRegions {
  readonly chunks: Chunks;
  /** The points edited since `catchUp`. */
  readonly stale = new Set<number>();
  /** Scratch for `Reach`: its heap, and the last mark that it gave a region. */
  readonly open = new Heap();
  lastMark = 0;
  private readonly data: GraphData;
  private readonly labelled: (ChunkRegions | undefined)[];
  /** For a chunk, its regions round the points that were last avoided in or near it. */
  private readonly avoiding = new Map<number, { key: string; regions: ChunkRegions }>();

  constructor(data: GraphData) {
    this.data = data;
    this.chunks = new Chunks(data);
    this.labelled = Array.from({ length: this.chunks.count });
  }

  catchUp(body: Body): void {
    const { chunks, data, stale } = this;
    if (stale.size === 0) return;
    for (const edited of stale) {
      const near = edited < data.firstPoint ? data.ground?.cellsAround(edited, body.span >> 1) : undefined;
      for (const chunk of (near ?? [edited]).flatMap((point) => chunks.touching(point, body.longestStep + 1))) {
        this.labelled[chunk] = undefined;
        this.avoiding.delete(chunk);
      }
    }
    stale.clear();
  }

  inChunk(chunk: number, body: Body): ChunkRegions {
    return (this.labelled[chunk] ??= this.label(chunk, body, []));
  }

  inChunkAvoiding(chunk: number, body: Body, points: readonly number[]): ChunkRegions {
    const key = points.join();
    let known = this.avoiding.get(chunk);
    if (known?.key !== key) this.avoiding.set(chunk, (known = { key, regions: this.label(chunk, body, points) }));
    return known.regions;
  }

  private label(chunk: number, body: Body, avoided: readonly number[]): ChunkRegions {
    const permit = { ...plainPermit('doors'), points: new Set(avoided) };
    return new ChunkRegions(new GraphSteps(this.data, body, permit), this.chunks, chunk);
  }
}
