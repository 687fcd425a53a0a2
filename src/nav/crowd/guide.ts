import { distance } from '../../core/geometry.ts';
import type { Walls } from '../sweep.ts';
import type { Driver } from './avoidance.ts';
import { type Member, NEAR_ENOUGH } from './member.ts';
import { Router } from './route.ts';

/** Seconds between a member's looks along its route, and between its tries when there is none. */
const LOOK_EVERY = 0.25;
const RETRY_EVERY = 1;
/** Seconds for which a member tries to make another step off its goal. */
const GIVES_UP_AFTER = 0.3;

/** Gives the members that have goals their preferred velocities, says when they have arrived, and moves all. */
export class Guide implements Driver<Member> {
  private readonly router: Router;
  private readonly find: (id: string) => Member | undefined;

  constructor(walls: Walls, find: (id: string) => Member | undefined) {
    this.router = new Router(walls);
    this.find = find;
  }

  after(member: Member, dt: number): void {
    member.x += member.velocity.x * dt;
    member.y += member.velocity.y * dt;
  }

  before(member: Member, index: number, dt: number): void {
    if (member.goal === null) return;
    const { preferred } = member;
    preferred.x = preferred.y = 0;
    if (member.status === 'arrived' && !this.setsOffAgain(member)) return;
    member.looksIn = Math.max(0, member.looksIn - dt);
    if (member.looksIn === 0) this.look(member, index);
    const { route } = member;
    if (!route || member.status === 'arrived') return;

    const { aim } = route;
    const across = aim.x - member.x;
    const down = aim.y - member.y;
    const left = Math.sqrt(across * across + down * down);
    const stride = member.speed * dt;
    if (route.along < route.length) {
      if (left <= 2 * stride) member.looksIn = 0;
    } else if (
      (left <= member.within + 1e-9 && (left <= NEAR_ENOUGH || this.isNearGoal(member))) ||
      this.isPlaceTaken(member)
    ) {
      this.arrive(member);
      return;
    }
    if (left === 0) return;
    const pace = left < stride ? 1 / dt : member.speed / left;
    preferred.x = across * pace + 0;
    preferred.y = down * pace + 0;
  }

  /** A member that was moved half its size from where it came to rest goes back. */
  private setsOffAgain(member: Member): boolean {
    if (member.route) {
      const across = member.route.aim.x - member.x;
      const down = member.route.aim.y - member.y;
      if (Math.sqrt(across * across + down * down) <= Math.max(member.w, member.h) / 2) return false;
    }
    member.status = 'moving';
    member.route = null;
    member.looksIn = 0;
    return true;
  }

  private look(member: Member, index: number): void {
    const { goal } = member;
    const isFirst = member.route === null;
    if (goal && !(member.route && this.router.look(member, member.route)))
      member.route = this.router.plan(member, goal);
    member.status = member.route ? 'moving' : 'no-route';
    // Members that set off together look on different steps.
    member.looksIn = member.route ? LOOK_EVERY * (isFirst ? ((index % 16) + 1) / 16 : 1) : RETRY_EVERY;
    if (this.isNearGoal(member) || this.isPlaceTaken(member)) this.arrive(member);
  }

  private arrive(member: Member): void {
    if (!member.route) return;
    member.status = 'arrived';
    member.route.aim.x = member.x;
    member.route.aim.y = member.y;
  }

  private isNearGoal({ x, y, goal, within }: Member): boolean {
    return goal !== null && (goal.x - x) * (goal.x - x) + (goal.y - y) * (goal.y - y) <= within * within;
  }

  /** It is held up by those who came to the same goal, or by one who stands on the goal and cannot move off. */
  private isPlaceTaken(member: Member): boolean {
    const { goal } = member;
    const blocker = member.waited > 0 && member.hinderedBy !== null ? this.find(member.hinderedBy) : undefined;
    if (!goal || !blocker || blocker.preferred.x !== 0 || blocker.preferred.y !== 0) return false;
    const touching = (Math.max(blocker.w, blocker.h) + Math.max(member.w, member.h)) / 2;
    if (blocker.status === 'arrived' && blocker.goal !== null && distance(blocker.goal, goal) < touching) return true;
    return (!blocker.givesWay || member.stalledFor > GIVES_UP_AFTER) && distance(blocker, goal) < touching;
  }
}
