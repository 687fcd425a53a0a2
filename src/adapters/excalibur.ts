import { Actor, Canvas, CollisionType, type Scene, vec } from 'excalibur';
import type { Cast } from '../character/cast/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../character/cast/typed/names.ts';
import type { ShapeOptions } from '../character/world/overlays.ts';
import { drawShapes, type Pen } from '../sim/canvas.ts';
import { createHost, type Host, type HostOptions, type TypedHost } from '../sim/host.ts';
import type { TypedHostOptions } from '../sim/typed.ts';

const ON_TOP = 1e6;

/**
 * Runs a cast in a scene, and adds the actors that `spawn` makes to it. An actor whose collisions are `Active` is moved
 * by its velocity, and the rest are put where the cast has them.
 */
export function addCast<Names extends ScenarioNames = ScenarioNames>(
  scene: Scene,
  cast: MaybeNamed<Cast, Names>,
  options?: TypedHostOptions<Actor, Names>,
): IfKnown<Names, TypedHost<Actor, Names>, Host<Actor>>;
export function addCast(scene: Scene, cast: Cast, options: HostOptions<Actor> = {}): Host<Actor> {
  const isActive = ({ body }: Actor): boolean => body.collisionType === CollisionType.Active;
  const host = createHost<Actor>(cast, {
    ...options,
    spawn(entity) {
      const actor = options.spawn?.(entity);
      if (actor) scene.add(actor);
      return actor;
    },
    sense: (actor) => (isActive(actor) ? { x: actor.pos.x, y: actor.pos.y } : undefined),
    apply(actor, intent) {
      if (!isActive(actor)) return false;
      if (intent.type === 'move') actor.vel = vec(intent.vx, intent.vy);
      if (intent.type === 'cross') {
        [actor.pos, actor.vel] = [vec(intent.to.x, intent.to.y), vec(0, 0)];
        cast.finish(intent);
      }
      return intent.type === 'move' || intent.type === 'cross';
    },
    place: (actor, { x, y }) => void (actor.pos = vec(x, y)),
    destroy: (actor) => actor.kill(),
    isGone: (actor) => actor.isKilled,
  });
  scene.on('preupdate', ({ elapsed }) => host.advance(elapsed / 1000));
  return host;
}

/** Draws what the characters see and mean to do, until the actor is killed. */
export function addOverlay(
  scene: Scene,
  cast: Cast,
  options: ShapeOptions = { overlays: ['sight', 'paths', 'memory', 'throws'] },
): Actor {
  const { level, frame } = cast.scenario;
  const { cellWidth, cellHeight, origin } = frame;
  const draw = (pen: Pen): void =>
    drawShapes(pen, cast.shapes(options), { cellWidth, cellHeight, origin: { x: 0, y: 0 } });
  const actor = new Actor({ ...origin, z: ON_TOP, anchor: vec(0, 0) });
  actor.graphics.use(
    new Canvas({ width: level.width * cellWidth, height: level.height * cellHeight, cache: false, draw }),
  );
  scene.add(actor);
  return actor;
}
