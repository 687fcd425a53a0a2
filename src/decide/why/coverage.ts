import type { Brain } from '../brain.ts';
import { type Finding, finding } from '../check.ts';
import { isAction, nameOf } from '../names.ts';
import { type Place, placesUnder } from '../outline.ts';

/** What the minds that are watched with it have done. Keep one for each brain: it goes by paths. */
export class Coverage {
  private readonly taken = new Set<string>();

  /** @internal */
  add(place: Place): void {
    for (let above: Place | null = place; above && !this.taken.has(above.path); above = above.parent) {
      this.taken.add(above.path);
    }
  }

  /** The largest branches in which no action has run, the states never entered and the transitions never taken. */
  neverTaken<Agent>(brain: Brain<Agent>): Finding[] {
    const { outline } = brain.program;
    const visit = (place: Place): Finding[] => {
      const { type } = place.node;
      if (this.taken.has(place.path)) return place.children.flatMap(visit);
      if (type === 'state') return [finding(place, `the state "${nameOf(place)}" was never entered.`)];
      if (type === 'transition') return [finding(place, `the transition "${nameOf(place)}" was never taken.`)];
      return placesUnder(place).some(isAction) ? [finding(place, `"${nameOf(place)}" never ran.`)] : [];
    };
    return [outline.root, ...outline.body].flatMap(visit);
  }
}

/** A record of which branches have been taken, for finding those that never are. */
export function createCoverage(): Coverage {
  return new Coverage();
}
