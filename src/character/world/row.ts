import { canSweep, type Walls } from '../../nav/sweep.ts';
import type { Kind } from '../../rules/rules.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Barriers } from '../space/barriers.ts';
import type { Buckets } from './buckets.ts';
import type { Character } from '../tasks/character.ts';

/** What the things of one kind share in a world. */
export interface Filing {
  kind: Kind;
  /** The kind itself, and those that it is a sort of. */
  sorts: string[];
  buckets: Buckets[];
  /** What its bodies cannot move into. */
  walls: Walls;
}

/** A move of more cells than this is swept, since the area round it may be far larger than its track. */
const SHORT_MOVE = 2;

/** A thing in a world, with all that would otherwise be looked up for it on each tick. None of that is saved. */
export class Presence {
  readonly thing: Thing;
  readonly filing: Filing;
  /** Its number in the buckets. */
  readonly slot: number;
  character: Character | null = null;
  private readonly barriers: Barriers;
  /** The edges of some cells round it that were free at one revision of the barriers. */
  private left = 0;
  private top = 0;
  private right = 0;
  private bottom = 0;
  private revision = 0;

  constructor(thing: Thing, filing: Filing, slot: number, barriers: Barriers) {
    this.thing = thing;
    this.filing = filing;
    this.slot = slot;
    this.barriers = barriers;
  }

  /** Whether its body can go straight to a point without entering a wall. */
  canGo(x: number, y: number): boolean {
    const { thing } = this;
    return (
      (this.revision === this.barriers.revision &&
        (x < thing.x ? x : thing.x) - thing.w / 2 >= this.left &&
        (x > thing.x ? x : thing.x) + thing.w / 2 <= this.right &&
        (y < thing.y ? y : thing.y) - thing.h / 2 >= this.top &&
        (y > thing.y ? y : thing.y) + thing.h / 2 <= this.bottom) ||
      this.findsRoom(x, y) ||
      canSweep(this.filing.walls, thing, { x, y })
    );
  }

  /** Whether all the cells round a short move are free. If so, they are remembered for the moves that follow. */
  private findsRoom(x: number, y: number): boolean {
    const { thing, filing } = this;
    if (!(Math.abs(x - thing.x) + Math.abs(y - thing.y) <= SHORT_MOVE)) return false;
    const left = Math.floor(Math.min(x, thing.x) - thing.w / 2);
    const right = Math.ceil(Math.max(x, thing.x) + thing.w / 2);
    const top = Math.floor(Math.min(y, thing.y) - thing.h / 2);
    const bottom = Math.ceil(Math.max(y, thing.y) + thing.h / 2);
    for (let row = top; row < bottom; row++)
      for (let column = left; column < right; column++) if (filing.walls.isSolid(column, row)) return false;
    this.left = left | 0;
    this.top = top | 0;
    this.right = right | 0;
    this.bottom = bottom | 0;
    this.revision = this.barriers.revision;
    return true;
  }
}
