import { placeOf, type Point } from '../../core/geometry.ts';
import { holdersOf } from '../../rules/holding.ts';
import { compareNearness, type Situation, type Thing, type Value, type View } from '../../rules/thing.ts';
import { type Scene, type Site, siteAt } from './scene.ts';

/** The names of what a thing has besides its attributes: whether it exists, and the site at which it lies. */
export const EXISTS = '#';
export const PLACE = '@';

/** In place of a thing's id, for the attributes of the whole world. */
export const WORLD = ' world';

const START = ' start';

/** One fact about one thing, and the values that it has been found able to take. The first is the one that it has. */
export interface Variable {
  thing: string;
  name: string;
  values: Value[];
  /** Told of the number of each new value. */
  watchers: ((value: number) => void)[];
}

/** Variables, each with the number of a value. */
export type Assignment = readonly (readonly [Variable, number])[];

export interface Reading<Result> {
  value: Result;
  /** The variables that it read beyond those assigned, in order. They had their first values. */
  fresh: Variable[];
  /** Whether it read a hidden attribute that is unknown. */
  guessed: boolean;
  /** The kinds that it asked for, of which none is known. */
  lacking: string[];
}

/**
 * A scene in which any variable can be given another value, and which notes what is read. The rules' own compiled
 * expressions run on it, so whatever they can say can be planned with.
 */
export class Sketch implements View {
  readonly tick: number;
  readonly hz: number;
  readonly society: View['society'];
  /** @internal */
  readonly runtime: View['runtime'];
  readonly sites = new Map<string, Site>();
  /** The things whose places have mattered. */
  readonly wanted = new Set<Thing>();
  /** As they are, with those that could be made. */
  readonly known = new Map<string, Thing>();
  /** By name, then by thing. */
  private readonly variables = new Map<string, Map<string, Variable>>();
  private readonly scene: Scene;
  private readonly standIns = new Map<string, Thing>();
  private readonly unmade = new Set<string>();
  private assigned: Assignment = [];
  private reading: Reading<unknown> = { value: null, fresh: [], guessed: false, lacking: [] };

  constructor(scene: Scene, unmade: readonly Thing[]) {
    this.scene = scene;
    this.tick = scene.view.tick;
    this.hz = scene.view.hz;
    this.society = scene.view.society;
    this.runtime = scene.view.runtime;
    for (const thing of [scene.self, ...scene.things, ...unmade]) this.known.set(thing.id, thing);
    for (const { id } of unmade) this.unmade.add(id);
    this.sites.set(START, { id: START, thing: null, ...placeOf(scene.self) });
  }

  run<Result>(evaluate: () => Result, assignment: Assignment = []): Reading<Result> {
    this.assigned = assignment;
    const reading = (this.reading = { value: null as Result, fresh: [], guessed: false, lacking: [] });
    reading.value = evaluate();
    return reading;
  }

  variable(thing: string, name: string): Variable {
    let named = this.variables.get(name);
    if (!named) this.variables.set(name, (named = new Map()));
    let variable = named.get(thing);
    if (!variable) named.set(thing, (variable = { thing, name, values: [this.firstValue(thing, name)], watchers: [] }));
    return variable;
  }

  read(thing: string, name: string): Value {
    const variable = this.variable(thing, name);
    for (const pair of this.assigned) if (pair[0] === variable) return variable.values[pair[1]];
    if (!this.reading.fresh.includes(variable)) this.reading.fresh.push(variable);
    return variable.values[0];
  }

  situation(self: string, target: string | null = null, tool: string | null = null): Situation & { self: Thing } {
    const [targetThing, toolThing] = [target, tool].map((id) => (id === null ? null : this.standIn(id)));
    return { view: this, self: this.standIn(self) as Thing, target: targetThing, tool: toolThing };
  }

  /** Where a thing is, or whatever holds it. */
  siteOf(thing: Thing): Site {
    const id = this.read((holdersOf(thing, this).at(-1) ?? thing).id, PLACE) as string;
    const owner = this.known.get(id);
    if (owner) this.wanted.add(owner);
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

  private knownOfKind(kind: string): Thing[] {
    const all = [...this.known.values()].filter((thing) => this.scene.rules.declared.isA(thing.kind, kind));
    if (all.length === 0) this.reading.lacking.push(kind);
    return all;
  }

  private firstValue(id: string, name: string): Value {
    const { rules, view } = this.scene;
    if (id === WORLD)
      return view.worldValue ? (view.worldValue(name) as Value) : (rules.world.get(name)?.default ?? null);
    if (name === EXISTS) return !this.unmade.has(id);
    if (name === PLACE) return id === this.scene.self.id || this.unmade.has(id) ? START : id;
    const [own, attribute] = [this.known.get(id)?.attributes[name], rules.attributes.get(name)];
    return own === null && attribute?.type === 'place' ? null : (own ?? attribute?.default ?? null);
  }

  private standIn(id: string): Thing | null {
    const [made, real] = [this.standIns.get(id), this.known.get(id)];
    if (made || !real) return made ?? null;
    const { rules, isTruth, self } = this.scene;
    const attribute = (_: object, name: string): Value => {
      if (!isTruth && real !== self && rules.attributes.get(name)?.hidden && !(name in real.attributes))
        this.reading.guessed = true;
      return this.read(id, name);
    };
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
