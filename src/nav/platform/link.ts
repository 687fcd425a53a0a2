import type { Box, Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import { type Care, type Flight, ROOMY } from './flight-search.ts';
import { Key, type Press } from './keys.ts';
import type { Rig } from './rig.ts';
import type { PlatformBody, Scene } from './scene.ts';

export type LinkType = 'jump' | 'runningJump' | 'drop' | 'dropThrough' | 'ladder' | 'ride';

/** A way from one ledge to another, which the physics has been seen to take. */
export interface PlatformLink {
  type: LinkType;
  /** Points of the graph. */
  from: number;
  to: number;
  /** Where the body's centre sets off: x on a floor, y on a ladder, and x from the centre on a lift. */
  start: number;
  presses: Press[];
  /** How far to either side of `start` it has been seen to work, in cells. */
  margin: number;
  /** To or from a lift: it sets off `phase` seconds into each `cycle`. */
  timing?: { phase: number; cycle: number };
}

/** Some neighbouring spots of a ledge. Long ledges are searched a stretch at a time. */
export interface Stretch {
  ledge: number;
  /** Round the body's centre, wherever on the stretch it is. */
  box: Box;
  spots?: number[];
}

const STRETCH_SPOTS = 24;

export function boxRound(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return { x: (left + right) / 2, y: (top + bottom) / 2, w: right - left, h: bottom - top };
}

export function stretchesOf({ footing: { ledges, spots } }: Rig): Stretch[] {
  return ledges.flatMap(({ kind, spots: own }, ledge) =>
    Array.from({ length: kind === 'lift' ? 0 : Math.ceil(own.length / STRETCH_SPOTS) }, (_, index) => {
      const some = own.slice(index * STRETCH_SPOTS, (index + 1) * STRETCH_SPOTS);
      const { x, y, w, h } = boxRound(some.map((spot) => spots[spot]));
      return { ledge, box: { x, y, w: w + 1, h: h + 1 }, spots: some };
    }),
  );
}

/** Bodies at rest along a stretch, as near its ends as the margin allows, and the outermost first. */
export function startsOn(rig: Rig, { ledge, box }: Stretch, care: Care, time = 0): PlatformBody[] {
  const { kind, low, high } = rig.footing.ledges[ledge];
  const slack = rig.slackOn(ledge);
  const margin = Math.min(Math.max(care.margin, slack), (high - low) / 2);
  const [middle, size] = kind === 'lift' ? [0, high - low] : kind === 'floor' ? [box.x, box.w] : [box.y, box.h];
  const spacing = care === ROOMY ? 0.5 : Math.max(0.125, 2 * slack);
  const places = new Set<number>();
  for (let out = Math.ceil((size / 2 + 1) / spacing); out >= 0; out--) {
    for (const way of [-1, 1]) places.add(clamp(middle + way * out * spacing, low + margin, high - margin));
  }
  return [...places].map((place) => rig.footing.bodyAt(ledge, place, time));
}

/** The link that a flight makes, if it works from its start and from as far off as the body may have to stop. */
export function prove(
  rig: Rig,
  flight: Flight,
  care: Care,
  scene: Scene,
  prize: Box | null = null,
): PlatformLink | null {
  const { footing } = rig;
  const from = footing.locate(flight.start, scene);
  const ledge = footing.ledgeOf(from);
  if (from < 0) return null;
  const { low, high } = footing.ledges[ledge];
  const start = footing.placeOn(ledge, flight.start, scene.time);
  const presses = flight.presses();
  const slack = rig.slackOn(ledge);
  let to = flight.to;
  for (const by of [-slack, slack, -slack / 2, slack / 2, 0]) {
    to = rig.rehearse(footing.bodyAt(ledge, clamp(start + by, low, high), scene.time), presses, scene, prize);
    if (footing.ledgeOf(to) !== footing.ledgeOf(flight.to)) return null;
  }
  return { type: typeOf(rig, from, to, presses), from, to, start, presses, margin: Math.max(care.margin, slack) };
}

function typeOf({ footing }: Rig, from: number, to: number, presses: readonly Press[]): LinkType {
  const kinds = [from, to].map((spot) => footing.ledges[footing.ledgeOf(spot)].kind);
  const [[first]] = presses;
  if (kinds.includes('lift')) return 'ride';
  if (first & Key.jump) return 'jump';
  if (presses.some(([keys]) => keys & Key.jump)) return 'runningJump';
  if (presses.length === 1 && first & (Key.up | Key.down) && kinds.includes('ladder')) return 'ladder';
  return first & Key.down ? 'dropThrough' : 'drop';
}
