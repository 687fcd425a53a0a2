import type { Problem } from '../../../core/errors.ts';
import { placeOf } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Step } from '../../../plan/goals/scene.ts';
import type { Tasks } from '../../../plan/methods.ts';
import type { Motive } from '../../../plan/motives.ts';
import { flatMap } from '../../../plan/search/lists.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import type { SavedChart } from '../../../sense/seen-cells.ts';
import { SpaceChart } from '../../space/chart.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import { isBarred } from '../../tasks/actions/failed-attempts.ts';
import { claimsOf } from '../../tasks/reservations.ts';
import type { Overlay } from '../../world/overlays.ts';
import { checkGoals } from './check.ts';

/** What a scenario says about planning. */
export interface Agenda {
  tasks: Tasks;
  motives: ReadonlyMap<string, Motive[]>;
  /** The kinds that plans use without claiming them. */
  shared: ReadonlySet<string>;
}

/** What a character is working at on one tick, and for as long as it then sleeps. */
export interface Intention {
  tick: number;
  why: string[];
  steps: Step[];
  /** The steps whose things it holds from now on, if not all. */
  reserving?: Step[];
  /** Set when another had one of those things. */
  wasRefused?: true;
}

interface Saved {
  intentions: [id: string, intention: Intention][];
  charts: [id: string, chart: SavedChart][];
  stationUsers?: string[];
  /** Missing from saves that hold no claims, in which plans make theirs again. */
  hasClaims?: true;
}

/** The `use` of a plan's claims. */
const PLAN = 'plan';
/** The `use` of a claim that lasts only while a step is under way. */
export const STATION = 'station';
const MOST_NAMED = 3;
/** What it costs to look over one memory, in the budget's units. */
const MEMORY_WORK = 1;

/** What the planners of one cast share: what each means to do. */
export class Planners implements System {
  readonly givesPurpose = true;
  readonly agenda: Agenda;
  /** What those who have the map have seen, since they began to look for something. */
  readonly charts = new Map<string, SpaceChart>();
  /** How many were waiting for the budget when this tick began. */
  waiting = 0;
  /** Those who hold a station, or queue for one. */
  readonly stationUsers = new Set<string>();
  private readonly runtime: Runtime;
  private readonly intentions = new Map<string, Intention>();

  constructor(runtime: Runtime, agenda: Agenda) {
    this.runtime = runtime;
    this.agenda = agenda;
  }

  load(saved?: Saved): void {
    for (const table of [this.charts, this.intentions, this.stationUsers]) table.clear();
    for (const id of saved?.stationUsers ?? []) this.stationUsers.add(id);
    for (const [id, intention] of saved?.intentions ?? []) this.intentions.set(id, intention);
    if (!saved?.hasClaims) for (const [id, intention] of this.intentions) this.reserve(id, intention);
    for (const [id, chart] of saved?.charts ?? []) this.charts.set(id, new SpaceChart(this.runtime.world.space, chart));
  }

  /** Says what it is working at, and claims the things of its steps until the next tick. False if another has one of them. */
  intend(id: string, intention: Intention | null): boolean {
    const before = this.intentions.get(id);
    if (intention) this.intentions.set(id, intention);
    else this.intentions.delete(id);
    const isSame = areSame(before?.steps, intention?.steps) && areSame(before?.reserving, intention?.reserving);
    if ((isSame && !before?.wasRefused) || this.reserve(id, intention)) return true;
    if (intention) intention.wasRefused = true;
    return false;
  }

  get hasStations(): boolean {
    return this.stationUsers.size > 0;
  }

  /** Whether a thing needs a claim that a plan has yet to make. */
  mustClaim(by: string, thing: string): boolean {
    const row = this.runtime.world.thing(thing);
    if (!row || this.agenda.shared.has(row.kind)) return false;
    return !claimsOf(this.runtime).find(by, PLAN, thing);
  }

  /** Whether a thing is full, but one of its users has it only for a step, so that it is worth a wait. */
  isBusy(by: string, thing: string): boolean {
    const claims = claimsOf(this.runtime);
    const all = claims.on(thing);
    const isBrief = all.some(({ use, waits }) => use === STATION && !waits) || all.every(({ waits }) => waits);
    return all.length > 0 && isBrief && !claims.hasRoom({ thing, by, use: STATION });
  }

  /** Whether it may plan with a thing: not if others have claimed it, or it has just failed to get there. */
  isFree(character: Character, thing: Thing): boolean {
    return this.whyTaken(character, thing) === undefined && !isBarred(character, '', thing.id, null);
  }

  /** Who has a thing that it may not plan with, as a phrase. */
  whyTaken({ self }: Character, { id, kind, attributes }: Thing): string | undefined {
    const claims = claimsOf(this.runtime);
    if (claims.on(id).length === 0 || this.agenda.shared.has(kind) || attributes.holder === self.id) return undefined;
    return claims.whyNot({ thing: id, by: self.id, use: PLAN });
  }

  /** The nearest few that it knows of and that others have, of some kinds or of each, with who has them. */
  takenAmong(
    character: Character,
    kinds?: readonly string[],
    except: readonly Thing[] = [],
  ): [id: string, why: string][] {
    const { self, memory } = character;
    const { isA } = this.runtime.world.rules.declared;
    const taken = [...memory.all()]
      .filter((thing) => (!kinds || kinds.some((kind) => isA(thing.kind, kind))) && this.whyTaken(character, thing))
      .filter((thing) => !except.includes(thing))
      .sort((a, b) => compareNearness(self, a, b));
    return taken.slice(0, kinds && MOST_NAMED).map((thing) => [thing.id, this.whyTaken(character, thing) as string]);
  }

  /** The free things that it remembers, nearest first: so many of each kind, and all that it holds or that may block the way. */
  thingsFor(character: Character, most = Infinity): { things: Thing[]; isNarrow: boolean } {
    const { self, memory, space } = character;
    const here = placeOf(self);
    const things: Thing[] = [];
    const nearest = new Map<string, Thing[]>();
    let isNarrow = false;
    for (const { kind } of this.runtime.world.archetypes)
      if (!kind.blocks && most < memory.size) nearest.set(kind.name, []);
    for (const thing of memory.all()) {
      const rivals = nearest.get(thing.kind);
      if (!rivals || thing.attributes.holder === self.id) {
        if (this.isFree(character, thing)) things.push(thing);
        continue;
      }
      let place = rivals.length;
      while (place > 0 && compareNearness(here, thing, rivals[place - 1]) < 0) place--;
      // One more than is wanted is kept, to show that some are left out.
      if (place > most || !this.isFree(character, thing)) continue;
      rivals.splice(place, 0, thing);
      if (rivals.length > most + 1) rivals.pop();
    }
    for (const rivals of nearest.values()) {
      isNarrow ||= rivals.length > most;
      things.push(...rivals.slice(0, Math.max(0, most)));
    }
    space.budget.spend(Math.ceil(MEMORY_WORK * memory.size));
    return { things: things.sort((a, b) => compareNearness(here, a, b)), isNarrow };
  }

  stepsOf(id: string): readonly Step[] {
    return this.intentions.get(id)?.steps ?? [];
  }

  chartOf({ self, map }: Character): SpaceChart {
    if (!map && !this.charts.has(self.id)) this.charts.set(self.id, new SpaceChart(this.runtime.world.space));
    return map?.chart ?? (this.charts.get(self.id) as SpaceChart);
  }

  removed({ id }: Thing): void {
    this.intend(id, null);
    this.charts.delete(id);
  }

  beforeThinking(): void {
    this.waiting = this.runtime.world.space.budget.queue.length;
  }

  afterThinking(): void {
    const { world, minds } = this.runtime;
    for (const [id, intention] of this.intentions) {
      if (intention.tick === world.tick) continue;
      const row = world.things.get(id)?.index ?? -1;
      const isAsleep =
        minds.thinks[row] === 1 && minds.thoughtAt[row] < world.tick && minds.suspendedUntil[row] <= world.tick;
      if (isAsleep) intention.tick = world.tick;
      else this.intend(id, null);
    }
    const claims = claimsOf(this.runtime);
    for (const id of this.stationUsers) {
      if (this.stepsOf(id).length === 0) claims.release(id, STATION);
      if (!claims.of(id).some(({ use }) => use === STATION)) this.stationUsers.delete(id);
    }
  }

  why({ self }: Character): string[] {
    return this.intentions.get(self.id)?.why ?? [];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    if (!wanted.has('paths')) return [];
    return [...this.intentions].flatMap(([owner, { steps }]): Shape[] => {
      const { self, view } = this.runtime.characters.get(owner) as Character;
      const stops = [self, ...steps.flatMap(({ target }) => view.thing(target ?? '') ?? [])];
      return stops.length > 1 ? [{ type: 'line', role: 'plan', owner, points: stops.map(placeOf) }] : [];
    });
  }

  check(): Problem[] {
    return checkGoals(this.runtime, this.agenda.motives).problems;
  }

  warnings(): Problem[] {
    return checkGoals(this.runtime, this.agenda.motives).warnings;
  }

  save(): Saved {
    return {
      intentions: [...this.intentions],
      hasClaims: true,
      charts: [...this.charts].map(([id, chart]) => [id, chart.save()]),
      ...(this.hasStations && { stationUsers: [...this.stationUsers] }),
    };
  }

  private reserve(by: string, intention: Intention | null): boolean {
    const claims = claimsOf(this.runtime);
    const things = usedBy(intention?.reserving ?? intention?.steps ?? []);
    claims.release(by, PLAN, things);
    return things.every(
      (thing) =>
        !this.mustClaim(by, thing) ||
        claims.claim({ thing, by, use: PLAN, isImplied: true }) !== null ||
        this.runtime.world.thing(thing)?.values.holder === by ||
        this.isBusy(by, thing),
    );
  }
}

function usedBy(steps: readonly Step[]): string[] {
  return flatMap(steps, ({ action, target, tool }) =>
    action === null ? [] : [target, tool].filter((id) => id !== null),
  );
}

/** By what they say, since a loaded game's steps are copies. */
function areSame(some: readonly Step[] = [], others: readonly Step[] = []): boolean {
  return (
    some.length === others.length &&
    some.every(({ action, target, tool }, index) => {
      const other = others[index];
      return action === other.action && target === other.target && tool === other.tool;
    })
  );
}
