import type { Point } from '../../core/geometry.ts';
import { createMover, type Mover } from '../../nav/crowd/mover.ts';
import { runsInto, slide } from '../../nav/sweep.ts';
import { setVector } from '../../rules/thing.ts';
import type { Character } from '../tasks/character.ts';
import type { Presence } from '../world/row.ts';
import type { Stage } from '../cast/runtime.ts';
import type { Stride } from './stride.ts';

/** Solid bodies that are further apart than this, in cells, take no account of each other. */
const NOTICE_RANGE = 2;

const NOBODY: readonly Presence[] = [];

/** Those who are steered together, and all the bodies that they must mind, themselves included. */
interface Pass {
  steered: Set<Character>;
  bodies: Set<Presence>;
}

/** Changes each character's stride to one that enters no wall and, if it is solid, keeps clear of other solid bodies. */
export function settleStrides(stage: Stage): void {
  // Walls differ by ability, so each sort of body has a pass of its own.
  const passes = new Map<number, Pass>();
  for (const character of stage.characters.values()) {
    const { presence, stride, state, kind } = character;
    const near = stride?.manner === 'avoid' ? stage.world.bodiesNear(presence, NOTICE_RANGE) : NOBODY;
    if (stride) cutShort(character, stride);
    if (near.length === 0) {
      state.mover = null;
      continue;
    }
    const pass = passes.get(kind.travel.stoppers) ?? { steered: new Set(), bodies: new Set() };
    passes.set(kind.travel.stoppers, pass);
    pass.steered.add(character);
    pass.bodies.add(presence);
    for (const body of near) pass.bodies.add(body);
  }
  for (const [stoppers, pass] of passes) avoid(stage, stoppers, pass);
}

/** Slides along walls and, for one who is stopped by bodies, along those. */
function cutShort(character: Character, stride: Stride): void {
  const { self, presence, walls } = character;
  if (stride.manner !== 'stop' && presence.canGo(self.x + stride.x, self.y + stride.y)) return;
  const end = stride.manner === 'stop' ? slideAmongBodies(character, stride) : slide(walls, self, stride.x, stride.y);
  stride.x = end.x - self.x;
  stride.y = end.y - self.y;
}

function slideAmongBodies({ self, presence, stage, walls }: Character, stride: Point): Point {
  const bodies = stage.world.bodiesNear(presence, Math.abs(stride.x) + Math.abs(stride.y));
  const attempt = (x: number, y: number): Point | undefined => {
    const to = slide(walls, self, x, y);
    return bodies.some(({ thing }) => runsInto(self, to, thing)) ? undefined : to;
  };
  return attempt(stride.x, stride.y) ?? attempt(stride.x, 0) ?? attempt(0, stride.y) ?? self;
}

function avoid(stage: Stage, stoppers: number, { steered, bodies }: Pass): void {
  const { hz } = stage.world;
  const movers = [...bodies]
    .sort((a, b) => (a.thing.id < b.thing.id ? -1 : 1))
    .map(({ thing: { id, x, y, w, h, velocity }, character }): Mover => {
      const stride = character?.stride;
      const wishX = character?.mind ? (stride?.x ?? 0) * hz : velocity.x;
      const wishY = character?.mind ? (stride?.y ?? 0) * hz : velocity.y;
      const mover =
        character && steered.has(character)
          ? (character.state.mover ??= createMover({ id, x, y, speed: character.kind.speed }))
          : createMover({ id, x, y, speed: Math.abs(wishX) + Math.abs(wishY), givesWay: false });
      mover.x = x;
      mover.y = y;
      mover.w = w;
      mover.h = h;
      setVector(mover.preferred, wishX, wishY);
      setVector(mover.velocity, velocity.x, velocity.y);
      mover.approaching = stride?.approaching ?? null;
      return mover;
    });
  stage.avoidance(stoppers).steer(movers, 1 / hz);
  for (const { stride, state } of steered) {
    if (!stride || !state.mover) continue;
    stride.x = state.mover.velocity.x / hz;
    stride.y = state.mover.velocity.y / hz;
  }
}
