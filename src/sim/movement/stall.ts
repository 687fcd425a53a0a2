import { distance, gap, norm, placeOf, rise } from '../../core/geometry.ts';
import { TOUCHING } from '../../rules/vocabulary.ts';
import type { Chase, Chases } from './chases.ts';
import { type Body, type Detector, isSideOn, type Scene } from './scene.ts';

const STALL_SECONDS = 3;
/** A chase that has caught up, and has led to nothing for so long, has no ending in the rules. */
const FUTILE_SECONDS = 30;
/** It is chasing where it last saw its prey, and not the prey, after so many seconds without a sight of it. */
const FRESH_SECONDS = 1;
/** As shares of the way that it could have gone: what counts as running flat out, as fleeing, and as gaining. */
const SHARES = { flatOut: 0.9, fleeing: 0.5, gaining: 0.25 };
const OBSTACLES = ['solid', 'lowWall', 'pit', 'water', 'ladder'];

/** A chase that stays within a cell of its prey, or a size for a larger body, and never touches, though it could. */
function fallingShort(chases: Chases): Detector {
  return (body, scene) => {
    let spell: { prey: Body; since: number; gap: number; walked: number; fled: number } | undefined;
    return () => {
      const { tick } = scene;
      const chase = chases.of(body);
      const apart = chase?.prey.seenAt === tick ? gap(body, chase.prey) : Infinity;
      const isBeside = chase && apart > TOUCHING && apart <= Math.max(1, body.size) && body.actedAt !== tick;
      if (!isBeside || spell?.prey !== chase.prey) spell = undefined;
      if (!isBeside) return undefined;
      const { prey, speed } = chase;
      if (spell) {
        spell.walked += strideOf(body);
        spell.fled += strideOf(prey);
      }
      if (chases.askedAt !== tick) return undefined;
      spell = couldTouch(body, chase, scene)
        ? (spell ?? { prey, since: tick, gap: apart, walked: 0, fled: 0 })
        : undefined;
      if (!spell || tick - spell.since < scene.ticksIn(STALL_SECONDS, 6)) return undefined;

      const range = (speed * (tick - spell.since)) / scene.hz;
      const isOutrun = spell.walked >= SHARES.flatOut * range && spell.fled >= SHARES.fleeing * range;
      const isGaining = spell.gap - apart >= SHARES.gaining * range;
      spell = undefined;
      if (isOutrun || isGaining || range === 0) return undefined;
      return {
        does: `chases ${prey.id}, but stays ${Number(apart.toPrecision(2))} cells short of touching it`,
        other: prey,
      };
    };
  };
}

/** A chase that stands touching its prey, while neither moves or does anything. */
function futile(chases: Chases): Detector {
  return (body, scene) => {
    let since = scene.tick;
    return () => {
      const { tick } = scene;
      const chase = chases.of(body);
      const prey = chase?.within === 0 && chase.prey.seenAt === tick ? chase.prey : undefined;
      const isIdle =
        prey && gap(body, prey) <= TOUCHING && strideOf(prey) === 0 && body.actedAt !== tick && prey.actedAt !== tick;
      if (!isIdle) since = tick;
      if (!prey || tick - since < FUTILE_SECONDS * scene.hz) return undefined;
      return {
        does: `has stood beside ${prey.id} for ${FUTILE_SECONDS} s, and nothing has come of the chase`,
        other: prey,
      };
    };
  };
}

export function stall(chases: Chases): Detector {
  return (body, scene) => {
    const [isShort, isFutile] = [fallingShort, futile].map((detector) => detector(chases)(body, scene));
    return () => isShort() ?? isFutile();
  };
}

function strideOf(body: Body): number {
  return isSideOn(body) ? Math.abs(body.dx) : norm(body.dx, body.dy);
}

/** Whether it means to go nearer, knows where its prey is, and has nothing in its way. */
function couldTouch(body: Body, { prey, within }: Chase, scene: Scene): boolean {
  if (distance(body, prey) <= within + TOUCHING || body.isHeld) return false;
  const towards = (offset: number, reach: number): number => Math.sign(offset) * Math.max(0, Math.abs(offset) - reach);
  const dx = towards(prey.x - body.x, (body.w + prey.w) / 2);
  const dy = towards(prey.y - body.y, (body.h + prey.h) / 2);
  if ((isSideOn(body) && dy !== 0) || rise(body, prey) > 0) return false;
  const way = {
    ...placeOf(body),
    x: body.x + dx / 2,
    y: body.y + dy / 2,
    w: body.w + Math.abs(dx),
    h: body.h + Math.abs(dy),
  };
  const isWalled =
    body.z === undefined
      ? scene.meetsTerrain(way, isSideOn(body) ? ['solid'] : OBSTACLES)
      : !scene.canWalk(body, { x: body.x + dx, y: body.y + dy });
  if (isWalled || scene.shutDoorAt(way, body)) return false;
  const isAhead = (other: Body): boolean =>
    other !== prey && (other.x - body.x) * dx + (other.y - body.y) * dy > TOUCHING;
  if (body.traits.solid && scene.solids.near(way, body.size / 10).some(isAhead)) return false;
  return scene.cast.beliefs(body.id).some(({ id, age }) => id === prey.id && age <= FRESH_SECONDS);
}
