import { inputError, suggest } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { checkAmount, checkOnMap, checkPosition, misuse } from '../checks.ts';
import { Grid } from '../grid.ts';
import { fits, type Walls } from '../sweep.ts';
import { Avoider, type AvoidanceOptions } from './avoidance.ts';
import { Guide } from './guide.ts';
import { copyMember, createMember, explainMember, type Member, type MemberOptions, NEAR_ENOUGH } from './member.ts';
import { pointsLeft } from './route.ts';
import { moverShapes } from './shapes.ts';

const SAVE_VERSION = 1;

/** Plain data that survives JSON. It does not hold the walls or the options. */
export interface CrowdSave {
  crowd: typeof SAVE_VERSION;
  added: number;
  members: Member[];
}

/** Bodies that find their way and keep out of each other's, in cells and seconds. */
export class Crowd {
  private list: Member[] = [];
  private byId = new Map<string, Member>();
  private added = 0;
  private readonly walls: Walls;
  private readonly avoidance: Avoider;
  private readonly guide: Guide;

  constructor(walls: Walls, options?: AvoidanceOptions) {
    this.walls = walls;
    this.avoidance = new Avoider(walls, options);
    this.guide = new Guide(walls, (id) => this.byId.get(id));
  }

  /** In the order in which they were added, which settles ties. */
  get members(): readonly Member[] {
    return this.list;
  }

  add(options: MemberOptions): Member {
    checkPosition('A member', options);
    let number = this.added + 1;
    while (options.id === undefined && this.byId.has(`member-${number}`)) number++;
    const member = createMember({ ...options, id: options.id ?? `member-${number}` });
    const { id, x, y, w, h } = member;
    if (this.byId.has(id)) throw new RangeError(`The crowd already has a member "${id}".`);
    if (!fits(this.walls, { x, y, w, h }))
      throw new RangeError(`A body of ${w} × ${h} at (${x}, ${y}) overlaps a wall.`);
    if (options.goal) this.aimAt(member, options.goal, options.within);
    this.added = number;
    this.list.push(member);
    this.byId.set(id, member);
    return member;
  }

  /** Says whether there was such a member. */
  remove(id: string): boolean {
    const member = this.byId.get(id);
    if (member) this.list.splice(this.list.indexOf(member), 1);
    return this.byId.delete(id);
  }

  get(id: string): Member | undefined {
    return this.byId.get(id);
  }

  /** Sends a member to a point: round the walls if they are a grid, and straight otherwise. */
  setGoal(id: string, goal: Point, within?: number): void {
    this.aimAt(this.require(id), goal, within);
  }

  /** Drops a member's goal, and gives it a velocity to keep to as well as it can. */
  setVelocity(id: string, velocity: Point): void {
    const member = this.require(id);
    checkPosition('velocity', velocity);
    member.status = 'free';
    member.goal = member.route = null;
    member.preferred.x = velocity.x;
    member.preferred.y = velocity.y;
  }

  step(dt: number): void {
    this.avoidance.steer(this.list, dt, this.guide);
  }

  /** Such as "going to (9, 4): giving way to member-2". */
  why(id: string): string {
    return explainMember(this.require(id));
  }

  /** What `moverShapes` draws, and what is left of each route, in the role `path`. */
  shapes(): Shape[] {
    const routes = this.list.flatMap(({ id, x, y, status, route }): Shape[] =>
      route && status === 'moving'
        ? [{ type: 'line', role: 'path', owner: id, points: [{ x, y }, ...pointsLeft(route)] }]
        : [],
    );
    return [...routes, ...moverShapes(this.list)];
  }

  save(): CrowdSave {
    return { crowd: SAVE_VERSION, added: this.added, members: this.list.map(copyMember) };
  }

  /** Replaces every member with a new object. A bad save throws an `InputError` and changes nothing. */
  load(save: CrowdSave): void {
    try {
      if (save?.crowd !== SAVE_VERSION) throw misuse('Its format version, "crowd",', String(SAVE_VERSION), save?.crowd);
      if (!Array.isArray(save.members)) throw misuse('members', 'a list', save.members);
      const list = save.members.map(copyMember);
      const byId = new Map(list.map((member) => [member.id, member]));
      if (byId.size < list.length) throw new RangeError('Two members have the same id.');
      [this.added, this.list, this.byId] = [checkAmount('added', save.added), list, byId];
    } catch (cause) {
      if (!(cause instanceof RangeError)) throw cause;
      throw inputError('save', `this is not a crowd that can be loaded. ${cause.message}`, { cause });
    }
  }

  private require(id: string): Member {
    const member = this.byId.get(id);
    if (!member) throw new RangeError(`The crowd has no member "${id}". ${suggest(String(id), this.byId.keys())}`);
    return member;
  }

  private aimAt(member: Member, goal: Point, within = NEAR_ENOUGH): void {
    checkPosition('goal', goal);
    if (this.walls instanceof Grid) checkOnMap('goal', goal.x, goal.y, this.walls, true);
    member.within = checkAmount('within', within);
    if (member.goal?.x === goal.x && member.goal.y === goal.y) return;
    member.goal = { x: goal.x, y: goal.y };
    member.status = 'moving';
    member.route = null;
    member.looksIn = 0;
  }
}

export function createCrowd(walls: Walls, options?: AvoidanceOptions): Crowd {
  return new Crowd(walls, options);
}
