import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Situation } from '../../../tactics/choose/measures.ts';
import type { TacticsSettings } from '../../../tactics/settings.ts';
import { coverShapes, exposureShapes } from '../../../tactics/shapes.ts';
import type { AreaSearch } from '../../../tactics/squad/area-search.ts';
import type { AttackTurns } from '../../../tactics/squad/attack-turns.ts';
import type { Leapfrog } from '../../../tactics/squad/leapfrog.ts';
import { createTactics, type Tactics } from '../../../tactics/tactics.ts';
import { accessOf, travellerOf } from '../../space/query-filter.ts';
import type { Character, Progress, Runtime, System } from '../../tasks/character.ts';
import { isStanding } from '../../tasks/moving.ts';
import type { Overlay } from '../../world/overlays.ts';
import { AttackTokens, type SavedTokens } from './attack-tokens.ts';
import { type MissileKind, Missiles, type SavedMissiles } from './missiles.ts';

/** What one character is doing by a tactical word. It lasts while the word gets its tick. */
export interface Stint {
  /** The use of the word that it belongs to. */
  key: string;
  tick: number;
  /** The place that it has reserved. */
  spot: Point | null;
  why: string | null;
  /** Where the threats were when it last looked. */
  threats: Point[];
  crouches: boolean;
  /** How far it has got with firing, by an action that has phases. */
  shot?: Progress;
}

/** What those who do one manoeuvre together share. */
export interface Squad {
  /** In the order in which they joined, each with the tick on which it last took part. */
  members: { id: string; tick: number }[];
  leapfrog: Leapfrog;
  search: AreaSearch | null;
  /** Only in older saves. */
  turns?: AttackTurns;
}

export interface SavedBattlefield {
  stints: [id: string, stint: Stint][];
  squads: [name: string, squad: Squad][];
  missiles: SavedMissiles;
  tokens?: SavedTokens;
}

/** The tactical tables of one cast, and what its characters have claimed and agreed. */
export class Battlefield implements System {
  readonly tactics: Tactics;
  readonly missiles: Missiles;
  readonly tokens: AttackTokens;
  private readonly runtime: Runtime;
  private stints = new Map<string, Stint>();
  private squads = new Map<string, Squad>();

  constructor(runtime: Runtime, settings: TacticsSettings, kinds: ReadonlyMap<string, MissileKind>) {
    this.runtime = runtime;
    // Every cell is a point, and its rows are baked when first read, so no answer depends on when the game was loaded.
    this.tactics = createTactics(runtime.world.space.graph, {
      ...settings,
      spacing: 0,
      throws: Object.fromEntries(kinds),
    });
    this.missiles = new Missiles(runtime, kinds);
    this.tokens = new AttackTokens(runtime);
  }

  load(saved?: SavedBattlefield): void {
    this.missiles.load(saved?.missiles ?? []);
    this.stints = new Map(saved?.stints);
    this.squads = new Map(saved?.squads);
    this.tokens.load(saved?.tokens);
    for (const [name, { turns }] of this.squads) if (turns?.length) this.tokens.adoptTurns(name, turns.splice(0));
  }

  /** The character's stint at a word, begun afresh unless it was at that word on the last tick. */
  stint({ self, view }: Character, key: string): Stint {
    const known = this.stints.get(self.id);
    const stint = known?.key === key ? known : { key, tick: 0, spot: null, why: null, threats: [], crouches: false };
    this.stints.set(self.id, Object.assign(stint, { tick: view.tick, crouches: false }));
    return stint;
  }

  /** Joins those of its group who are doing a manoeuvre, or stays among them for one more tick. */
  squad({ self: { id }, kind, view: { tick } }: Character, manoeuvre: string): Squad {
    const name = `${kind.group} ${manoeuvre}`;
    const squad = this.squads.get(name) ?? { members: [], leapfrog: [], search: null };
    this.squads.set(name, squad);
    const member = squad.members.find((one) => one.id === id);
    if (member) member.tick = tick;
    else squad.members.push({ id, tick });
    return squad;
  }

  /** What a character knows as it chooses a place. Its group keeps it told of where they are and are going. */
  situation({ self, kind, space, filter }: Character, threats: readonly Point[]): Situation & { from: Point } {
    const mates = [...this.runtime.characters.values()].filter(
      (one) => one.self !== self && one.kind.group === kind.group,
    );
    const claims = mates.flatMap((mate) => this.stints.get(mate.self.id)?.spot ?? []);
    const standing = mates.filter((mate) => isStanding(mate, mate.self));
    return {
      from: space.clamp(self),
      threats: threats.map((threat) => space.clamp(threat)),
      friends: mates.map((mate) => space.clamp(mate.self)),
      taken: [...claims, ...standing.map((mate) => space.clamp(mate.self))],
      traveller: travellerOf(filter),
      access: accessOf(filter),
      nameOf: (position) => space.nameOf(position),
    };
  }

  /** Whether any of some threats would see a body at a place. */
  isExposed(place: Point, threats: readonly Point[], stance: 'standing' | 'crouched'): boolean {
    const { probe, settings } = this.tactics;
    this.tactics.catchUp();
    return threats.some(
      (threat) => distance(threat, place) <= settings.range && probe.sees(threat, place, settings[stance]),
    );
  }

  hides(viewer: Thing, thing: Thing): boolean {
    if (thing.attributes.crouched !== true) return false;
    this.tactics.catchUp();
    return !this.tactics.probe.sees(viewer, thing, this.tactics.settings.crouched);
  }

  removed({ id }: Thing): void {
    this.stints.delete(id);
    this.tokens.removed(id);
    this.keepMembers((member) => member.id !== id);
  }

  afterThinking(): void {
    const { world } = this.runtime;
    for (const [id, { tick, crouches }] of this.stints) {
      const { attributes } = world.thing(id) as Thing;
      attributes.crouched = crouches && tick === world.tick;
      if (tick < world.tick) this.stints.delete(id);
    }
    this.keepMembers(({ tick }) => tick === world.tick);
    this.tokens.afterThinking();
  }

  endTick(): void {
    this.missiles.fly();
  }

  why(character: Character): string[] {
    const why = this.stints.get(character.self.id)?.why;
    return [...(why ? [why] : []), ...this.tokens.why(character)];
  }

  shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    const { tactics, stints } = this;
    const places = [...stints.values()].flatMap((stint) => stint.threats);
    const threats = [...new Map(places.map((place) => [`${place.x},${place.y},${place.z}`, place])).values()];
    const spots = [...stints].flatMap(([owner, { spot }]): Shape[] =>
      spot ? [{ type: 'circle', role: 'spot', owner, ...placeOf(spot), radius: tactics.settings.size / 2 }] : [],
    );
    return [
      ...(wanted.has('exposure') ? exposureShapes(tactics, threats) : []),
      ...(wanted.has('cover') ? coverShapes(tactics, threats) : []),
      ...(wanted.has('paths') ? [...spots, ...this.tokens.shapes()] : []),
      ...(wanted.has('throws') ? this.missiles.shapes() : []),
    ];
  }

  save(): SavedBattlefield {
    return {
      stints: [...this.stints],
      squads: [...this.squads],
      missiles: this.missiles.save(),
      tokens: this.tokens.save(),
    };
  }

  private keepMembers(stays: (member: Squad['members'][0]) => boolean): void {
    for (const [name, squad] of this.squads) {
      squad.members = squad.members.filter(stays);
      const isMember = (id: string): boolean => squad.members.some((member) => member.id === id);
      squad.leapfrog = squad.leapfrog.filter(({ id }) => isMember(id));
      if (squad.search)
        squad.search.heading = Object.fromEntries(Object.entries(squad.search.heading).filter(([id]) => isMember(id)));
      if (squad.members.length === 0) this.squads.delete(name);
    }
  }
}
