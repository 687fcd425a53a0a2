import { Heap } from '../../core/heap.ts';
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
  private readonly answers = new Map<Region, boolean>();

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
      for (const chunk of chunks.around(target.x, target.y, Math.min(range, least) + 1)) {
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
    const { answers, flood, backwards } = this;
    const known = answers.get(target);
    if (known !== undefined || this.isComplete) return known === true;
    // From the target's end, the region nearest the origin goes first.
    const probe = [target];
    const probed = new Set(probe);
    const open = new Heap();
    open.push(0, 0);
    let met = false;
    while (!met && open.size > 0 && !this.isComplete) {
      for (const link of this.linksOf(probe[open.pop()], !backwards)) {
        const region = this.across(link);
        if (region === undefined || probed.has(region)) continue;
        const answer = answers.get(region);
        met ||= answer === true;
        if (answer !== undefined) continue;
        probed.add(region);
        open.push(probe.push(region) - 1, Math.abs(region.x - flood[0].x) + Math.abs(region.y - flood[0].y));
      }
      for (const link of this.linksOf(flood[this.spread++], backwards)) {
        const region = this.across(link);
        if (region !== undefined && this.accept(region)) met ||= probed.has(region);
      }
    }
    if (met) this.accept(target);
    else if (open.size === 0) for (const region of probe) answers.set(region, false);
    return met;
  }

  /** False when it was reached already. */
  private accept(region: Region): boolean {
    if (this.answers.has(region)) return false;
    this.answers.set(region, true);
    this.flood.push(region);
    return true;
  }

  private linksOf(region: Region, backwards: boolean): readonly Link[] {
    const links = backwards ? region.entrances : region.exits;
    this.work += 1 + (links.length >> 2);
    return links;
  }

  private across({ address, doors }: Link): Region | undefined {
    for (const door of doors) if (!this.steps.mayPass(door)) return undefined;
    return this.regionAt(address);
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
