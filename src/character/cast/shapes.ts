import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { suggest } from '../../core/suggest.ts';
import type { Graph } from '../../nav/graph/graph.ts';
import { createFlowField } from '../../nav/queries/flow-field.ts';
import { flowShapes, graphShapes, pathShapes } from '../../nav/shapes.ts';
import type { Thing } from '../../rules/thing.ts';
import { sightShape } from '../../sense/sight.ts';
import { coverShapes, exposureShapes } from '../../tactics/shapes.ts';
import { createTactics, type Tactics } from '../../tactics/tactics.ts';
import type { Character } from '../tasks/character.ts';
import { type Overlay, OVERLAYS, type ShapeOptions } from '../world/overlays.ts';
import type { Stage } from './runtime.ts';

const USUAL_OVERLAYS = OVERLAYS.filter((overlay) => overlay !== 'graph' && overlay !== 'flow');

/** How far a flow field is drawn, in steps. */
const FLOW_LIMIT = 40;

export function stageShapes(stage: Stage, { overlays, of }: ShapeOptions): Shape[] {
  const { world, characters, activities } = stage;
  const wanted = new Set(overlays ?? USUAL_OVERLAYS);
  for (const name of wanted)
    if (!OVERLAYS.includes(name)) throw new RangeError(`"${name}" is not an overlay. ${suggest(name, OVERLAYS)}`);
  const shown =
    of?.flatMap((id) => characters.get(id) ?? []) ?? [...characters.values()].filter(({ mind }) => mind !== null);
  const owners = of && new Set(of);
  const others = [...activities.values()].flatMap((activity) => activity.shapes?.(wanted) ?? []);
  const focus = (of ? shown[0] : undefined) ?? characters.get(world.scenario.player ?? '') ?? shown[0];
  const isUsed = others.some(({ role }) => role.startsWith('exposed'));
  return [
    ...(wanted.has('graph') ? graphShapes(world.graph) : []),
    ...(wanted.has('flow') && focus ? flowTo(focus) : []),
    ...(overlays && focus && !isUsed ? groundSeenBy(focus, wanted) : []),
    ...others.filter(
      ({ owner, role }) => owner === undefined || role === 'arc' || role === 'blast' || (owners?.has(owner) ?? true),
    ),
    ...shown.flatMap((character) => mindShapes(character, wanted)),
    ...(wanted.has('bodies')
      ? [...world.things.values()].map((thing) => boxShape(thing, roleOf(stage, thing), thing.id))
      : []),
  ];
}

function roleOf({ characters, world }: Stage, thing: Thing): string {
  if (characters.has(thing.id)) return 'character';
  return world.barriers.shut.has(thing) ? 'shut' : world.kindOf(thing).blocks ? 'open' : 'thing';
}

/** The way from everywhere near to where a character is going, or else to where it is. */
function flowTo({ self, state, ways, view }: Character): Shape[] {
  const goal = state.journey?.walkedAt === view.tick ? state.journey.follower.goal : ways.onLevel(self);
  return flowShapes(
    createFlowField(ways.graph.finderFor(ways.traveller(), ways.access()), goal, { limit: FLOW_LIMIT }),
  );
}

/** Tables that are only for drawing. */
const tacticsOf = new WeakMap<Graph, Tactics>();

/** Where nobody is minding a threat: what one character can see, and the cover against it. */
function groundSeenBy({ self, ways, stage: { world } }: Character, wanted: ReadonlySet<Overlay>): Shape[] {
  if (!wanted.has('cover') && !wanted.has('exposure')) return [];
  const tables =
    tacticsOf.get(world.graph) ?? createTactics(world.graph, { ...world.scenario.definition.tactics, spacing: 0 });
  tacticsOf.set(world.graph, tables);
  const threats = [ways.onLevel(self)];
  return [
    ...(wanted.has('exposure') ? exposureShapes(tables, threats) : []),
    ...(wanted.has('cover') ? coverShapes(tables, threats) : []),
  ];
}

function boxShape({ x, y, w, h }: Thing, role: string, owner: string): Shape {
  return { type: 'rect', role, owner, x: x - w / 2, y: y - h / 2, width: w, height: h };
}

function mindShapes(
  { self, kind, state, memory, ownMap, stage: { world } }: Character,
  wanted: ReadonlySet<Overlay>,
): Shape[] {
  const owner = self.id;
  const shapes: Shape[] = [];
  if (wanted.has('sight') && kind.interests.some((name) => !kind.knows.includes(name)))
    shapes.push({ ...sightShape(world.barriers.toSight, kind.sight, self), owner });
  const route = (self.attributes.route ?? []) as Point[];
  if (wanted.has('paths') && route.length > 1) shapes.push({ type: 'line', role: 'route', owner, points: [...route] });
  const { route: way, leg = 0 } = state.journey?.walkedAt === world.tick ? state.journey.follower : {};
  if (wanted.has('paths') && way && way.status !== 'none') {
    const ahead = {
      ...way,
      points: [{ x: self.x, y: self.y, z: 0 }, ...way.points.slice(leg + 1)],
      legs: way.legs.slice(leg),
    };
    shapes.push(...pathShapes(ahead).map((shape) => ({ ...shape, owner })));
  }
  if (wanted.has('paths') && state.spot)
    shapes.push({ type: 'circle', role: 'spot', owner, ...state.spot, radius: self.w / 2 });
  if (!wanted.has('memory')) return shapes;
  for (const sighting of memory.save())
    if (sighting.seenAt < world.tick) shapes.push(boxShape(sighting, 'remembered', owner));
  const chart = ownMap?.chart;
  for (let y = 0; chart && y < chart.height; y++) {
    for (let x = 0; x < chart.width; x++) {
      const start = x;
      while (!chart.hasSeen(x, y)) x++;
      if (x > start) shapes.push({ type: 'rect', role: 'unseen', owner, x: start, y, width: x - start, height: 1 });
    }
  }
  return shapes;
}
