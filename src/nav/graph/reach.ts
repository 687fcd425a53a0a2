import { outside, type Position, separation } from '../search/space.ts';
import type { ChunkRegions, Link, Region } from './chunk-regions.ts';
import { CHUNK_SIDE, CHUNK_SIZE } from './chunks.ts';
import type { GraphRegions } from './graph-regions.ts';
import type { GraphSteps } from './graph-steps.ts';

/** In units of work: to label a chunk round avoided points, and to look through one for its nearest cell. */
const LABEL_WORK = 250;
const SCAN_WORK = 20;

/**
 * Exactly which points a traveller can reach from some origins or, `backwards`, can reach them from. It searches regions
 * from both ends in turn, so "no" costs as much as the smaller side. It holds until the graph changes.
 */
export class Reach {
  /** The same whether or not the regions were ready. */
  work = 0;
  private readonly regions: GraphRegions;
  private readonly steps: GraphSteps;
  private readonly origin: number;
  private readonly backwards: boolean;
  /** By chunk: the avoided points in or near it, which give way to its regions when those are needed. */
  private readonly avoided = new Map<number, number[] | ChunkRegions>();
  /** A flood from the origin, which each question takes further. It has spread from the first `spread` regions. */
  private readonly flood: Region[] = [];
  private spread = 0;
  private readonly refused: Region[] = [];
  /** A region's mark is `yes`, `no`, or that of the latest probe. They hold until another Reach marks regions. */
  private yes = -1;
  private no = -1;
  private probing = -1;

  /** The body must be able to stand at the origins. */
  constructor(
    regions: GraphRegions,
    steps: GraphSteps,
    avoided: Iterable<number>,
    origins: number[],
    backwards = false,
  ) {
    this.regions = regions;
    this.steps = steps;
    this.origin = origins[0];
    this.backwards = backwards;
    for (const point of avoided) {
      for (const chunk of regions.chunks.touching(point, steps.body.longestStep)) {
        const points = this.avoided.get(chunk) as number[] | undefined;
        if (points === undefined) this.avoided.set(chunk, [point]);
        else points.push(point);
      }
    }
    this.claimMarks();
    for (const origin of origins) this.accept(this.regionAt(regions.chunks.addressOf(origin)));
  }

  /** Whether all that the origin is joined to has been found. After a "no", its side is then the smaller. */
  get isComplete(): boolean {
    return this.spread === this.flood.length;
  }

  has(point: number): boolean {
    return this.steps.canStand(point) && this.hasRegion(this.regionAt(this.regions.chunks.addressOf(point)));
  }

  /** All of the points reached that lie nearest a position. */
  nearest(target: Required<Position>): number[] {
    const { steps, origin } = this;
    const { chunks } = this.regions;
    const { inset, data } = steps;
    let least = separation(steps.positionOf(origin), target);
    let found = [origin];
    const consider = (point: number, gap: number): void => {
      if (gap < least) [least, found] = [gap, []];
      if (gap === least) found.push(point);
    };
    const gapTo = (dx: number, dy: number): number => Math.sqrt(dx * dx + dy * dy + target.z * target.z);
    for (let searched = -1, range = 4; searched < least; searched = range, range *= 2) {
      const ring = [];
      const hexes = data.ground?.hexes?.indicesNear(target, Math.min(range, least) + 1);
      this.work += (hexes?.length ?? 0) >> 3;
      for (const point of hexes ?? []) {
        const gap = separation(steps.positionOf(point), target);
        if (gap > searched && gap <= Math.min(range, least) && this.has(point)) consider(point, gap);
      }
      for (const chunk of hexes ? [] : chunks.around(target.x, target.y, Math.min(range, least) + 1)) {
        const [left, top] = [chunks.left(chunk) + inset, chunks.top(chunk) + inset];
        const gap = gapTo(outside(target.x, left, left + CHUNK_SIDE), outside(target.y, top, top + CHUNK_SIDE));
        if (gap > searched && gap <= range) ring.push({ chunk, gap });
        this.work++;
      }
      for (const { chunk, gap } of ring.sort((a, b) => a.gap - b.gap)) {
        if (gap > least) break;
        const { regions, labels } = this.chunkAt(chunk);
        const reached = regions.map((region) => this.hasRegion(region));
        if (!reached.includes(true)) continue;
        this.work += SCAN_WORK;
        const [left, top] = [chunks.left(chunk), chunks.top(chunk)];
        for (let place = 0; place < CHUNK_SIZE; place++) {
          if (labels[place] === 0 || !reached[labels[place] - 1]) continue;
          const x = left + (place % CHUNK_SIDE);
          const y = top + ((place / CHUNK_SIDE) | 0);
          const own = gapTo(x + inset - target.x, y + inset - target.y);
          if (own <= least) consider(y * chunks.width + x, own);
        }
      }
      for (const point of data.points.length > 0 ? data.pointIndex.within(target, Math.min(range, least)) : []) {
        if (this.has(point.id)) consider(point.id, separation(point, target));
        this.work++;
      }
    }
    return found;
  }

  private hasRegion(target: Region): boolean {
    const { flood, backwards } = this;
    this.claimMarks();
    const { yes, no } = this;
    if (target.mark === yes || target.mark === no || this.isComplete) return target.mark === yes;
    // The probe comes from the target's end, and takes first the region nearest the origin.
    const probing = (target.mark = this.probing = ++this.regions.lastMark);
    const probe = [target];
    const { open } = this.regions;
    open.clear();
    open.push(0, 0);
    let met = false;
    while (!met && open.size > 0 && !this.isComplete) {
      for (const link of this.linksOf(probe[open.pop()], !backwards)) {
        const region = this.regionAt(link.address);
        if (region.mark === probing || region.mark === no || !this.mayTake(link)) continue;
        if ((met = region.mark === yes)) break;
        region.mark = probing;
        open.push(probe.push(region) - 1, Math.abs(region.x - flood[0].x) + Math.abs(region.y - flood[0].y));
      }
      for (const link of this.linksOf(flood[this.spread++], backwards)) {
        const region = this.regionAt(link.address);
        if (region.mark === yes || !this.mayTake(link)) continue;
        met ||= region.mark === probing;
        this.accept(region);
      }
    }
    if (met) this.accept(target);
    else for (const region of probe) this.refuse(region);
    return met;
  }

  private claimMarks(): void {
    const { regions } = this;
    if (this.probing === regions.lastMark) return;
    this.yes = ++regions.lastMark;
    this.no = this.probing = ++regions.lastMark;
    for (const region of this.flood) region.mark = this.yes;
    for (const region of this.refused) region.mark = this.no;
  }

  private accept(region: Region): void {
    if (region.mark !== this.yes) this.flood.push(region);
    region.mark = this.yes;
  }

  private refuse(region: Region): void {
    this.refused.push(region);
    region.mark = this.no;
  }

  private linksOf(region: Region, backwards: boolean): readonly Link[] {
    const links = backwards ? region.entrances : region.exits;
    this.work += 1 + (links.length >> 2);
    return links;
  }

  private mayTake({ doors }: Link): boolean {
    for (const door of doors) if (!this.steps.mayPass(door)) return false;
    return true;
  }

  private regionAt(address: number): Region {
    const { regions, labels } = this.chunkAt((address / CHUNK_SIZE) | 0);
    return regions[labels[address % CHUNK_SIZE] - 1];
  }

  private chunkAt(chunk: number): ChunkRegions {
    const { avoided, regions } = this;
    const known = avoided.size > 0 ? avoided.get(chunk) : undefined;
    if (!Array.isArray(known)) return known ?? regions.inChunk(chunk, this.steps.body);
    this.work += LABEL_WORK;
    const made = regions.inChunkAvoiding(chunk, this.steps.body, known);
    avoided.set(chunk, made);
    return made;
  }
}
