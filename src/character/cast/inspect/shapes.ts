import { placeOf, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import { suggest } from '../../../core/suggest.ts';
import type { Graph } from '../../../nav/graph/graph.ts';
import { createFlowField } from '../../../nav/queries/flow-field.ts';
import { flowShapes, graphShapes } from '../../../nav/shapes.ts';
import type { Thing } from '../../../rules/thing.ts';
import { coneShape } from '../../../sense/sight.ts';
import { coverShapes, exposureShapes } from '../../../tactics/shapes.ts';
import { createTactics, type Tactics, type TacticsOptions } from '../../../tactics/tactics.ts';
import { routeShapes } from '../../locomotion/explain.ts';
import { Move } from '../../locomotion/move-table.ts';
import type { Board } from '../../plugins/turns/board.ts';
import type { Cells } from '../../space/cells.ts';
import type { SpaceChart } from '../../space/chart.ts';
import { accessOf, travellerOf } from '../../space/query-filter.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { type Overlay, OVERLAYS, type ShapeOptions } from '../../world/overlays.ts';

const USUAL_OVERLAYS = OVERLAYS.filter((overlay) => overlay !== 'graph' && overlay !== 'flow');

/** How far a flow field is drawn, in steps. */
const FLOW_LIMIT = 40;

/** `heights` are the scenario's settings for tactics. */
export function castShapes(runtime: Runtime, { overlays, of }: ShapeOptions, heights?: TacticsOptions): Shape[] {
  const { world, characters, systems } = runtime;
  const wanted = new Set(overlays ?? USUAL_OVERLAYS);
  for (const name of wanted)
    if (!OVERLAYS.includes(name)) throw new RangeError(`"${name}" is not an overlay. ${suggest(name, OVERLAYS)}`);
  const shown =
    of?.flatMap((id) => characters.get(id) ?? []) ?? [...characters.values()].filter(({ brain }) => brain !== null);
  const owners = of && new Set(of);
  const others = [...systems.values()].flatMap((system) => system.shapes?.(wanted) ?? []);
  const focus = (of ? shown[0] : undefined) ?? characters.get(world.scenario.player ?? '') ?? shown[0];
  const isUsed = others.some(({ role }) => role.startsWith('exposed'));
  return [
    ...(wanted.has('graph') ? graphShapes(world.space.graph) : []),
    ...(wanted.has('flow') && focus ? flowTo(focus) : []),
    ...(overlays && focus && !isUsed ? groundSeenBy(focus, heights, wanted) : []),
    ...others.filter(
      ({ owner, role }) => owner === undefined || role === 'arc' || role === 'blast' || (owners?.has(owner) ?? true),
    ),
    ...shown.flatMap((character) => mindShapes(character, wanted)),
    ...(wanted.has('bodies')
      ? [...world.things.values()].map((thing) => boxShape(world.space.cells, thing, roleOf(runtime, thing), thing.id))
      : []),
  ];
}

function roleOf({ characters, world }: Runtime, thing: Thing): string {
  if (characters.has(thing.id)) return 'character';
  return world.space.barriers.shut.has(thing) ? 'shut' : world.kindOf(thing).blocks ? 'open' : 'thing';
}

/** The way from everywhere near to where a character is going, or else to where it is. */
function flowTo({ self, filter, space, runtime: { ground } }: Character): Shape[] {
  const isGoing = ground.movers.moves.state[self.index] > Move.steering;
  const goal = isGoing ? ground.movers.goalOf(self.index) : space.clamp(self);
  const finder = filter.graph.finderFor(travellerOf(filter), accessOf(filter));
  return flowShapes(createFlowField(finder, goal, { limit: FLOW_LIMIT }));
}

/** Tables that are only for drawing. */
const tacticsOf = new WeakMap<Graph, Tactics>();

/** Where nobody is minding a threat: what one character can see, and the cover against it. */
function groundSeenBy(
  { self, space, runtime: { world } }: Character,
  heights: TacticsOptions | undefined,
  wanted: ReadonlySet<Overlay>,
): Shape[] {
  if (!wanted.has('cover') && !wanted.has('exposure')) return [];
  const tables = tacticsOf.get(world.space.graph) ?? createTactics(world.space.graph, { ...heights, spacing: 0 });
  tacticsOf.set(world.space.graph, tables);
  const threats = [space.clamp(self)];
  return [
    ...(wanted.has('exposure') ? exposureShapes(tables, threats) : []),
    ...(wanted.has('cover') ? coverShapes(tables, threats) : []),
  ];
}

/** Among hexes a body is a hexagon too. */
function boxShape(cells: Cells, thing: Thing, role: string, owner: string): Shape {
  const { x, y, w, h } = thing;
  if (cells.outline) return { type: 'polygon', role, owner, points: cells.outline(thing) };
  return { type: 'rect', role, owner, ...placeOf(thing), x: x - w / 2, y: y - h / 2, width: w, height: h };
}

function mindShapes(
  { self, kind, seenState: state, view: { memory, map }, runtime: { world, ground, perception } }: Character,
  wanted: ReadonlySet<Overlay>,
): Shape[] {
  const owner = self.id;
  const shapes: Shape[] = [];
  const looks = wanted.has('sight') && kind.interests.some((name) => !kind.knows.includes(name));
  const board = world.grid as Board | undefined;
  for (const cell of looks && board ? board.viewOf(self) : [])
    shapes.push({ type: 'polygon', role: 'sight', owner, points: (board as Board).outline(cell) });
  if (looks && !board) {
    const eye = placeOf(self);
    const onStorey = (point: Point): Point => (eye.z === undefined ? point : { x: point.x, y: point.y, z: eye.z });
    const cone = coneShape(perception.sightOf(self.index), self, (point) => world.clearLine(eye, onStorey(point)));
    shapes.push({ ...cone, ...(cone.type === 'polygon' && { points: cone.points.map(onStorey) }), owner });
  }
  const route = (self.values.route ?? []) as Point[];
  if (wanted.has('paths') && route.length > 1) shapes.push({ type: 'line', role: 'route', owner, points: [...route] });
  if (wanted.has('paths')) shapes.push(...routeShapes(ground.movers, self));
  if (wanted.has('paths') && state.spot)
    shapes.push({ type: 'circle', role: 'spot', owner, ...state.spot, radius: self.w / 2 });
  if (!wanted.has('memory')) return shapes;
  for (const sighting of memory.save())
    if (sighting.seenAt < world.tick) shapes.push(boxShape(world.space.cells, sighting, 'remembered', owner));
  return map ? [...shapes, ...unseenShapes(world.space.cells, map.chart, owner)] : shapes;
}

/** Squares are joined into runs along their rows. */
function unseenShapes(cells: Cells, chart: SpaceChart, owner: string): Shape[] {
  const shapes: Shape[] = [];
  for (let cell = 0; cell < cells.count; cell++) {
    if (chart.hasSeen(cell)) continue;
    const { x, y, ...height } = cells.centreOf(cell);
    const last = shapes.at(-1);
    if (cells.outline)
      shapes.push({ type: 'polygon', role: 'unseen', owner, points: cells.outline({ x, y, w: 1, h: 1 }) });
    else if (cells.shape !== 'square')
      shapes.push({ type: 'circle', role: 'unseen', owner, x, y, ...height, radius: 0.5 });
    else if (last?.type === 'rect' && last.y === y - 0.5 && last.x + last.width === x - 0.5) last.width++;
    else shapes.push({ type: 'rect', role: 'unseen', owner, x: x - 0.5, y: y - 0.5, width: 1, height: 1 });
  }
  return shapes;
}
