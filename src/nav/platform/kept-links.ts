import type { Box, Point } from '../../core/geometry.ts';
import { NOWHERE } from './footing.ts';
import { rangeAt } from './gait.ts';
import type { PlatformLink } from './link.ts';
import type { Rig } from './rig.ts';

/** A change further below than this, in cells, is looked at only by the links that already pass it. */
const DEEPEST = 12;

/** What still holds of a level's links after some of its cells have changed. */
export class KeptLinks {
  /** The earlier links, by the ledge that each left then. */
  readonly before: PlatformLink[][];
  readonly old: Rig;
  private readonly rig: Rig;
  private readonly changed: readonly Point[];
  private readonly oldSpots: number[];
  private readonly bySpot = new Map<number, PlatformLink[]>();

  /** `changed` holds the centres of those cells. */
  constructor(old: Rig, links: readonly PlatformLink[], rig: Rig, changed: readonly Point[]) {
    [this.old, this.rig, this.changed] = [old, rig, changed];
    const keysOf = ({ footing: { spots, ledges } }: Rig): string[] =>
      spots.map(({ x, y, ledge }) => `${ledges[ledge].kind} ${x} ${y}`);
    const ids = new Map(keysOf(old).map((key, id) => [key, id]));
    this.oldSpots = keysOf(rig).map((key) => ids.get(key) ?? NOWHERE);
    this.before = old.footing.ledges.map(() => []);
    for (const link of links) {
      this.before[old.footing.ledgeOf(link.from)].push(link);
      this.bySpot.set(link.from, [...(this.bySpot.get(link.from) ?? []), link]);
    }
  }

  /** The ledge that a spot was on before, or NOWHERE. */
  oldLedgeOf(spot: number): number {
    return this.old.footing.ledgeOf(this.oldSpots[spot]);
  }

  /** Whether a flight from a box could meet a change. */
  isNear({ x, y, w, h }: Box): boolean {
    const { gait, model } = this.rig;
    return this.changed.some((cell) => {
      const depth = cell.y - (y - h / 2) + gait.rise + model.h;
      const isInDepth = depth >= -1 && cell.y - (y + h / 2) <= DEEPEST;
      return isInDepth && Math.abs(cell.x - x) <= w / 2 + model.w + 1 + rangeAt(gait, depth, true);
    });
  }

  /** The earlier links from some spots that are wanted. Null if any of them no longer lands where it did. */
  from(spots: readonly number[], isWanted: (link: PlatformLink) => boolean): PlatformLink[] | null {
    const { rig, oldSpots } = this;
    const kept: PlatformLink[] = [];
    for (const from of spots) {
      for (const link of this.bySpot.get(oldSpots[from])?.filter(isWanted) ?? []) {
        const scene = link.timing ? rig.sceneAt(link.timing.phase) : rig.sceneAt(0, []);
        const to = rig.rehearse(
          rig.footing.bodyAt(rig.footing.ledgeOf(from), link.start, scene.time),
          link.presses,
          scene,
        );
        if (to < 0 || oldSpots[to] !== link.to) return null;
        kept.push({ ...link, from, to });
      }
    }
    return kept;
  }
}
