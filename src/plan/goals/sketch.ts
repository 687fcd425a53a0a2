import { placeOf, type Point } from '../../core/geometry.ts';
import type { RuleAction } from '../../rules/actions.ts';
import type { Attribute } from '../../rules/attributes.ts';
import { holdersOf } from '../../rules/holding.ts';
import type { Ledger } from '../counts/linear.ts';
import type { Rules } from '../../rules/rules.ts';
import { constantSum, countSum, type Sum } from '../counts/sum.ts';
import { compareNearness, type Situation, type Thing, type Value, type View } from '../../rules/thing.ts';
import { addOnce, type Assignment, type Draft, type Variable } from './draft.ts';
import { type Scene, type Site, siteAt } from './scene.ts';

/** The names of what a thing has besides its attributes: whether it exists, and the site at which it lies. */
export const EXISTS = '#';
export const PLACE = '@';

/** In place of a thing's id, for the attributes of the whole world. */
export const WORLD = ' world';
/** Likewise for how many things of a kind there are, and for a test of counts. */
export const TALLY = ' tally';
const TEST = ' test';

const START = ' start';

export interface Reading<Result> {
  value: Result;
  /** The variables that it read beyond those assigned, in order. They had their first values. */
  fresh: number[];
  /** Whether it read a hidden attribute that is unknown. */
  guessed: boolean;
  /** The kinds that it asked for, of which none is known. */
  lacking: string[];
}

function keyOf(thing: string, name: string): string {
  return thing === WORLD ? `world.${name}` : name;
}

const changing = new WeakMap<Rules, Set<string>>();

/** The numbers that an action or time can change. Any other is a constant to a plan. */
function changingNumbers(rules: Rules): Set<string> {
  let keys = changing.get(rules);
  if (!keys) {
    const actions = [...rules.actions.values()];
    const numbers = (thing: string, all: { attribute: Attribute }[]): string[] =>
      all.filter(({ attribute }) => attribute.type === 'number').map(({ attribute }) => keyOf(thing, attribute.name));
    keys = new Set([
      ...numbers('', [...rules.drifts, ...actions.flatMap(({ effects }) => effects)]),
      ...numbers(WORLD, [...rules.worldDrifts, ...actions.flatMap(({ worldEffects }) => worldEffects)]),
    ]);
    changing.set(rules, keys);
  }
  return keys;
}

/**
 * A scene in which any variable can be given another value, and which notes what is read. The rules' own compiled
 * expressions run on it, so whatever they can say can be planned with.
 */
export class Sketch implements Ledger {
  readonly tick: number;
  readonly hz: number;
  readonly society: View['society'];
  /** @internal */
  readonly runtime: View['runtime'];
  readonly sites = new Map<string, Site>();
  /** Whether a number has been taken both as a count and as a plain value. */
  isSpoilt = false;
  /** As they are, with those that could be made. */
  readonly known = new Map<string, Thing>();
  /** By name, then by thing. */
  private readonly variables = new Map<string, Map<string, number>>();
  private readonly draft: Draft;
  private readonly actions: readonly RuleAction[];
  private isPeeking = false;
  private readonly scene: Scene;
  private readonly standIns = new Map<string, Thing>();
  private readonly unmade = new Set<string>();
  private assigned: Assignment = [];
  private reading: Reading<unknown> = { value: null, fresh: [], guessed: false, lacking: [] };

  constructor(scene: Scene, unmade: readonly Thing[], actions: readonly RuleAction[], draft: Draft) {
    this.scene = scene;
    this.actions = actions;
    this.draft = draft;
    this.tick = scene.view.tick;
    this.hz = scene.view.hz;
    this.society = scene.view.society;
    this.runtime = scene.view.runtime;
    for (const thing of [scene.self, ...scene.things, ...unmade]) this.known.set(thing.id, thing);
    for (const { id } of unmade) this.unmade.add(id);
    if (draft.sites.length === 0) draft.sites.push({ id: START, thing: null, ...placeOf(scene.self) });
    for (const site of draft.sites) this.sites.set(site.id, site);
    draft.variables.forEach(({ thing, name }, number) => this.named(name).set(thing, number));
  }

  run<Result>(evaluate: () => Result, assignment: Assignment = []): Reading<Result> {
    this.assigned = assignment;
    const reading = (this.reading = { value: null as Result, fresh: [], guessed: false, lacking: [] });
    reading.value = evaluate();
    return reading;
  }

  /** Runs something on things as they stand, which makes nothing matter. */
  peek<Result>(evaluate: () => Result): Result {
    this.isPeeking = true;
    const { value } = this.run(evaluate);
    this.isPeeking = false;
    return value;
  }

  addSite(site: Site): void {
    if (!this.sites.has(site.id)) this.sites.set(site.id, site);
    if (this.sites.size > this.draft.sites.length) this.draft.sites.push(site);
  }

  variable(thing: string, name: string, more?: Partial<Variable>): number {
    const named = this.named(name);
    let number = named.get(thing);
    if (number === undefined) {
      const values = more?.values ?? [this.firstValue(thing, name)];
      named.set(thing, (number = this.draft.variables.push({ thing, name, values, watchers: [], ...more }) - 1));
    }
    return number;
  }

  read(thing: string, name: string): Value {
    if (this.isPeeking) return this.firstValue(thing, name);
    if (this.mayCount(thing, name)) {
      this.draft.listed.push(keyOf(thing, name));
      this.isSpoilt ||= [...this.named(name).values()].some((number) => this.draft.variables[number].count);
    }
    return this.valueOf(this.variable(thing, name));
  }

  amountOf(id: string | null, name: string): Sum {
    const thing = id ?? WORLD;
    this.noteGuess(thing, name);
    return this.mayCount(thing, name) ? this.countOf(thing, name) : constantSum(this.read(thing, name) as number);
  }

  tallyOf(kind: string): Sum | undefined {
    const isMade = this.actions.some(({ makes }) => makes && this.scene.rules.declared.isA(makes.kind, kind));
    return isMade ? this.countOf(TALLY, kind) : undefined;
  }

  isMet(sum: Sum): boolean {
    const { variables } = this.draft;
    const isMet =
      sum.terms.reduce((total, [count, factor]) => total + factor * Number(variables[count].values[0]), 0) +
        sum.constant >=
      0;
    if (sum.terms.length === 0 || this.isPeeking) return isMet;
    return this.valueOf(
      this.variable(TEST, `${sum.constant} ${sum.terms.join(' ')}`, { values: [isMet], sum }),
    ) as boolean;
  }

  boundsOf(count: number): [min: number, max: number] {
    const { thing, name } = this.draft.variables[count];
    const { attributes, world } = this.scene.rules;
    const { min = 0, max = Infinity } = thing === TALLY ? {} : ((thing === WORLD ? world : attributes).get(name) ?? {});
    return [min, max];
  }

  situation(self: string, target: string | null = null, tool: string | null = null): Situation & { self: Thing } {
    const [targetThing, toolThing] = [target, tool].map((id) => (id === null ? null : this.standIn(id)));
    return { view: this, self: this.standIn(self) as Thing, target: targetThing, tool: toolThing };
  }

  /** Where a thing is, or whatever holds it. */
  siteOf(thing: Thing): Site {
    const id = this.read((holdersOf(thing, this).at(-1) ?? thing).id, PLACE) as string;
    const owner = this.known.get(id);
    if (owner) addOnce(this.draft.wanted, id);
    return owner ? siteAt(owner) : (this.sites.get(id) as Site);
  }

  worldValue(name: string): Value {
    return this.read(WORLD, name);
  }

  thing(id: string): Thing | null {
    return this.known.has(id) && this.read(id, EXISTS) ? this.standIn(id) : null;
  }

  /** Nearness is judged as things stand now, so a kind's name means the same thing all through a plan. */
  nearest(kind: string, from: Thing | null): Thing | null {
    const origin = this.known.get(from?.id ?? '');
    const all = this.knownOfKind(kind).filter((thing) => thing !== origin);
    if (origin) all.sort((a, b) => compareNearness(origin, a, b));
    const found = all.find(({ id }) => this.read(id, EXISTS));
    return found ? this.standIn(found.id) : null;
  }

  ofKind(kind: string): Thing[] {
    return this.knownOfKind(kind).flatMap(({ id }) => this.thing(id) ?? []);
  }

  clearLine(from: Point, to: Point): boolean {
    return this.scene.view.clearLine(from, to);
  }

  inRoom(place: Point, roomOf: Point): boolean {
    return this.scene.view.inRoom(place, roomOf);
  }

  roomCentre(roomOf: Point): Point {
    return this.scene.view.roomCentre(roomOf);
  }

  hasTerrain(place: Point, terrain: string): boolean {
    return this.scene.view.hasTerrain(place, terrain);
  }

  private named(name: string): Map<string, number> {
    let named = this.variables.get(name);
    if (!named) this.variables.set(name, (named = new Map()));
    return named;
  }

  private valueOf(number: number): Value {
    const { values } = this.draft.variables[number];
    for (const pair of this.assigned) if (pair[0] === number) return values[pair[1]];
    addOnce(this.reading.fresh, number);
    return values[0];
  }

  private mayCount(thing: string, name: string): boolean {
    const key = keyOf(thing, name);
    return changingNumbers(this.scene.rules).has(key) && !this.draft.listed.includes(key);
  }

  private countOf(thing: string, name: string): Sum {
    return countSum(this.variable(thing, name, { count: { tests: [], rises: false, falls: false } }));
  }

  private noteGuess(id: string, name: string): void {
    const { rules, isTruth, self } = this.scene;
    const real = this.known.get(id);
    if (!isTruth && real && real !== self && rules.attributes.get(name)?.hidden && !(name in real.attributes))
      this.reading.guessed = true;
  }

  private knownOfKind(kind: string): Thing[] {
    const all = [...this.known.values()].filter((thing) => this.scene.rules.declared.isA(thing.kind, kind));
    if (all.length === 0) this.reading.lacking.push(kind);
    if (!this.isPeeking) addOnce(this.draft.sought, kind);
    return all;
  }

  private firstValue(id: string, name: string): Value {
    const { rules, view } = this.scene;
    if (id === TALLY)
      return (
        this.scene.tally?.(name) ??
        [this.scene.self, ...this.scene.things].filter(({ kind }) => rules.declared.isA(kind, name)).length
      );
    if (id === WORLD)
      return view.worldValue ? (view.worldValue(name) as Value) : (rules.world.get(name)?.default ?? null);
    if (name === EXISTS) return !this.unmade.has(id);
    if (name === PLACE) return id === this.scene.self.id || this.unmade.has(id) ? START : id;
    const [own, attribute] = [this.known.get(id)?.attributes[name], rules.attributes.get(name)];
    if (attribute?.type === 'number') return Number(own ?? attribute.default) - (this.scene.claimed?.(id, name) ?? 0);
    return own === null && attribute?.type === 'place' ? null : (own ?? attribute?.default ?? null);
  }

  private standIn(id: string): Thing | null {
    const [made, real] = [this.standIns.get(id), this.known.get(id)];
    if (made || !real) return made ?? null;
    const attribute = (_: object, name: string): Value => (this.noteGuess(id, name), this.read(id, name));
    const standIn = new StandIn(real, new Proxy({}, { get: attribute }), this);
    this.standIns.set(id, standIn);
    return standIn;
  }
}

/** A thing whose place and attributes are read from a sketch. */
class StandIn implements Thing {
  readonly id: string;
  readonly kind: string;
  readonly w: number;
  readonly h: number;
  readonly facing: Point;
  readonly home: Point;
  readonly velocity: Point;
  readonly acting: boolean;
  readonly readyAt: Thing['readyAt'];
  readonly attributes: Thing['attributes'];
  readonly #sketch: Sketch;

  constructor(real: Thing, attributes: Thing['attributes'], sketch: Sketch) {
    ({ id: this.id, kind: this.kind, w: this.w, h: this.h, facing: this.facing, home: this.home } = real);
    ({ velocity: this.velocity, acting: this.acting, readyAt: this.readyAt } = real);
    this.attributes = attributes;
    this.#sketch = sketch;
  }

  get x(): number {
    return this.#place.x;
  }

  get y(): number {
    return this.#place.y;
  }

  get z(): number | undefined {
    return this.#place.z;
  }

  get #place(): Point {
    const site = this.#sketch.siteOf(this);
    return this.#sketch.known.get(site.thing ?? '') ?? site;
  }
}
