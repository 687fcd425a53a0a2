import type { Point } from '../core/geometry.ts';
import type { Shape } from '../core/shapes.ts';
import { pathShapes } from '../nav/shapes.ts';
import type { Thing } from '../rules/thing.ts';
import { sightShape } from '../sense/sight.ts';
import type { Character } from './character.ts';
import type { Stage } from './stage.ts';

/** The things, and what each character sees, remembers and means to walk, in cells. */
export function stageShapes({ world, characters, activities }: Stage): Shape[] {
  const bodies = [...world.things.values()].map((thing) => {
    const role = characters.has(thing.id)
      ? 'character'
      : world.barriers.shut.has(thing)
        ? 'shut'
        : world.kindOf(thing).blocks
          ? 'open'
          : 'thing';
    return boxShape(thing, role, thing.id);
  });
  const others = [...activities.values()].flatMap((activity) => activity.shapes?.() ?? []);
  return [...others, ...[...characters.values()].flatMap(mindShapes), ...bodies];
}

function boxShape({ x, y, w, h }: Thing, role: string, owner: string): Shape {
  return { type: 'rect', role, owner, x: x - w / 2, y: y - h / 2, width: w, height: h };
}

function mindShapes({ self, kind, state, memory, ownMap, stage: { world } }: Character): Shape[] {
  const owner = self.id;
  const shapes: Shape[] = [];
  if (kind.interests.some((name) => !kind.knows.includes(name)))
    shapes.push({ ...sightShape(world.barriers.toSight, kind.sight, self), owner });
  const route = (self.attributes.route ?? []) as Point[];
  if (route.length > 1) shapes.push({ type: 'line', role: 'route', owner, points: [...route] });
  const { route: way, leg = 0 } = state.journey?.walkedAt === world.tick ? state.journey.follower : {};
  if (way && way.status !== 'none') {
    const ahead = {
      ...way,
      points: [{ x: self.x, y: self.y, z: 0 }, ...way.points.slice(leg + 1)],
      legs: way.legs.slice(leg),
    };
    shapes.push(...pathShapes(ahead).map((shape) => ({ ...shape, owner })));
  }
  if (state.spot) shapes.push({ type: 'circle', role: 'spot', owner, ...state.spot, radius: self.w / 2 });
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
