import { norm } from '../../core/geometry.ts';
import { CellCollider, type Collider } from '../collider.ts';
import { Grid } from '../grid.ts';
import type { Walls } from '../sweep.ts';
import { NOBODY } from './bodies.ts';
import { FAR_SIGHT, LOOK_EVERY } from './path-follower.ts';
import type { Roster } from './roster.ts';
import { Router } from './router.ts';

/** How near to a goal is near enough, unless a member is told otherwise. */
export const NEAR_ENOUGH = 0.1;
/** Seconds between a member's tries when it has no route. */
const RETRY_EVERY = 1;
/** How far off it aims where there are costs or one-way cells: a longer short cut could cross what the route went round. */
const NEAR_SIGHT = 1.5;
/** Seconds for which a member tries to make another step off its goal. */
const GIVES_UP_AFTER = 0.3;

/** Gives the members that have goals their preferred velocities, and says when they have arrived. */
export class Guide {
  private readonly roster: Roster;
  private readonly router: Router;
  private readonly rowOf: (id: string) => number;
  private readonly grid: Grid | null;
  private readonly walls: Collider;

  /** `rowOf` gives `NOBODY` for an unknown id. */
  constructor(walls: Walls, roster: Roster, rowOf: (id: string) => number) {
    this.roster = roster;
    this.router = new Router(walls);
    this.grid = walls instanceof Grid ? walls : null;
    this.walls = new CellCollider(walls);
    this.rowOf = rowOf;
  }

  lead(dt: number): void {
    const { speed, preferredX, preferredY, status, looksIn, stepsLeft, within, count } = this.roster;
    for (let body = 0; body < count; body++) {
      if (status[body] === 'free') continue;
      preferredX[body] = preferredY[body] = 0;
      if (status[body] === 'arrived' && !this.setsOffAgain(body)) continue;
      looksIn[body] = Math.max(0, looksIn[body] - dt);
      if (looksIn[body] === 0 || (status[body] === 'moving' && this.roster.corridor[body] === null)) this.look(body);
      if (status[body] !== 'moving') continue;

      const left = this.roster.head(body, speed[body], dt);
      if (stepsLeft[body] === 0) {
        const isThere = left <= within[body] + 1e-9 && (left <= NEAR_ENOUGH || this.isNearGoal(body));
        if (isThere || this.isPlaceTaken(body)) this.arrive(body);
      } else if (left <= 2 * (speed[body] * dt)) {
        looksIn[body] = 0;
      }
    }
  }

  /** A member that was moved half its size from where it came to rest goes back. */
  private setsOffAgain(body: number): boolean {
    const { x, y, w, h, aimX, aimY, status, corridor } = this.roster;
    const across = aimX[body] - x[body];
    const down = aimY[body] - y[body];
    if (corridor[body] !== null && Math.sqrt(across * across + down * down) <= Math.max(w[body], h[body]) / 2)
      return false;
    status[body] = 'moving';
    corridor[body] = null;
    return true;
  }

  private look(body: number): void {
    const { roster, grid } = this;
    const [old, goal] = [roster.corridor[body], roster.goal[body]];
    const sight = grid?.cells.isUniform ? FAR_SIGHT : NEAR_SIGHT;
    if (!old || (grid && !roster.look(body, this.walls, sight))) {
      roster.setCorridor(body, goal && this.router.plan(roster.boxOf(body), goal));
      if (roster.corridor[body] && grid) roster.look(body, this.walls, sight);
      else if (roster.corridor[body]) roster.moveAim(body, roster.stepsLeft[body]);
    }
    const route = roster.corridor[body];
    roster.status[body] = route ? 'moving' : 'no-route';
    // Members that set off together look on different steps.
    roster.looksIn[body] = route ? LOOK_EVERY * (old ? 1 : ((body % 16) + 1) / 16) : RETRY_EVERY;
    if (this.isNearGoal(body) || this.isPlaceTaken(body)) this.arrive(body);
  }

  private arrive(body: number): void {
    const { roster } = this;
    if (!roster.corridor[body]) return;
    roster.aimX[body] = roster.x[body];
    roster.aimY[body] = roster.y[body];
    roster.preferredX[body] = roster.preferredY[body] = 0;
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
