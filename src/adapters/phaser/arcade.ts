import type Phaser from 'phaser';
import type { Cast } from '../../character/cast/cast.ts';
import type { CrossIntent } from '../../character/world/intents.ts';
import type { Point } from '../../core/geometry.ts';
import type { Engine } from '../../sim/host.ts';
import { fallSpeedOf, type Jumper } from './arcade-step.ts';
import { crossFrom, type Sprite } from './bodies.ts';

type Body = Phaser.Physics.Arcade.Body;

function bodyOf({ body }: Sprite): Body | undefined {
  // Only a dynamic body can have its velocity set.
  return body && 'setVelocity' in body ? (body as Body) : undefined;
}

/** Flags are cleared once a frame, and a frame may hold several steps. */
function isStanding(body: Body): boolean {
  return (body.blocked.down || body.touching.down) && body.velocity.y === 0;
}

function cross(cast: Cast, body: Body, intent: CrossIntent): void {
  const { x, y, isThere } = crossFrom(cast, { x: body.x + body.width / 2, y: body.y + body.height / 2 }, intent);
  body.setVelocity(0, 0).position.set(x - body.width / 2, y - body.height / 2);
  body.checkCollision.none = !isThere;
}

/** A static body does not follow its sprite, and the world finds it by where it was filed. */
function place(sprite: Sprite, { x, y }: Point): void {
  const [dx, dy] = [x - sprite.x, y - sprite.y];
  if (dx === 0 && dy === 0) return;
  Object.assign(sprite, { x, y });
  const body = sprite.body as Phaser.Physics.Arcade.StaticBody | null;
  if (!body?.world?.staticTree || !body.enable) return;
  const tree = body.world.staticTree as unknown as Record<'remove' | 'insert', (body: unknown) => void>;
  tree.remove(body);
  body.position.set(body.position.x + dx, body.position.y + dy);
  body.updateCenter();
  tree.insert(body);
}

/** For sprites with Arcade bodies, and with none. */
export function arcade(
  cast: Cast,
  jumpers: Record<string, Jumper>,
): Required<Pick<Engine<Sprite>, 'sense' | 'apply' | 'place'>> {
  const { kinds = {} } = cast.scenario.definition;
  const jumperOf = (kind = ''): Jumper | undefined =>
    kind in kinds ? (jumpers[String(kinds[kind]?.physics)] ?? jumperOf(kinds[kind]?.is)) : undefined;
  const isSideView = Object.keys(jumpers).length > 0;
  return {
    sense(sprite) {
      const body = bodyOf(sprite);
      // `setSize` rounds a body's `halfWidth` down, which would leave it short of what it touches.
      const box = body && { x: body.x + body.width / 2, y: body.y + body.height / 2, w: body.width, h: body.height };
      return body && isSideView
        ? { ...box, vx: body.velocity.x, vy: body.velocity.y, attributes: { onSurface: isStanding(body) } }
        : box;
    },
    apply(sprite, intent) {
      const [body, jumper] = [bodyOf(sprite), jumperOf(cast.kindOf(intent.id))];
      if (body && intent.type === 'move') body.setVelocity(intent.vx, intent.vy);
      else if (body && intent.type === 'cross') cross(cast, body, intent);
      else if (body && jumper && intent.type === 'drive') {
        const holds = (key: 'left' | 'right' | 'jump'): number => Number(intent.keys.includes(key));
        if (holds('jump') && isStanding(body)) body.setVelocityY(-jumper.jumpSpeed);
        const side = holds('right') - holds('left');
        const toStop = intent.stop ? (intent.stop.x - body.x - body.width / 2) * side * cast.scenario.hz : Infinity;
        body.setVelocityX(side * Math.max(0, Math.min(jumper.runSpeed, toStop))).setMaxVelocityY(fallSpeedOf(jumper));
      } else return false;
      return true;
    },
    place,
  };
}
