import { Terrain } from '../../level/level.ts';
import type { Sliced } from '../search/sliced.ts';
import { type Position, separation } from '../search/space.ts';
import { straightenInSlices } from '../search/straighten.ts';
import { sweepMeets } from '../sweep.ts';
import { isFloorClear, walkFactor } from './floor.ts';
import { type GraphSteps, JUMP, STEP } from './graph-steps.ts';
import { CROSSINGS, GAPS, DOOR, type Ground } from './ground.ts';
import type { Leg, Route } from './types.ts';

type Spot = Required<Position>;

/** The types whose legs may run at any angle, and the terrain that each may pass over. */
export const FREE_RANGE: ReadonlyMap<string, number> = new Map([
  ['walk', 0],
  ['swim', Terrain.water],
  ['fly', GAPS | Terrain.water | Terrain.ladder],
]);

/** Room that a straightened leg leaves round the body, where the passage has it to spare. */
const MARGIN = 0.04;
const HEX_MARGIN = 0.2;

const STRIDES_PER_SLICE = 16;

/** One step of a route, before steps are merged into legs. */
interface Stride {
  to: Spot;
  type: string;
  edge: number;
  doors: readonly string[];
  cost: number;
  /** Between cells only: what the ground multiplies costs by, and the cost of a unit of distance. */
  factor?: number;
  rate?: number;
}

/** Turns a chain of points into legs, with ends at real positions. It costs no more than the chain and its ends. */
export function* buildRoute(
  steps: GraphSteps,
  nodes: readonly number[],
  from: Spot,
  to: Spot | undefined,
): Sliced<Route> {
  const { ground } = steps.data;
  const first = nodes[0];
  const last = nodes[nodes.length - 1];
  const strides = [approach(steps, first, from, steps.positionOf(first))];
  for (let index = 1; index < nodes.length; index++) {
    addStrides(strides, steps, nodes[index - 1], nodes[index]);
    if (index % STRIDES_PER_SLICE === 0) yield STRIDES_PER_SLICE / 2;
  }
  if (to !== undefined) {
    const end = steps.positionOf(last);
    const stride = approach(steps, last, end, to);
    const onCells = ground !== undefined && last < ground.cellCount;
    const stays = nodes.length === 1 && separation(from, to) === 0;
    if (stays) return { points: [from], legs: [], length: 0 };
    if (!onCells) strides.push(stride);
    else if (isClear(steps, ground, stride.type, Infinity, steps.body.size, end, to))
      strides.push(Object.assign(stride, { to: { x: to.x, y: to.y, z: 0 } }));
  }
  const moving = strides.filter(
    ({ edge, to: end }, index) => edge >= 0 || separation(end, index > 0 ? strides[index - 1].to : from) > 0,
  );
  return yield* mergeStrides(steps, from, moving);
}

/** Between a point and a position near it. */
function approach(steps: GraphSteps, node: number, from: Spot, to: Spot): Stride {
  const { body, data, footprints } = steps;
  if (data.ground === undefined || node >= data.firstPoint) {
    const rate = body.stepRates[0];
    const stride = { to, type: 'walk', edge: -1, doors: [], cost: separation(from, to) * rate };
    return data.floor ? { ...stride, ...floorRate(steps, Math.fround(body.able.get('walk') as number)) } : stride;
  }
  const bits = footprints[node] & CROSSINGS;
  const type = FREE_RANGE.has(body.stepTypes[bits]) ? body.stepTypes[bits] : 'walk';
  const factor = steps.groundFactor(data.ground, node);
  const rate = body.stepRates[bits] * factor;
  return { to, type, edge: -1, doors: [], cost: separation(from, to) * rate, factor, rate };
}

function floorRate({ data }: GraphSteps, factor: number | undefined): Pick<Stride, 'factor' | 'rate'> {
  return factor === undefined ? {} : { factor, rate: factor * (data.types.get('walk')?.cost ?? 1) };
}

function addStrides(strides: Stride[], steps: GraphSteps, from: number, next: number): void {
  const { body, data, footprints } = steps;
  const to = steps.positionOf(next);
  const length = separation(steps.positionOf(from), to);
  // No leap is as short as a step, so only an added edge leaves any doubt about how the next cell was reached.
  const isStep = length < 1.5 && from < data.firstPoint && (data.edgesAt.size === 0 || !data.edgesAt.has(from));
  const { cost, how } = isStep ? { cost: 0, how: STEP } : steps.cheapestStep(from, next);
  const doors = steps.doorsEntered(from, next, how);
  if (how >= 0 || data.ground === undefined) {
    const edge = data.edges[how - data.firstEdge];
    const bends = edge.from === from ? edge.via : [...edge.via].reverse();
    const plain = { type: edge.type, edge: edge.id, doors };
    const rated = data.floor && floorRate(steps, walkFactor(steps, data.floor, edge, next));
    for (const [index, { x, y, z = 0 }] of [...bends, to].entries())
      strides.push({ to: { x, y, z }, ...plain, cost: index === 0 ? cost : 0, ...rated });
    return;
  }
  const edge = data.ground.edgeBetween(from, next, how !== STEP);
  if (how !== STEP) return void strides.push({ to, type: how === JUMP ? 'jump' : 'vault', edge, doors, cost });
  const bits = footprints[from] | footprints[next];
  const factor = steps.groundFactor(data.ground, next);
  const type = doors.length > 0 ? 'door' : body.stepTypes[bits & CROSSINGS];
  const rate = body.stepRates[bits & CROSSINGS] * factor;
  if (bits & DOOR) strides.push({ to, type, edge, doors, cost: length * rate * body.doorRate, factor });
  else strides.push({ to, type, edge, doors, cost: length * rate, factor, rate });
}

function* mergeStrides(steps: GraphSteps, start: Spot, strides: readonly Stride[]): Sliced<Route> {
  const { ground, floor } = steps.data;
  const route: Route = { points: [start], legs: [], length: 0 };
  const spots = [start, ...strides.map(({ to }) => to)];
  const addLeg = (first: number, last: number, cost: number): void => {
    const { type, doors } = strides[first];
    let edge = -1;
    for (let index = first; index < last; index++) {
      if (edge < 0 || (strides[index].edge >= 0 && strides[index].edge < edge)) edge = strides[index].edge;
    }
    const leg: Leg = { type, edge };
    if (doors.length > 0) leg.door = doors[0];
    if (doors.length > 1) leg.doors = [...doors];
    route.legs.push(leg);
    route.points.push(spots[last]);
    route.length += cost;
  };
  for (let first = 0, last = 1; first < strides.length; first = last++) {
    const { type, rate, factor = 1 } = strides[first];
    if (rate !== undefined && FREE_RANGE.has(type)) {
      while (strides[last]?.type === type && strides[last].rate === rate) last++;
      const side = Math.min(steps.body.size + (ground?.hexes ? HEX_MARGIN : MARGIN), steps.body.span);
      let from = first;
      for (const corner of yield* straightenInSlices(first, last, (a, b) =>
        floor
          ? isFloorClear(steps, floor, spots[a], spots[b], factor)
          : isClear(steps, ground as Ground, type, factor, side, spots[a], spots[b]),
      )) {
        addLeg(from, corner, separation(spots[from], spots[corner]) * rate);
        from = corner;
      }
      continue;
    }
    let { cost } = strides[first];
    for (; last < strides.length && continues(strides[first], strides[last], spots[first], spots[last]); last++)
      cost += strides[last].cost;
    addLeg(first, last, cost);
    yield 2;
  }
  shareLadderEdges(route.legs, steps.data.firstEdge);
  return route;
}

/** The legs of a ladder that bends take one id, so that those who meet on it wait for the whole of it. */
function shareLadderEdges(legs: readonly Leg[], firstAddedEdge: number): void {
  const isLadder = (leg: Leg | undefined): boolean => leg?.type === 'ladder' && leg.edge < firstAddedEdge;
  for (let first = 0, last = 1; first < legs.length; first = last++) {
    while (isLadder(legs[first]) && isLadder(legs[last])) last++;
    const run = legs.slice(first, last);
    const lowest = run.reduce((least, { edge }) => Math.min(least, edge), Infinity);
    for (const leg of run) leg.edge = lowest;
  }
}

/** Whether a step between cells goes straight on up the same ladder, or on through the same doorway. */
function continues(first: Stride, next: Stride, firstFrom: Spot, nextFrom: Spot): boolean {
  if (first.factor === undefined || next.factor === undefined || next.edge < 0 || next.doors.length > 0) return false;
  const turnX = first.to.x - firstFrom.x - (next.to.x - nextFrom.x);
  if (Math.abs(turnX) + Math.abs(first.to.y - firstFrom.y - (next.to.y - nextFrom.y)) > 1e-9) return false;
  return first.type === 'door' ? next.rate === undefined && next.type === 'walk' : next.type === first.type;
}

/** Whether a body can go straight between two positions by one type of travel, on ground no dearer than `factor`. */
function isClear(
  steps: GraphSteps,
  ground: Ground,
  type: string,
  factor: number,
  side: number,
  from: Spot,
  to: Spot,
): boolean {
  const { body, permit, data } = steps;
  const cells = ground.footprints(1);
  const blocking = (CROSSINGS | DOOR) & ~(FREE_RANGE.get(type) ?? 0);
  const guarded = permit.points.size > 0 || data.fenced.size > 0;
  const { costs } = ground.plan;
  const isEven = !guarded && costs === null && body.minded === 0 && permit.toll === undefined;
  const isSolid = (cell: number): boolean => {
    if (cells[cell] & blocking) return true;
    if (isEven) return false;
    if ((costs === null ? 1 : costs[cell]) * body.biasFor(cells[cell]) * steps.tollAt(cell) > factor) return true;
    return guarded && factor < Infinity && (permit.points.has(cell) || data.fenced.has(cell));
  };
  const box = { x: from.x, y: from.y, w: side, h: side };
  return ground.canSweep(isSolid, box, to) && !permit.boxes.some((other) => sweepMeets(box, to, other));
}
