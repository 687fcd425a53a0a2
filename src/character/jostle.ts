import type { Point } from '../core/geometry.ts';
import { createMover, type Mover } from '../nav/crowd/mover.ts';
import { runsInto, slide } from '../nav/sweep.ts';
import type { Thing } from '../rules/thing.ts';
import type { Character } from './character.ts';
import type { Stage } from './stage.ts';
import type { Stride } from './stride.ts';

/** Changes each character's stride to one that enters no wall and, if it is solid, keeps clear of other solid bodies. */
export function settleStrides(stage: Stage): void {
  const { world, characters } = stage;
  const avoiding: Character[] = [];
  for (const character of characters.values()) {
    const { self, stride, state } = character;
    const avoids = stride?.manner === 'avoid' && world.bodiesNear(self, NOTICE_RANGE).length > 0;
    if (avoids) avoiding.push(character);
    else state.mover = null;
    if (stride) keepOutOfWalls(character, stride);
    if (stride?.manner === 'stop') stopAtBodies(character, stride);
  }
  // Walls differ by ability, so each sort of body is steered in a pass of its own.
  for (const stoppers of new Set(avoiding.map(({ kind }) => kind.travel.stoppers))) {
    avoid(stage, stoppers, new Set(avoiding.filter(({ kind }) => kind.travel.stoppers === stoppers)));
  }
}

/** Solid bodies that are further apart than this, in cells, take no account of each other. */
const NOTICE_RANGE = 3;

function keepOutOfWalls({ self, walls }: Character, stride: Stride): void {
  const end = slide(walls, self, stride.x, stride.y);
  stride.x = end.x - self.x;
  stride.y = end.y - self.y;
}

function stopAtBodies({ self, stage, walls }: Character, stride: Stride): void {
  const bodies = stage.world.bodiesNear(self, Math.abs(stride.x) + Math.abs(stride.y));
  const ends = [
    [stride.x, stride.y],
    [stride.x, 0],
    [0, stride.y],
  ].map(([x, y]) => slide(walls, self, x, y));
  const end = ends.find((to) => !bodies.some((other) => runsInto(self, to, other))) ?? self;
  stride.x = end.x - self.x;
  stride.y = end.y - self.y;
}

function avoid(stage: Stage, stoppers: number, steered: ReadonlySet<Character>): void {
  const { world, characters } = stage;
  const { hz } = world;
  const movers: Mover[] = [];
  for (const thing of world.things.values()) {
    if (!world.kindOf(thing).solid) continue;
    const character = characters.get(thing.id);
    const preferred = character?.mind
      ? { x: (character.stride?.x ?? 0) * hz, y: (character.stride?.y ?? 0) * hz }
      : thing.velocity;
    movers.push(character && steered.has(character) ? ownMover(character, preferred) : obstacle(thing, preferred));
  }
  stage.avoidance(stoppers).steer(movers, 1 / hz);
  for (const { stride, state } of steered) {
    if (stride && state.mover)
      Object.assign(stride, { x: state.mover.velocity.x / hz, y: state.mover.velocity.y / hz });
  }
}

function obstacle(thing: Thing, preferred: Point): Mover {
  const mover = createMover({
    ...thing,
    speed: Math.abs(preferred.x) + Math.abs(preferred.y),
    preferred,
    givesWay: false,
  });
  return Object.assign(mover, { velocity: { ...thing.velocity } });
}

function ownMover({ self, kind, state, stride }: Character, preferred: Point): Mover {
  const { x, y, w, h, velocity } = self;
  state.mover ??= createMover({ ...self, speed: kind.speed });
  return Object.assign(state.mover, {
    x,
    y,
    w,
    h,
    preferred,
    velocity: { ...velocity },
    approaching: stride?.approaching ?? null,
  });
}
