import { misuse } from '../checks.ts';
import { Frontier } from '../search/frontier.ts';
import { type Landmarks, measureLandmarks, TABLES } from '../search/landmarks.ts';
import { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { GraphRegions } from './graph-regions.ts';
import { GraphSteps, plainPermit } from './graph-steps.ts';
import type { Ground } from './ground.ts';
import { PlainSearch } from './plain-search.ts';
import type { Traveller } from './types.ts';

const MOST_BODIES = 4096;

/** For all kinds of body together, at 4 bytes each. */
const MOST_LABELS = 1 << 21;

/** Jump point searches that may fail for want of fresh regions before these are made anew. */
const MOST_FAILURES = 8;

/** What the searches of one graph share. Apart from the landmarks, it can all be made again at any time. */
export class GraphCache {
  readonly frontier = new Frontier();
  private readonly data: GraphData;
  private readonly bodies = new Map<string, Body>();
  private readonly regions = new Map<string, GraphRegions>();
  private readonly plainSearches = new Map<number, PlainSearch>();
  private failures = 0;
  private additions = 0;
  private measured: Landmarks | undefined;
  private editsChecked = 0;

  constructor(data: GraphData) {
    this.data = data;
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
    const { data, regions } = this;
    const key = this.kindOf(body);
    const known = regions.get(key);
    if (known?.catchUp()) return known;
    regions.delete(key);
    for (const oldest of regions.keys()) if (regions.size * data.pointCount >= MOST_LABELS) regions.delete(oldest);
    const made = new GraphRegions(data, body);
    regions.set(key, made);
    return made;
  }

  /** True when they were not exact. */
  refreshRegions(body: Body): boolean {
    if (this.regionsOf(body).exact) return false;
    this.regions.delete(this.kindOf(body));
    this.regionsOf(body);
    return true;
  }

  /** Counts a failed jump point search. */
  isWorthRefreshing(): boolean {
    return ++this.failures % MOST_FAILURES === 0;
  }

  plainSearch(ground: Ground, span: number): PlainSearch {
    let search = this.plainSearches.get(span);
    if (search === undefined) this.plainSearches.set(span, (search = new PlainSearch(this.data, ground, span)));
    return search;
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
      for (const point of near ?? Array(data.pointCount).keys()) measured.recheck(network, point);
      this.editsChecked = data.edits.count;
    }
    return measured.hold ? measured : undefined;
  }

  /** The same for all bodies that can reach the same places. */
  private kindOf(body: Body): string {
    const { edges, points } = this.data;
    const size = edges.length + points.length > 0 ? body.size : `span ${body.span}`;
    return (body.kind ??= JSON.stringify([size, [...body.able.keys()].sort()]));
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
