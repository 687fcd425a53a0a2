import { norm, planDistance, type Point } from '../../core/geometry.ts';
import { type Position, separation } from '../../nav/search/space.ts';
import { angleBetween } from '../angle.ts';
import { type Exposure, exposureTo, type Wariness } from '../exposure.ts';
import { controlMap, threatMap } from '../influence.ts';
import type { Spot, Stance } from '../settings.ts';
import type { Tactics } from '../tactics.ts';

/** What one who chooses a place knows. */
export interface Situation extends Wariness {
  /** How a reason writes a position. As its cell, unless given. */
  nameOf?: (position: Position) => string;
  from: Position;
  /** What it wants to shoot at. The first threat unless given. */
  target?: Position;
  goal?: Position;
  /** Where the target's attention is, from which `flank` is measured. `from` unless given. */
  front?: Position;
  friends?: readonly Position[];
  /** Places that others stand on or have claimed. None within a body's width of one is chosen. */
  taken?: readonly Position[];
  /** More measures, by name. @internal */
  measures?: Record<string, (place: Spot) => number>;
}

export type Measure = (point: number) => number;

/** An obstacle lies towards a threat when the cosine between them is above this. */
const TOWARDS = 0.3;

/** A line of fire must also be clear this far to each side, so that it does not graze a corner. */
const MUZZLE = 0.02;

/** `spacing` counts up to this distance. */
const ROOMY = 10;

const offset = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y });

function targetOf({ target, threats }: Situation): Position | undefined {
  return target ?? threats?.[0];
}

function shareHidden(stance: Stance): (tactics: Tactics, situation: Situation) => Measure {
  return (tactics, { threats = [] }) => {
    const views: Exposure[] = threats.map((threat) => exposureTo(tactics, [threat]));
    return (point) => (views.length === 0 ? 1 : views.filter((isSeen) => !isSeen(point, stance)).length / views.length);
  };
}

function hasShot({ probe, settings }: Tactics, from: Spot, target: Position): boolean {
  const length = planDistance(from, target);
  if (length > settings.range) return false;
  const [x, y] = [target.y - from.y, from.x - target.x].map((side) => (side * MUZZLE) / (length || 1));
  return [1, -1].every((side) =>
    probe.sees({ ...from, x: from.x + side * x, y: from.y + side * y }, target, settings.standing),
  );
}

/** A measure that is 0 when there is no target. */
function ofTarget(measure: (tactics: Tactics, target: Position, situation: Situation) => Measure) {
  return (tactics: Tactics, situation: Situation): Measure => {
    const target = targetOf(situation);
    return target ? measure(tactics, target, situation) : () => 0;
  };
}

/** What can be measured of a place without a search. */
export const MEASURES = {
  cover: shareHidden('crouched'),
  hidden: shareHidden('standing'),
  shelter:
    (tactics, { threats = [] }) =>
    (point) => {
      const obstacles = tactics.obstacles(point);
      if (obstacles.length === 0 || threats.length === 0) return Math.min(1, obstacles.length);
      const ways = threats.map((threat) => offset(tactics.position(point), threat));
      const isScreened = ({ x, y }: Point): boolean =>
        obstacles.some(({ direction }) => direction.x * x + direction.y * y > TOWARDS * norm(x, y));
      return ways.filter(isScreened).length / ways.length;
    },
  lineOfFire: ofTarget((tactics, target) => {
    const isSeen = exposureTo(tactics, [target]);
    return (point) => Number(isSeen(point, 'standing') && hasShot(tactics, tactics.position(point), target));
  }),
  peek: ofTarget((tactics, target) => (point) => {
    const leans = (way: Point, side: number): boolean =>
      hasShot(tactics, tactics.probe.leaning(tactics.position(point), way, side), target);
    const obstacles = tactics.obstacles(point);
    return Number(
      obstacles.some(({ direction: way, left, right }) => (left && leans(way, -1)) || (right && leans(way, 1))),
    );
  }),
  range: ofTarget((tactics, target) => (point) => separation(tactics.position(point), target)),
  flank: ofTarget(
    (tactics, target, { from, front = from }) =>
      (point) =>
        angleBetween(offset(target, front), offset(target, tactics.position(point))),
  ),
  spacing:
    (tactics, { friends = [] }) =>
    (point) =>
      friends.reduce((least, friend) => Math.min(least, separation(tactics.position(point), friend)), ROOMY),
  toGoal:
    (tactics, { goal }) =>
    (point) =>
      goal ? separation(tactics.position(point), goal) : 0,
  threat: (tactics, { threats = [] }) => threatMap(tactics, threats),
  control: (tactics, { friends = [], threats = [], traveller }) => controlMap(tactics, friends, threats, { traveller }),
} satisfies Record<string, (tactics: Tactics, situation: Situation) => Measure>;

export type MeasureName = keyof typeof MEASURES | 'pathCost';

export const MEASURE_NAMES = [...Object.keys(MEASURES), 'pathCost'] as MeasureName[];

/** The measures of one situation, each set up when it is first used. */
export function measuresOf(
  tactics: Tactics,
  situation: Situation,
  own: Record<string, Measure>,
): (name: string, point: number) => number {
  const ready = { ...own };
  for (const [name, measure] of Object.entries(situation.measures ?? {}))
    ready[name] = (point) => measure(tactics.position(point));
  return (name, point) => (ready[name] ??= MEASURES[name as keyof typeof MEASURES](tactics, situation))(point);
}
