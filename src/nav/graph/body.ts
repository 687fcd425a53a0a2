import { Terrain } from '../../level/level.ts';
import { checkAmount, misuse } from '../checks.ts';
import type { Shortcut } from '../search/space.ts';
import { requireEdgeType, unknownName } from './edge-types.ts';
import type { GraphData } from './graph-data.ts';
import { CROSSINGS, GAPS } from './ground.ts';
import type { Traveller } from './types.ts';

/** A traveller, checked and turned into tables for one graph. */
export class Body {
  readonly size: number;
  /** The size in whole cells. */
  readonly span: number;
  /** Its bias for each edge type that it can take. */
  readonly able = new Map<string, number>();
  readonly flagBiases: [attribute: string, factor: number][];
  /** By the CROSSINGS under a step: its type and its cost for a unit of distance, which is Infinity for no way. */
  readonly stepTypes: string[] = [];
  readonly stepRates = new Float64Array(CROSSINGS + 1);
  readonly jumpRate: number;
  readonly vaultRate: number;
  /** The terrains that it can leap, and the most cells that one step or leap can take it. */
  readonly leaps: number;
  readonly longestStep: number;
  /** These hold even without the `door` ability, since anyone may pass an open door. */
  readonly doorRate: number;
  readonly doorBias: number = 1;
  /** The terrains that it has a bias for. */
  readonly minded: number;
  /** The least that its terrain biases can come to. */
  readonly preference: number = 1;
  /** No unit of distance over plain cells costs it less than this. */
  readonly leastRate: number;
  /** No added edge costs it less than this times the edge's own cost. */
  readonly leastBias: number;
  /** How the searches of this body are guided, once one has run. */
  guidance: { octile: boolean; shortcuts: Shortcut[] } | undefined;
  /** Equal for bodies that can share a jump map. */
  readonly jumpMapKey: string;
  /** Equal for bodies that can share regions. It is set when they are first asked for. */
  regionsKey: string | undefined;

  private readonly terrainBiases: [bit: number, factor: number][] = [];

  constructor(data: GraphData, traveller: Traveller) {
    const { size = 1, abilities = [], bias = {} } = traveller;
    if (!Array.isArray(abilities)) throw misuse("A traveller's abilities", 'a list of edge types', abilities);
    this.size = checkAmount("A traveller's size", size);
    this.span = Math.max(1, Math.ceil(size));
    for (const name of ['walk', ...abilities]) this.able.set(requireEdgeType(data.types, name).name, 1);
    for (const [name, factor] of Object.entries(bias.edges ?? {})) {
      checkAmount(`The bias for "${requireEdgeType(data.types, name).name}"`, factor);
      if (this.able.has(name)) this.able.set(name, factor);
      if (name === 'door') this.doorBias = factor;
    }

    this.flagBiases = Object.entries(bias.terrain ?? {});
    const names = data.ground?.plan.terrainNames;

    for (const [name, factor] of this.flagBiases) {
      this.preference *= Math.min(1, checkAmount(`The bias for "${name}"`, factor));
      if (names?.includes(name)) this.terrainBiases.push([1 << names.indexOf(name), factor]);
      else if (names && ![data.points, data.edges].some((all) => all.some(({ attributes }) => name in attributes))) {
        throw unknownName(name, 'a terrain of this level', names);
      }
    }
    this.minded = this.terrainBiases.reduce((bits, [bit]) => bits | bit, 0);

    const rateOf = (name: string): number => {
      const factor = this.able.get(name);
      return factor === undefined ? Infinity : factor * requireEdgeType(data.types, name).cost;
    };
    for (let bits = 0; bits <= CROSSINGS; bits++) {
      const onFoot = bits & Terrain.ladder ? 'ladder' : bits & Terrain.water ? 'swim' : 'walk';
      const stopped = bits & GAPS || (bits & Terrain.water && !this.able.has('swim'));
      const type = stopped || rateOf('fly') < rateOf(onFoot) ? 'fly' : onFoot;
      this.stepTypes.push(type);
      this.stepRates[bits] = bits & Terrain.solid ? Infinity : rateOf(type);
    }
    this.jumpRate = rateOf('jump');
    this.vaultRate = rateOf('vault');
    this.leaps = (this.jumpRate < Infinity ? Terrain.pit : 0) | (this.vaultRate < Infinity ? Terrain.lowWall : 0);
    const { jump = 0, vault = 0 } = data.ground?.plan ?? {};
    this.longestStep = this.leaps === 0 ? 1 : Math.max(jump, vault) + this.span;
    this.jumpMapKey = JSON.stringify([this.span, this.minded, [...this.able.keys()].sort()]);
    this.doorRate = this.doorBias * requireEdgeType(data.types, 'door').cost;
    const leastStep = Math.min(...this.stepRates, this.jumpRate, this.vaultRate);
    this.leastRate = leastStep * Math.min(1, this.doorRate) * this.preference;
    this.leastBias = Math.min(this.doorBias, ...this.able.values()) * this.preference;
  }

  /** The product of its biases for some terrain bits. */
  biasFor(bits: number): number {
    let product = 1;
    if (bits & this.minded) for (const [bit, factor] of this.terrainBiases) if (bits & bit) product *= factor;
    return product;
  }
}
