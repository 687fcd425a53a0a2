import { misuse } from '../checks.ts';
import { Frontier } from '../search/frontier.ts';
import { type Landmarks, measureLandmarks, TABLES } from '../search/landmarks.ts';
import { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { GraphRegions } from './graph-regions.ts';
import { GraphSteps, plainPermit } from './graph-steps.ts';
import type { Ground } from './ground.ts';
import { JumpMap } from './jump-map.ts';
import type { Reach } from './reach.ts';
import type { Traveller } from './types.ts';

const MOST_BODIES = 4096;

/** Regions and jump maps are each kept for this many points, over all kinds of body. A point takes about 3 bytes. */
const MOST_POINTS = 1 << 24;
const MOST_KINDS = 64;

const MOST_REACHES = 16;

/** What the searches of one graph share. Apart from the landmarks, it can all be made again at any time. */
export class GraphCache {
  readonly frontier = new Frontier();
  /** For the one search that is spread over several calls. */
  readonly slicedFrontier = new Frontier();
  private readonly data: GraphData;
  private readonly bodies = new Map<string, Body>();
  private readonly regions = new Map<string, GraphRegions>();
  private readonly jumpMaps = new Map<string, JumpMap>();
  private readonly reaches = new Map<string, Reach>();
  private reachesRevision = 0;
  private additions = 0;
  private measured: Landmarks | undefined;
  private editsChecked = 0;

  constructor(data: GraphData) {
    this.data = data;
    data.onEdit = (point) => {
      for (const { stale } of this.regions.values()) stale.add(point);
      for (const { stale } of this.jumpMaps.values()) stale.add(point);
    };
  }

  bodyOf(traveller: Traveller): Body {
    const { bodies, data } = this;
    if (typeof traveller !== 'object' || traveller === null) {
      throw misuse('traveller', 'an object such as { size: 0.8, abilities: ["ladder"] }', traveller);
    }
    if (this.additions !== data.additions || bodies.size >= MOST_BODIES) bodies.clear();
    this.additions = data.additions;
    const key = JSON.stringify([
      traveller.size === undefined ? 1 : traveller.size,
      traveller.abilities,
      traveller.bias,
    ]);
    let body = bodies.get(key);
    if (body === undefined) bodies.set(key, (body = new Body(data, traveller)));
    return body;
  }

  regionsOf(body: Body): GraphRegions {
    const key = (body.regionsKey ??= JSON.stringify([
      body.span,
      widestBelow(this.data, body.size),
      [...body.able.keys()].sort(),
    ]));
    const regions = this.regions.get(key) ?? this.keep(this.regions, key, new GraphRegions(this.data));
    regions.catchUp(body);
    return regions;
  }

  jumpMapOf(ground: Ground, body: Body): JumpMap {
    const key = body.jumpMapKey;
    const map = this.jumpMaps.get(key) ?? this.keep(this.jumpMaps, key, new JumpMap(this.data, ground, body));
    map.catchUp();
    return map;
  }

  /** Many ask about one goal, so what was found for a key is kept until the graph changes. */
  sharedReach(key: string, make: () => Reach): Reach {
    const { reaches, data } = this;
    if (this.reachesRevision !== data.revisions || reaches.size > MOST_REACHES) reaches.clear();
    this.reachesRevision = data.revisions;
    let reach = reaches.get(key);
    if (reach === undefined) reaches.set(key, (reach = make()));
    return reach;
  }

  /** Builds all that a body's queries would. */
  warm(body: Body): void {
    const { data } = this;
    const regions = this.regionsOf(body);
    for (let chunk = 0; chunk < regions.chunks.count; chunk++) regions.inChunk(chunk, body);
    if (data.ground !== undefined) this.jumpMapOf(data.ground, body);
    // Routes are straightened against single cells.
    data.ground?.footprints(1);
  }

  measure(): void {
    this.adopt(measureLandmarks(this.easiest(), this.frontier));
  }

  /** The tables must hold for the graph as it is now. */
  adopt(landmarks: Landmarks): void {
    this.measured = landmarks;
    this.editsChecked = this.data.edits.count;
  }

  /** The TABLES, if they still hold. */
  get landmarks(): Landmarks | undefined {
    const { measured, data } = this;
    if (measured === undefined || measured.entries.length < data.pointCount * TABLES) return undefined;
    if (this.editsChecked < data.edits.count) {
      const network = this.easiest();
      const near = data.edits.since(this.editsChecked)?.flatMap((point) => data.pointsAffectedBy(point, 1));
      for (const point of near ?? Array(measured.entries.length / TABLES).keys()) measured.recheck(network, point);
      this.editsChecked = data.edits.count;
    }
    return measured.hold ? measured : undefined;
  }

  /** Makes room by dropping the oldest. */
  private keep<T>(kept: Map<string, T>, key: string, made: T): T {
    const most = Math.min(MOST_KINDS, MOST_POINTS / this.data.pointCount);
    for (const oldest of kept.keys()) if (kept.size >= most) kept.delete(oldest);
    kept.set(key, made);
    return made;
  }

  /** A body that only walls stop, and that pays no more than the ground costs: its costs bound everyone's. */
  private easiest(): GraphSteps {
    const body = new Body(this.data, { size: 0, abilities: [...this.data.types.keys()] });
    body.stepRates.forEach((rate, bits, rates) => (rates[bits] = rate === Infinity ? rate : 1));
    return new GraphSteps(
      this.data,
      Object.assign(body, { doorRate: 1, jumpRate: Infinity, vaultRate: Infinity }),
      plainPermit('terrain'),
    );
  }
}

/** The width of the widest added point or edge that is too narrow for a size; or -1. */
function widestBelow({ points, edges }: GraphData, size: number): number {
  let widest = -1;
  for (const { radius } of points) if (radius * 2 < size) widest = Math.max(widest, radius * 2);
  for (const { width } of edges) if (width < size) widest = Math.max(widest, width);
  return widest;
}
