import type { Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { RuleAction } from '../../../rules/actions.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation, Thing } from '../../../rules/thing.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import { amount } from '../../tasks/word.ts';
import type { ActionEvent, UseIntent } from '../../world/intents.ts';
import type { Overlay } from '../../world/overlays.ts';
import type { Row } from '../../world/row.ts';
import { aimAt, friendInLine, withError } from './aim.ts';
import { towards } from './geometry.ts';
import { COMBAT, HitSystem, type SavedCombat } from './hit-system.ts';
import { type ProjectileKind, Projectiles } from './projectiles.ts';
import { Rings } from './rings.ts';
import type { Teams } from './teams.ts';

/** A scenario's fields for fighting, compiled. */
export interface CombatRules {
  teams: Teams;
  poise: ReadonlyMap<string, number>;
  projectiles: ReadonlyMap<string, ProjectileKind>;
  hits: ReadonlyMap<string, { damage: Evaluate<Situation, number>; stun: number | null; knockback: number }>;
  aims: ReadonlyMap<string, Aim>;
}

export interface Aim {
  speed: number;
  error: Evaluate<Situation, number>;
  projectile: { kind: string; hasSize: boolean } | null;
}

/** What a fighting word tells the tools of its latest tick. It is worked out only if they ask. */
export interface Remark {
  why(): string;
  shapes?(): Shape[];
}

/** The host is told of a turn once it is more than about five degrees. */
const SAME_WAY = 0.996;

/** Hits, teams, rings and shots in one cast. */
export class Combat extends HitSystem implements System {
  readonly refusesByPlace = true;
  readonly teams: Teams;
  readonly rings: Rings;
  readonly projectiles: Projectiles;
  private readonly runtime: Runtime;
  private readonly rules: CombatRules;
  private aims = new Map<string, Point>();
  private facings = new Map<string, Point>();
  /** This tick's, and who made each. */
  private remarks: Remark[] = [];
  private remarkers: string[] = [];

  constructor(runtime: Runtime, rules: CombatRules) {
    super(runtime, rules.poise);
    this.runtime = runtime;
    this.rules = rules;
    this.teams = rules.teams;
    this.rings = new Rings(runtime);
    this.projectiles = new Projectiles(runtime, rules.projectiles, rules.teams);
  }

  protected override fighting(): Omit<SavedCombat, 'wounds'> {
    const { rings, projectiles, aims, facings } = this;
    return { rings: rings.save(), flights: projectiles.flights, aims: [...aims], facings: [...facings] };
  }

  override load(saved?: SavedCombat): void {
    super.load(saved);
    this.rings.load(saved?.rings);
    this.projectiles.flights = saved?.flights ?? [];
    this.aims = new Map(saved?.aims);
    this.facings = new Map(saved?.facings);
    this.beforeThinking();
  }

  added(thing: Row): void {
    const team = this.teams.startOf(thing.kind);
    if (team !== undefined) thing.attributes.team ||= team;
  }

  override removed(thing: Thing): void {
    super.removed(thing);
    this.aims.delete(thing.id);
  }

  beforeThinking(): void {
    this.remarks = [];
    this.remarkers = [];
  }

  override afterThinking(): void {
    this.rings.afterThinking();
    super.afterThinking();
  }

  endTick(): void {
    const { world } = this.runtime;
    for (const [id, { x, y }] of this.facings) {
      const thing = world.thing(id);
      if (thing) world.table.face(thing.index, x, y);
    }
    if (this.facings.size > 0) this.facings = new Map();
    this.projectiles.fly();
  }

  /** Has a character keep its eyes on a place while it moves some other way. */
  strafe(character: Character, at: Point): void {
    const { self } = character;
    const { table } = this.runtime.world;
    character.stayAwake();
    const now = { x: table.facingX[self.index], y: table.facingY[self.index] };
    const wanted = towards(table.boxOf(self.index), at, now);
    const isTurn = wanted.x * now.x + wanted.y * now.y < SAME_WAY;
    this.facings.set(self.id, isTurn ? wanted : now);
    if (isTurn)
      character.intents.push({ type: 'face', id: self.id, ...character.runtime.world.frame.facingToGame(wanted) });
  }

  remark({ self }: Character, remark: Remark): void {
    this.remarks.push(remark);
    this.remarkers.push(self.id);
  }

  refuses(character: Character, { name }: RuleAction, target: Thing | null): string | undefined {
    const aim = this.rules.aims.get(name);
    if (!aim || !target) return undefined;
    if (!character.view.clearLine(character.self, target)) return `it has no line to ${target.id}`;
    const friend = friendInLine(character, this.teams, aimAt(character, target, aim.speed));
    return friend && friend.id !== target.id ? `${friend.id} is in its line of fire` : undefined;
  }

  asking(character: Character, intent: UseIntent, target: Thing | null): void {
    const aim = this.rules.aims.get(intent.action);
    if (!aim || !target) return;
    const { self, view, runtime } = character;
    const error = aim.error({ self, view, target, tool: null });
    const point = withError(character, aimAt(character, target, aim.speed), error);
    this.aims.set(self.id, point);
    runtime.world.table.face(self.index, point.x - self.x, point.y - self.y);
    intent.aim = runtime.world.frame.toGame(point);
  }

  acted({ by, name, target, ok }: ActionEvent): void {
    const { world, characters } = this.runtime;
    const [aim, hit] = [this.rules.aims.get(name), this.rules.hits.get(name)];
    const [actor, victim] = [world.thing(by), world.thing(target ?? '')];
    const point = aim && (this.aims.get(by) ?? victim);
    if (aim) this.aims.delete(by);
    if (!ok || !actor) return;
    if (aim?.projectile && point)
      this.projectiles.send(actor, aim.projectile.kind, point, aim.speed, aim.projectile.hasSize);
    const character = hit && characters.get(target ?? '');
    if (!character) return;
    const damage = amount(hit.damage(world.situationOf(actor, victim)), Number.MAX_SAFE_INTEGER);
    const flight = this.projectiles.flights.find(({ id }) => id === by);
    const from = flight ? { x: character.self.x - flight.way.x, y: character.self.y - flight.way.y } : null;
    this.hits.land(character, { by: flight?.by ?? by, from, damage, stun: hit.stun, knockback: hit.knockback });
  }

  override why(character: Character): string[] {
    const own = this.remarks.filter((_, index) => this.remarkers[index] === character.self.id);
    return [...super.why(character), ...own.map((remark) => remark.why())];
  }

  override shapes(wanted: ReadonlySet<Overlay>): Shape[] {
    const remarked = this.remarks.flatMap((remark, index) =>
      (remark.shapes?.() ?? []).map((shape) => ({ ...shape, owner: this.remarkers[index] })),
    );
    return [
      ...(wanted.has('paths') ? remarked : []),
      ...super.shapes(wanted),
      ...(wanted.has('throws') ? this.projectiles.shapes() : []),
    ];
  }
}

export function combatOf({ runtime }: Character): Combat {
  return runtime.systems.get(COMBAT) as Combat;
}
