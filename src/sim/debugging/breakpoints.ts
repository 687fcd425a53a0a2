import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { brainNameOf, isDeciding } from '../../character/cast/inspect/why.ts';
import type { CastEvent } from '../../character/world/intents.ts';
import { trailOf } from '../../decide/why/trail.ts';
import { type BrainPart, leadsTo, movedPlace, partsOf, placeIn } from './brain-places.ts';
import { watchExpression } from './watch-expression.ts';

/** A `place` is where the node or the transition is written, as `placeKey` gives it. */
export type Breakpoint = { text: string } & (
  | { type: 'node'; place: string }
  | { type: 'transition'; from: string[]; to: string; place?: string }
  | { type: 'expression'; self: string | null }
);

export function keyOfBreakpoint(one: Breakpoint): string {
  return `${one.type} ${one.type === 'expression' ? `${one.self} ${one.text}` : (one.place ?? one.text)}`;
}

export function isSameBreakpoint(a: Breakpoint, b: Breakpoint): boolean {
  return keyOfBreakpoint(a) === keyOfBreakpoint(b);
}

type Of<Type> = Extract<Breakpoint, { type: Type }>;

interface Armed {
  breakpoint: Breakpoint;
  /** For an expression. */
  test?: (cast: Cast) => string[];
  /** Those of whom it held on the tick before. */
  held: ReadonlySet<string>;
  /** By the edition that is playing, and then by brain: the parts that it is set on. */
  parts: WeakMap<Scenario, Map<string, BrainPart[]>>;
}

export interface Hit {
  breakpoint: Breakpoint;
  /** The character that it stopped for, if any. */
  id: string | null;
}

function isTaken({ from, to }: Of<'transition'>, event: Extract<CastEvent, { type: 'transition' }>): boolean {
  const isOne = (written: string, state: string): boolean => written.split('.')[0] === state;
  return (
    (to === '' || isOne(to, event.to)) && from.some((one) => one === 'any' || one === '*' || isOne(one, event.from))
  );
}

/** Each breaks when it begins to hold of a character. Their places are those of the latest files. */
export class Breakpoints {
  private armed: Armed[] = [];
  private latest: Scenario | null = null;

  get list(): Breakpoint[] {
    return this.armed.map(({ breakpoint }) => breakpoint);
  }

  /** Throws for a faulty expression, and then changes nothing. */
  set(breakpoints: readonly Breakpoint[], cast: Cast): void {
    this.armed = breakpoints.map((breakpoint) => {
      const old = this.armed.find((one) => isSameBreakpoint(one.breakpoint, breakpoint));
      if (old) return old;
      const test =
        breakpoint.type === 'expression' ? watchExpression(cast, breakpoint.text, breakpoint.self) : undefined;
      const armed: Armed = { breakpoint, test, held: new Set(), parts: new WeakMap() };
      return { ...armed, held: new Set(this.holdersOf(armed, cast)) };
    });
  }

  clear(): void {
    this.armed = [];
  }

  /** Moves each to where its node is in edited files. Gives those whose nodes are gone, which are dropped. */
  follow(latest: Scenario): Breakpoint[] {
    const [before, gone] = [this.latest ?? latest, [] as Breakpoint[]];
    this.latest = latest;
    if (before === latest) return gone;
    this.armed = this.armed.flatMap((armed) => {
      const { breakpoint } = armed;
      if (breakpoint.type === 'expression' || !breakpoint.place) return armed;
      const place = movedPlace(breakpoint.place, before, latest);
      if (!place) gone.push(breakpoint);
      return place ? { ...armed, breakpoint: { ...breakpoint, place }, parts: new WeakMap() } : [];
    });
    return gone;
  }

  /** To be called after every tick, and after a jump to another tick, whose hit is then no hit. */
  check(cast: Cast): Hit | null {
    let hit: Hit | null = null;
    for (const armed of this.armed) {
      const { breakpoint, held } = armed;
      const holders = this.holdersOf(armed, cast);
      const id = holders.find((one) => breakpoint.type === 'transition' || !held.has(one));
      if (id !== undefined) hit ??= { breakpoint, id: id || null };
      armed.held = new Set(holders);
    }
    return hit;
  }

  private holdersOf(armed: Armed, cast: Cast): string[] {
    const { breakpoint, test } = armed;
    if (breakpoint.type === 'expression') return test?.(cast) ?? [];
    if (breakpoint.type === 'transition')
      return cast.events.flatMap((event) =>
        event.type === 'transition' && isTaken(breakpoint, event) && this.wentBy(armed, cast, event)
          ? String(event.by)
          : [],
      );
    // Before the first tick a machine is said to be in its first state, but has not entered it.
    if (cast.tick === 0) return [];
    const parts = this.partsAt(armed, cast.scenario);
    return [...cast.runtime.characters.values()].flatMap((character) => {
      const { self, mind } = character;
      const brain = brainNameOf(character);
      if (!mind || !parts.has(brain) || !isDeciding(character)) return [];
      const { active, visited } = trailOf(mind);
      // A condition that held does not mean that the branch around it ran.
      const ran = partsOf(cast.scenario, brain).flatMap(({ id: path, role }) =>
        role === 'action' && visited.includes(path) ? path : [],
      );
      const isIn = (part: BrainPart): boolean =>
        leadsTo(part, active) || visited.includes(part.id) || leadsTo(part, ran);
      return parts.get(brain)?.some(isIn) ? self.id : [];
    });
  }

  /** Other kinds may have states of the same names, and two states may have several transitions between them. */
  private wentBy(armed: Armed, cast: Cast, { by, from, to }: { by: string; from: string; to: string }): boolean {
    if (!(armed.breakpoint as Of<'transition'>).place) return true;
    if (!cast.kindOf(by)) return false;
    const { brain = '', reasons } = cast.explain(by);
    const triggers = reasons.flatMap((reason) =>
      reason.type === 'state' && reason.state === to && reason.entered?.from === from ? reason.entered.trigger : [],
    );
    const parts = this.partsAt(armed, cast.scenario).get(brain) ?? [];
    return parts.some(
      ({ text }) =>
        triggers.length === 0 ||
        triggers.some((trigger) => text.replace(/^(from any state, )?(push, |pop, )?/, '') === trigger),
    );
  }

  private partsAt({ breakpoint, parts }: Armed, scenario: Scenario): Map<string, BrainPart[]> {
    let byBrain = parts.get(scenario);
    if (byBrain) return byBrain;
    parts.set(scenario, (byBrain = new Map()));
    for (const brain of scenario.brains.keys()) {
      const found = partsOf(scenario, brain).filter(
        (part) =>
          (part.role === 'transition') === (breakpoint.type === 'transition') &&
          placeIn(this.latest ?? scenario, part, scenario, brain) === (breakpoint as Of<'node'>).place,
      );
      if (found.length > 0) byBrain.set(brain, found);
    }
    return byBrain;
  }
}
