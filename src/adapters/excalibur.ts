import { Actor, Canvas, CollisionType, IsometricMap, type Scene, type TileMap, vec, type Vector } from 'excalibur';
import type { Cast } from '../character/cast/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../character/cast/typed/names.ts';
import type { ShapeOptions } from '../character/world/overlays.ts';
import type { Point } from '../core/geometry.ts';
import { layoutOf, tiledTiling } from '../level/layout.ts';
import type { Level } from '../level/level.ts';
import { boundsOf } from '../level/outline.ts';
import { textLevel } from '../level/text.ts';
import { drawShapes, type Pen } from '../sim/canvas.ts';
import { createHost, type Host, type HostOptions, type TypedHost } from '../sim/host.ts';
import type { TypedHostOptions } from '../sim/typed.ts';

const ON_TOP = 1e6;
/** In pixels. An offset smaller than this is rounding. */
const SLIVER = 1e-4;

/** From an actor's position, which is its anchor, to the centre of its collider. */
function offsetOf({ collider, transform }: Actor): Point {
  if (!collider.get()) return { x: 0, y: 0 };
  collider.update();
  const offset = collider.bounds.center.sub(transform.globalPos);
  return offset.magnitude > SLIVER ? offset : { x: 0, y: 0 };
}

function centreOf(actor: Actor): Point {
  const [{ x, y }, offset] = [actor.transform.globalPos, offsetOf(actor)];
  return { x: x + offset.x, y: y + offset.y };
}

function centreOn(actor: Actor, { x, y }: Point): void {
  const offset = offsetOf(actor);
  actor.transform.globalPos = vec(x - offset.x, y - offset.y);
}

/** Before version 1 there is no `PauseSystem` to import, and no scene is ever paused. */
function isPaused({ world }: Scene): boolean {
  return world.systemManager.systems.some((system) => 'wasPaused' in system && 'isPaused' in system && system.isPaused);
}

/**
 * Runs a cast in a scene, and adds the actors that `spawn` makes to it. An actor whose collisions are `Active` is moved
 * by its velocity, and the rest are put where the cast has them. The cast pauses with the scene.
 */
export function addCast<Names extends ScenarioNames = ScenarioNames>(
  scene: Scene,
  cast: MaybeNamed<Cast, Names>,
  options?: TypedHostOptions<Actor, Names>,
): IfKnown<Names, TypedHost<Actor, Names>, Host<Actor>>;
export function addCast(scene: Scene, cast: Cast, options: HostOptions<Actor> = {}): Host<Actor> {
  const isActive = ({ body }: Actor): boolean => body.collisionType === CollisionType.Active;
  /** The velocity that the cast last gave each actor. */
  const moving = new Map<Actor, Vector>();
  const host = createHost<Actor>(cast, {
    ...options,
    spawn(entity) {
      const actor = options.spawn?.(entity);
      if (actor) scene.add(actor);
      // One that is made at the thing's own x and y is meant to stand there, whatever its anchor.
      if (actor?.pos.x === entity.x && actor.pos.y === entity.y) centreOn(actor, entity);
      return actor;
    },
    sense: (actor) => (isActive(actor) ? centreOf(actor) : undefined),
    apply(actor, intent) {
      if (!isActive(actor)) return false;
      if (intent.type === 'move') moving.set(actor, (actor.vel = vec(intent.vx, intent.vy)).clone());
      if (intent.type === 'cross') {
        centreOn(actor, intent.to);
        actor.vel = vec(0, 0);
        moving.delete(actor);
        cast.finish(intent);
      }
      return intent.type === 'move' || intent.type === 'cross';
    },
    place: centreOn,
    destroy: (actor) => actor.kill(),
    isGone: (actor) => !actor.isActive,
  });
  let wasPaused = false;
  scene.on('preupdate', ({ elapsed }) => {
    const paused = isPaused(scene);
    for (const [actor, velocity] of moving) {
      if (!actor.isActive || (velocity.x === 0 && velocity.y === 0)) moving.delete(actor);
      // An actor that cannot be paused would walk on with nobody to steer it.
      else if (paused !== wasPaused) actor.vel = paused ? vec(0, 0) : velocity.clone();
    }
    wasPaused = paused;
    if (!paused) host.advance(elapsed / 1000);
  });
  return host;
}

/** Draws what the characters see and mean to do, until the actor is killed. */
export function addOverlay(
  scene: Scene,
  cast: Cast,
  options: ShapeOptions = { overlays: ['sight', 'paths', 'memory', 'throws'] },
): Actor {
  const { level, frame } = cast.scenario;
  // The pixels of a slanted level reach to the left of its plan's corner.
  const layout = layoutOf(level);
  const corners = [0, 1, 2, 3].map((corner) =>
    frame.toGame({ x: layout.extent.x * (corner & 1), y: layout.extent.y * (corner >> 1) }),
  );
  const { x, y, width, height } = boundsOf(corners);
  const placing = { ...frame, origin: { x: frame.origin.x - x, y: frame.origin.y - y } };
  const draw = (pen: unknown): void => drawShapes(pen as Pen, cast.shapes(options), placing);
  const actor = new Actor({ x, y, z: ON_TOP, anchor: vec(0, 0) });
  actor.graphics.use(new Canvas({ width, height, cache: false, draw }));
  scene.add(actor);
  return actor;
}

/** Version 1 renamed an isometric tile's `solid`. */
function isSolid(tile: { solid?: boolean; isSolid?: boolean } | null): boolean {
  return tile?.isSolid ?? tile?.solid ?? false;
}

/** The level of a tile map or an isometric map, where it now lies in the world. Its solid tiles are the walls. */
export function levelFromTileMap(map: TileMap | IsometricMap): Level {
  const { columns, rows, tileWidth: cellWidth, tileHeight: cellHeight } = map;
  const letters = Array.from({ length: rows }, (_, y) =>
    Array.from({ length: columns }, (_, x) => (isSolid(map.getTile(x, y)) ? '#' : '.')).join(''),
  );
  const level = textLevel(letters, { file: map.name });
  if (map instanceof IsometricMap) {
    const grid = { ...level, orientation: 'isometric', cellWidth, cellHeight } as const;
    const { x, y } = map.tileToWorld(vec(0, 0));
    return { ...grid, tiling: { ...tiledTiling(grid), offset: { x: x - cellWidth / 2, y } } };
  }
  const [w, h] = [cellWidth * map.scale.x, cellHeight * map.scale.y];
  return { ...level, cellWidth: w, cellHeight: h, origin: { x: map.pos.x / w, y: map.pos.y / h } };
}
