import { misuse } from '../checks.ts';
import { Frontier } from '../search/frontier.ts';
import { type Landmarks, measureLandmarks, TABLES } from '../search/landmarks.ts';
import { Body } from './body.ts';
import type { GraphData } from './graph-data.ts';
import { type GraphRegions, labelGraph } from './graph-regions.ts';
import { GraphSteps, plainPermit } from './graph-steps.ts';
import type { Traveller } from './types.ts';

const MOST_BODIES = 4096;

/** For all kinds of body together, at 4 bytes each. */
const MOST_LABELS = 1 << 21;

interface Labelling {
  regions: GraphRegions;
  openings: number;
  closings: number;
}

/** What the searches of one graph share. Apart from the landmarks, it can all be made again at any time. */
export class GraphCache {
  readonly frontier = new Frontier();
  private readonly data: GraphData;
  private readonly bodies = new Map<string, Body>();
  private readonly labellings = new Map<string, Labelling>();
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

  /** After a change that spoils them, the regions wait until they must be `exact`. */
  regionsOf(body: Body, exact: boolean): GraphRegions | undefined {
    const { data, labellings } = this;
    const { openings, closings } = data;
    const key = (body.kind ??= JSON.stringify([
      data.edges.length > 0 || data.points.length > 0 ? body.size : body.span,
      [...body.able.keys()].sort(),
    ]));
    const known = labellings.get(key);
    if (known?.openings === openings && (!exact || known.closings === closings)) return known.regions;
    if (known !== undefined && !exact) return undefined;
    labellings.delete(key);
    for (const oldest of labellings.keys())
      if (labellings.size * data.pointCount >= MOST_LABELS) labellings.delete(oldest);
    const regions = labelGraph(data, body);
    labellings.set(key, { regions, openings, closings });
    return regions;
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
      const near = data.edits.since(this.editsChecked)?.flatMap((point) => this.around(point));
      for (const point of near ?? Array(data.pointCount).keys()) measured.recheck(network, point);
      this.editsChecked = data.edits.count;
    }
    return measured.hold ? measured : undefined;
  }

  /** The points whose steps depend on a point. */
  private around(point: number): number[] {
    const { ground, edgesAt, firstPoint } = this.data;
    const linked = (edgesAt.get(point) ?? []).flatMap(({ from, to }) => [from, to]);
    if (ground === undefined || point >= firstPoint) return linked;
    return [...linked, ...ground.cellsUnder(point, 3).filter((cell) => cell >= 0 && cell < firstPoint)];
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
