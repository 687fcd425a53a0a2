import type Phaser from 'phaser';
import type { Cast } from '../../character/cast/cast.ts';
import type { AnyPercept } from '../../character/cast/host/percepts.ts';
import type { Point } from '../../core/geometry.ts';
import { rounded } from '../../core/maths.ts';
import type { Engine } from '../../sim/host.ts';
import { crossFrom, type Sprite } from './bodies.ts';

type Body = MatterJS.BodyType;

/** Matter's velocities are in pixels for each of these parts of a second. */
const STEPS = 60;
/** In pixels a step. A body at rest on a floor still trembles. */
const STILL = 0.05;

export function isMatterSprite({ body }: Sprite): boolean {
  return Boolean(body) && 'positionPrev' in (body as object);
}

/** The size that a body has when it is not turned, so that a spin does not make it too wide for a corridor. */
function sizeOf({ vertices = [], angle }: Body): { w: number; h: number } {
  const extent = (x: number, y: number): number => {
    const along = vertices.map((vertex) => vertex.x * x + vertex.y * y);
    return rounded(Math.max(...along) - Math.min(...along), 2);
  };
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { w: extent(cos, sin), h: extent(-sin, cos) };
}

/** The share of its speed that the air leaves a body, on average over one tick. */
function keptShare({ frictionAir }: Body, hz: number): number {
  const [kept, steps] = [1 - Math.min(0.9, frictionAir), Math.max(1, STEPS / hz)];
  return kept === 1 ? 1 : (kept * (1 - Math.pow(kept, steps))) / (steps * (1 - kept));
}

/**
 * For sprites with Matter bodies. Matter's jumps cannot be foretold, so a body that is driven by keys is moved by the
 * cast's own physics, and carried along.
 */
export function matter(
  cast: Cast,
  physics: Phaser.Physics.Matter.MatterPhysics,
  isSideView: boolean,
): Required<Pick<Engine<Sprite>, 'sense' | 'apply' | 'place'>> {
  const carried = new WeakSet<Body>();
  /** Whether each body that is crossing a link was a sensor before. */
  const crossing = new WeakMap<Body, boolean>();
  const setVelocity = (body: Body, velocity: Point): void => {
    if (velocity.x !== 0 || velocity.y !== 0) Object.assign(body, { isSleeping: false, sleepCounter: 0 });
    physics.body.setVelocity(body, velocity);
  };
  const put = (body: Body, { x, y }: Point): void => {
    physics.body.setPosition(body, { x, y });
    setVelocity(body, { x: 0, y: 0 });
  };
  const endCrossing = (body: Body): void => {
    body.isSensor = crossing.get(body) ?? body.isSensor;
    crossing.delete(body);
  };
  return {
    sense(sprite): AnyPercept | undefined {
      const body = sprite.body as Body;
      if (body.isStatic || carried.has(body)) return undefined;
      const { position, velocity } = body;
      const box = { x: position.x, y: position.y, ...sizeOf(body) };
      if (!isSideView) return box;
      return {
        ...box,
        vx: velocity.x * STEPS,
        vy: velocity.y * STEPS,
        attributes: { onSurface: Math.abs(velocity.y) < STILL },
      };
    },
    apply(sprite, intent) {
      const body = sprite.body as Body;
      if (intent.type === 'drive') carried.add(Object.assign(body, { ignoreGravity: true }));
      if (body.isStatic || carried.has(body)) return false;
      if (intent.type === 'move') {
        endCrossing(body);
        const divisor = STEPS * keptShare(body, cast.scenario.hz);
        setVelocity(body, { x: intent.vx / divisor, y: intent.vy / divisor });
      } else if (intent.type === 'cross') {
        if (!crossing.has(body)) crossing.set(body, body.isSensor);
        body.isSensor = true;
        const next = crossFrom(cast, body.position, intent);
        put(body, next);
        if (next.isThere) endCrossing(body);
      } else return false;
      return true;
    },
    place: (sprite, entity) => put(sprite.body as Body, entity),
  };
}
