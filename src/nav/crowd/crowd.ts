import { inputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';
import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { suggest } from '../../core/suggest.ts';
import { checkAmount, checkCount, checkOnMap, checkPosition, misuse } from '../checks.ts';
import { Grid } from '../grid.ts';
import { fits, type Walls } from '../sweep.ts';
import { NOBODY } from './bodies.ts';
import { amongCells } from './cell-room.ts';
import { Guide, NEAR_ENOUGH } from './guide.ts';
import { explainMember, GONE, type Member, MemberView } from './member.ts';
import { createMover, type Mover, type MoverOptions } from './mover.ts';
import { copyState, type Journey, type MemberState, Roster } from './roster.ts';
import { moverShapes } from './shapes.ts';
import { type AvoidanceOptions, Traffic } from './traffic.ts';

const SAVE_VERSION = 1;

/** Plain data that survives JSON. It does not hold the walls or the options. */
export interface CrowdSave {
  crowd: typeof SAVE_VERSION;
  added: number;
  members: MemberState[];
}

export interface MemberOptions extends Omit<MoverOptions, 'id'> {
  /** `member-1`, `member-2` and so on unless given. */
  id?: string;
  goal?: Point;
  /** How near to the goal is near enough. 0.1 unless given. */
  within?: number;
}

/** Bodies that find their way and keep out of each other's, in cells and seconds. */
export class Crowd {
  private views: MemberView[] = [];
  private readonly byId = new Map<string, MemberView>();
  private added = 0;
  private readonly walls: Walls;
  private readonly roster = new Roster();
  private readonly traffic: Traffic;
  private readonly guide: Guide;

  constructor(walls: Walls, options?: AvoidanceOptions) {
    this.walls = walls;
    this.traffic = new Traffic(amongCells(walls), this.roster, options);
    this.guide = new Guide(walls, this.roster, (id) => this.byId.get(id)?.row ?? NOBODY);
  }

  /** In the order in which they were added, which settles ties. A removal makes a new list, so a loop may remove. */
  get members(): readonly Member[] {
    return this.views;
  }

  add(options: MemberOptions): Member {
    checkPosition('A member', options);
    let number = this.added + 1;
    while (options.id === undefined && this.byId.has(`member-${number}`)) number++;
    const { id = `member-${number}`, x, y, speed, preferred, givesWay } = options;
    const mover = createMover({ id, x, y, w: options.w, h: options.h, speed, preferred, givesWay });
    const { w, h } = mover;
    if (this.byId.has(id)) throw new RangeError(`The crowd already has a member "${id}".`);
    if (!fits(this.walls, { x, y, w, h }))
      throw new RangeError(`A body of ${w} × ${h} at (${x}, ${y}) overlaps a wall.`);
    const goal = options.goal ? this.checkGoal(options.goal) : null;
    const within = checkAmount('within', options.within ?? NEAR_ENOUGH);
    this.added = number;
    return this.enrol(mover, { status: goal ? 'moving' : 'free', goal, within, route: null, looksIn: 0 });
  }

  /** Says whether there was such a member. */
  remove(id: string): boolean {
    const gone = this.byId.get(id);
    if (!gone) return false;
    this.roster.removeRows([gone.row]);
    this.views = this.views.filter((view) => view !== gone);
    for (let row = gone.row; row < this.views.length; row++) this.views[row].row = row;
    gone.row = GONE;
    return this.byId.delete(id);
  }

  get(id: string): Member | undefined {
    return this.byId.get(id);
  }

  /** Sends a member to a point: round the walls if they are a grid, and straight otherwise. */
  setGoal(id: string, goal: Point, within = NEAR_ENOUGH): void {
    const { roster } = this;
    const row = this.rowOf(id);
    const place = this.checkGoal(goal);
    roster.within[row] = checkAmount('within', within);
    const old = roster.goal[row];
    if (old?.x === place.x && old.y === place.y) return;
    roster.goal[row] = place;
    roster.status[row] = 'moving';
    roster.setCorridor(row, null);
  }

  /** Drops a member's goal, and gives it a velocity to keep to as well as it can. */
  setVelocity(id: string, velocity: Point): void {
    const { roster } = this;
    const row = this.rowOf(id);
    checkPosition('velocity', velocity);
    roster.status[row] = 'free';
    roster.goal[row] = roster.corridor[row] = null;
    roster.preferredX[row] = velocity.x;
    roster.preferredY[row] = velocity.y;
  }

  step(dt: number): void {
    if (checkAmount('dt', dt) === 0) return;
    this.guide.lead(dt);
    this.roster.steerAll();
    this.traffic.steer(dt);
    const { x, y, velocityX, velocityY, count } = this.roster;
    for (let row = 0; row < count; row++) {
      x[row] += velocityX[row] * dt;
      y[row] += velocityY[row] * dt;
    }
  }

  /** Such as "going to (9, 4): giving way to member-2". */
  why(id: string): string {
    return explainMember(this.roster.stateOf(this.rowOf(id)));
  }

  /** What `moverShapes` draws, and what is left of each route, in the role `path`. */
  shapes(): Shape[] {
    const states = this.views.map(({ row }) => this.roster.stateOf(row));
    const routes = states.flatMap(({ id, x, y, status, route }, row): Shape[] =>
      route && status === 'moving'
        ? [{ type: 'line', role: 'path', owner: id, points: [{ x, y }, ...this.roster.pointsLeft(row)] }]
        : [],
    );
    return [...routes, ...moverShapes(states)];
  }

  save(): CrowdSave {
    const members = this.views.map(({ row }) => copyState(this.roster.stateOf(row)));
    return { crowd: SAVE_VERSION, added: this.added, members };
  }

  /** Replaces every member. A bad save throws an `InputError` and changes nothing. */
  load(save: CrowdSave): void {
    const states = checkSave(save);
    for (const view of this.views) view.row = GONE;
    this.views = [];
    this.byId.clear();
    this.roster.count = 0;
    this.added = save.added;
    for (const state of states) this.enrol(state, state);
  }

  private enrol(mover: Mover, journey: Journey): Member {
    const view = new MemberView(this.roster, this.roster.append(mover, journey));
    this.views.push(view);
    this.byId.set(view.id, view);
    return view;
  }

  private rowOf(id: string): number {
    const view = this.byId.get(id);
    if (!view) throw new RangeError(`The crowd has no member "${id}". ${suggest(String(id), this.byId.keys())}`);
    return view.row;
  }

  private checkGoal(goal: Point): Point {
    checkPosition('goal', goal);
    if (this.walls instanceof Grid) checkOnMap('goal', goal.x, goal.y, this.walls, true);
    return { x: goal.x, y: goal.y };
  }
}

/** Gives a copy of each member's state. */
function checkSave(save: CrowdSave): MemberState[] {
  checkFormat(save?.crowd, SAVE_VERSION, 'crowd', '<save>');
  try {
    if (!Array.isArray(save.members)) throw misuse('members', 'a list', save.members);
    checkCount('added', save.added, 0);
    const states = save.members.map(copyState);
    if (new Set(states.map(({ id }) => id)).size < states.length) throw new RangeError('Two members have one id.');
    return states;
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw inputError('<save>', `this is not a crowd that can be loaded. ${cause.message}`, { cause });
  }
}

/** A crowd simulation: its members find paths to their goals, avoid each other and move. */
export function createCrowd(walls: Walls, options?: AvoidanceOptions): Crowd {
  return new Crowd(walls, options);
}
