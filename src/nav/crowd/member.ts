import type { Box, Point } from '../../core/geometry.ts';
import { checkAmount } from '../checks.ts';
import { explainHindrance, type Hindrance } from './mover.ts';
import type { MemberState, MemberStatus, Roster } from './roster.ts';

/** A live view of one of a crowd. It throws once the member has been removed, or a save has been loaded. */
export interface Member extends Readonly<Box> {
  readonly id: string;
  readonly velocity: Point;
  readonly status: MemberStatus;
  readonly goal: Point | null;
  readonly hindrance: Hindrance | null;
  readonly hinderedBy: string | null;
  speed: number;
  givesWay: boolean;
  /** The id of a member that it walks right up to, rather than round. */
  approaching: string | null;
}

export const GONE = -1;

export class MemberView implements Member {
  readonly id: string;
  /** Its row of the roster, or `GONE`. */
  row: number;
  readonly #roster: Roster;

  constructor(roster: Roster, row: number) {
    this.id = roster.id[row];
    this.row = row;
    this.#roster = roster;
  }

  get x(): number {
    return this.roster.x[this.row];
  }

  get y(): number {
    return this.roster.y[this.row];
  }

  get w(): number {
    return this.roster.w[this.row];
  }

  get h(): number {
    return this.roster.h[this.row];
  }

  get velocity(): Point {
    return { x: this.roster.velocityX[this.row], y: this.roster.velocityY[this.row] };
  }

  get status(): MemberStatus {
    return this.roster.status[this.row];
  }

  get goal(): Point | null {
    const goal = this.roster.goal[this.row];
    return goal && { x: goal.x, y: goal.y };
  }

  get hindrance(): Hindrance | null {
    return this.roster.hindrance[this.row];
  }

  get hinderedBy(): string | null {
    return this.roster.hinderedBy[this.row];
  }

  get speed(): number {
    return this.roster.speed[this.row];
  }

  set speed(speed: number) {
    this.roster.speed[this.row] = checkAmount('speed', speed);
  }

  get givesWay(): boolean {
    return !this.roster.holdsCourse[this.row];
  }

  set givesWay(givesWay: boolean) {
    this.roster.holdsCourse[this.row] = givesWay ? 0 : 1;
  }

  get approaching(): string | null {
    return this.roster.approaching[this.row];
  }

  set approaching(id: string | null) {
    this.roster.approaching[this.row] = id ?? null;
  }

  private get roster(): Roster {
    if (this.row !== GONE) return this.#roster;
    throw new RangeError(`"${this.id}" has been removed, or a save has been loaded. Ask the crowd for it again.`);
  }
}

/** What a member is doing, and what holds it up. */
export function explainMember(member: MemberState): string {
  const { status, goal, preferred } = member;
  const place = goal && `(${goal.x}, ${goal.y})`;
  const doing = {
    free: preferred.x === 0 && preferred.y === 0 ? 'standing' : 'moving',
    moving: `going to ${place}`,
    arrived: `has arrived at ${place}`,
    'no-route': `has no route to ${place} that its body fits`,
  }[status];
  const hindrance = explainHindrance(member);
  return hindrance === null ? doing : `${doing}: ${hindrance}`;
}
