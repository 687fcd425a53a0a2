import { type Box, norm } from '../../core/geometry.ts';
import type { Walls } from '../sweep.ts';
import { NOBODY } from './bodies.ts';
import type { Roster } from './roster.ts';
import { Router } from './route.ts';

/** How near to a goal is near enough, unless a member is told otherwise. */
export const NEAR_ENOUGH = 0.1;
/** Seconds between a member's looks along its route, and between its tries when there is none. */
const LOOK_EVERY = 0.25;
const RETRY_EVERY = 1;
/** Seconds for which a member tries to make another step off its goal. */
const GIVES_UP_AFTER = 0.3;

/** Gives the members that have goals their preferred velocities, and says when they have arrived. */
export class Guide {
  private readonly roster: Roster;
  private readonly router: Router;
  private readonly rowOf: (id: string) => number;
  private readonly box: Box = { x: 0.5, y: 0.5, w: 0.5, h: 0.5 };

  /** `rowOf` gives `NOBODY` for an unknown id. */
  constructor(walls: Walls, roster: Roster, rowOf: (id: string) => number) {
    this.roster = roster;
    this.router = new Router(walls);
    this.rowOf = rowOf;
  }

  lead(dt: number): void {
    const { x, y, speed, preferredX, preferredY, status, looksIn, aimX, aimY, aimsAtEnd, within, count } = this.roster;
    for (let body = 0; body < count; body++) {
      if (status[body] === 'free') continue;
      preferredX[body] = preferredY[body] = 0;
      if (status[body] === 'arrived' && !this.setsOffAgain(body)) continue;
      looksIn[body] = Math.max(0, looksIn[body] - dt);
      if (looksIn[body] === 0 || (status[body] === 'moving' && this.roster.route[body] === null)) this.look(body);
      if (status[body] !== 'moving') continue;

      const across = aimX[body] - x[body];
      const down = aimY[body] - y[body];
      const left = Math.sqrt(across * across + down * down);
      const stride = speed[body] * dt;
      if (aimsAtEnd[body]) {
        const isThere = left <= within[body] + 1e-9 && (left <= NEAR_ENOUGH || this.isNearGoal(body));
        if (isThere || this.isPlaceTaken(body)) this.arrive(body);
      } else if (left <= 2 * stride) {
        looksIn[body] = 0;
      }
      if (left === 0 || status[body] !== 'moving') continue;
      const pace = left < stride ? 1 / dt : speed[body] / left;
      preferredX[body] = across * pace + 0;
      preferredY[body] = down * pace + 0;
    }
  }

  /** A member that was moved half its size from where it came to rest goes back. */
  private setsOffAgain(body: number): boolean {
    const { x, y, w, h, aimX, aimY, status, route } = this.roster;
    const across = aimX[body] - x[body];
    const down = aimY[body] - y[body];
    if (route[body] !== null && Math.sqrt(across * across + down * down) <= Math.max(w[body], h[body]) / 2)
      return false;
    status[body] = 'moving';
    route[body] = null;
    return true;
  }

  private look(body: number): void {
    const { roster, router, box } = this;
    const old = roster.route[body];
    const goal = roster.goal[body];
    box.x = roster.x[body];
    box.y = roster.y[body];
    box.w = roster.w[body];
    box.h = roster.h[body];
    const route = old && router.look(box, old) ? old : goal && router.plan(box, goal);
    roster.setRoute(body, route);
    roster.status[body] = route ? 'moving' : 'no-route';
    // Members that set off together look on different steps.
    roster.looksIn[body] = route ? LOOK_EVERY * (old ? 1 : ((body % 16) + 1) / 16) : RETRY_EVERY;
    if (this.isNearGoal(body) || this.isPlaceTaken(body)) this.arrive(body);
  }

  private arrive(body: number): void {
    const { roster } = this;
    const route = roster.route[body];
    if (!route) return;
    route.aim.x = roster.x[body];
    route.aim.y = roster.y[body];
    roster.setRoute(body, route);
    roster.status[body] = 'arrived';
  }

  private isNearGoal(body: number): boolean {
    const { x, y, within } = this.roster;
    const goal = this.roster.goal[body];
    if (!goal) return false;
    const across = goal.x - x[body];
    const down = goal.y - y[body];
    return across * across + down * down <= within[body] * within[body];
  }

  /** It is held up by those who came to the same goal, or by one who stands on the goal and cannot move off. */
  private isPlaceTaken(body: number): boolean {
    const { x, y, w, h, preferredX, preferredY, waited, stalledFor, holdsCourse, status, goal } = this.roster;
    const id = this.roster.hinderedBy[body];
    const blocker = waited[body] > 0 && id !== null ? this.rowOf(id) : NOBODY;
    const own = goal[body];
    if (blocker === NOBODY || preferredX[blocker] !== 0 || preferredY[blocker] !== 0 || !own) return false;
    const touching = (Math.max(w[blocker], h[blocker]) + Math.max(w[body], h[body])) / 2;
    const other = status[blocker] === 'arrived' ? goal[blocker] : null;
    if (other && norm(other.x - own.x, other.y - own.y) < touching) return true;
    const isFixed = holdsCourse[blocker] === 1 || stalledFor[body] > GIVES_UP_AFTER;
    return isFixed && norm(x[blocker] - own.x, y[blocker] - own.y) < touching;
  }
}
