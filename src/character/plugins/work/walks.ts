import { distance, placeOf, type Point } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { canGoStraight } from '../../tasks/moving.ts';
import type { Job } from './job.ts';

/** The most that one search for a job may cost, in the budget's units. A longer walk is estimated. */
const MOST_WORK = 4000;
/** How much longer than a straight line that estimate is, for the part that was not searched. */
const DETOUR = 1.5;

/** The ways that one character knows, for as long as neither it nor the level changes. */
export class Walks {
  private readonly character: Character;
  private known: Character['filter'] | null = null;
  private reaches: ((to: Point, within: number) => boolean) | null = null;
  private hasAsked = false;

  constructor(character: Character) {
    this.character = character;
  }

  /** Something that blocks the way is worked on from beside it. */
  canGetTo(thing: Thing): boolean {
    return this.canReach(thing, this.rangeFor(thing));
  }

  canWalkTo(job: Job): boolean {
    return !job.place || this.canReach(job.place, this.rangeFor(this.targetOf(job)));
  }

  /** In cells. Infinity when it knows of no way. */
  lengthTo(job: Job): number {
    const { character } = this;
    const { self, space, locomotion, runtime, kind } = character;
    const { place } = job;
    if (!place) return 0;
    if (locomotion !== runtime.ground) return locomotion.costTo(self, place);
    if (this.reaches && !this.canWalkTo(job)) return Infinity;
    if (!space.hasLinks && space.isUniform(kind.travel) && canGoStraight(character, place))
      return distance(self, place);
    this.hasAsked = true;
    if (!this.canWalkTo(job)) return Infinity;
    const search = space.findRoute(this.filter, self, place, {
      within: this.rangeFor(this.targetOf(job)),
      budget: MOST_WORK,
    });
    search.advance(Infinity);
    space.budget.spend(search.work);
    const route = search.result;
    if (!route || route.status === 'none') return Infinity;
    const rest = distance(route.points.at(-1) ?? self, place);
    return route.length + (route.status === 'found' ? rest : DETOUR * rest);
  }

  whyNoWay({ place }: Job): string | undefined {
    return place ? this.character.space.explain(this.filter, this.character.self, place) : undefined;
  }

  private get filter(): Character['filter'] {
    return (this.known ??= this.character.filter);
  }

  private canReach(goal: Point, within: number): boolean {
    const { character } = this;
    const { self, space, locomotion, runtime } = character;
    if (locomotion !== runtime.ground) return locomotion.canReach(self, goal);
    // The first that is asked about is the nearest, and is most often in plain view.
    if (!this.hasAsked && canGoStraight(character, goal)) return true;
    this.hasAsked = true;
    return (this.reaches ??= space.reachableFrom(this.filter, placeOf(self)))(goal, within);
  }

  private targetOf({ at, target }: Job): Thing | null {
    return at || target === null ? null : this.character.runtime.world.thing(target);
  }

  private rangeFor(thing: Thing | null): number {
    return thing && this.character.runtime.world.kindOf(thing).blocks ? Math.max(thing.w, thing.h) / 2 + 1 : 0;
  }
}
