import { checkAmount, checkPosition } from '../nav/checks.ts';
import { findNearest } from '../nav/queries/find-path.ts';
import { type Position, separation } from '../nav/search/space.ts';
import type { Arc } from './bake/arcs.ts';
import { exposureTo, type Wariness, waryFinder } from './exposure.ts';
import type { Spot } from './settings.ts';
import type { Tactics } from './tactics.ts';

export interface ThrowOptions extends Wariness {
  /** How far from the target it may land. The blast's radius unless given; the nearest point always counts. */
  within?: number;
  /** Those whom the blast must not reach, besides the thrower. */
  friends?: readonly Position[];
  /** Places that others have claimed. */
  taken?: readonly Position[];
  /** Move out of the threats' sight first, even when there is a throw from here. */
  unseen?: boolean;
}

export type ThrowResult =
  /** `stand` is where to throw from. It is not `safe` when the threats see every place that has a throw. */
  | { status: 'here' | 'move'; stand: Spot; arc: Arc; safe: boolean }
  | { status: 'none'; reason: 'friend-in-blast' | 'no-arc' | 'unreachable' };

/** Whether a missile that lands at a spot would harm a body. Walls are not trusted to stop a blast. */
export function isInBlast(tactics: Tactics, missile: string, landing: Position, body: Position): boolean {
  const { blast } = tactics.throwsOf(missile).ballistics.missile;
  return blast > 0 && separation(landing, body) <= blast + tactics.settings.size;
}

/** The best throw at a target from here or, with none, from the nearest place that has one and is out of sight. */
export function findThrow(
  tactics: Tactics,
  missile: string,
  from: Position,
  target: Position,
  options: ThrowOptions = {},
): ThrowResult {
  checkPosition('target', target);
  const { blast, range } = tactics.throwsOf(missile).ballistics.missile;
  const { within = blast, friends = [], taken = [], threats = [target], unseen = false } = options;
  const spot = (point: number): Spot => tactics.points.spot(point);
  const miss = (point: number): number => separation(spot(point), target);

  const nearest = tactics.pointAt(target);
  const near = tactics.pointsNear(target, checkAmount('within', within)).filter((point) => miss(point) <= within);
  const aims = [...new Set(nearest === undefined ? near : [nearest, ...near])].sort((a, b) => miss(a) - miss(b));
  const landings = aims.filter((aim) => !friends.some((friend) => isInBlast(tactics, missile, spot(aim), friend)));
  if (landings.length === 0) return { status: 'none', reason: aims.length > 0 ? 'friend-in-blast' : 'no-arc' };
  // One that lands close, with no wall between, is worth a longer walk.
  const close = landings.filter(
    (aim) => aim === nearest || (miss(aim) <= within / 2 && tactics.probe.isOpen(spot(aim), target)),
  );

  const arcFrom = (stand: number, some: readonly number[]): Arc | undefined => {
    for (const aim of some) {
      const arc = isInBlast(tactics, missile, spot(aim), spot(stand)) ? undefined : tactics.arc(missile, stand, aim);
      if (arc) return arc;
    }
    return undefined;
  };
  const isSeen = exposureTo(tactics, threats);
  const isSafe = (stand: number): boolean => !isSeen(stand, 'standing');
  const here = tactics.pointAt(from);
  const found = (stand: number, arc: Arc): ThrowResult => ({
    status: stand === here ? 'here' : 'move',
    stand: spot(stand),
    arc,
    safe: isSafe(stand),
  });
  const direct = here !== undefined && (!unseen || isSafe(here)) && arcFrom(here, [...close, ...landings]);
  if (direct) return found(here, direct);

  const finder = waryFinder(tactics, { ...options, threats });
  const free = tactics
    .pointsNear(target, range + miss(landings[landings.length - 1]))
    .filter((stand) => taken.every((other) => separation(other, spot(stand)) >= tactics.settings.size));
  let reason: 'no-arc' | 'unreachable' = 'no-arc';
  for (const places of [free.filter(isSafe), free]) {
    for (const some of [close, landings]) {
      const throws = places.flatMap((stand) => {
        const arc = arcFrom(stand, some);
        return arc ? [{ stand, arc }] : [];
      });
      if (throws.length === 0) continue;
      const goals = throws.map(({ stand }) => tactics.points.nodes[stand]);
      const route = findNearest(finder, from, goals);
      if (route.status === 'found') return found(throws[route.goal].stand, throws[route.goal].arc);
      reason = 'unreachable';
    }
  }
  return { status: 'none', reason };
}
