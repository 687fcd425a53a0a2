import type Phaser from 'phaser';
import type { Cast, CastOptions } from '../../character/cast/cast.ts';
import { speedOf } from '../../sim/bodies.ts';
import { createCast } from '../../character/cast/create-cast.ts';
import type { Scenario } from '../../character/cast/scenario.ts';
import type { ScenarioDefinition } from '../../character/cast/schema.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../../character/cast/typed/names.ts';
import type { TypedWords } from '../../character/cast/typed/words.ts';
import type { CrossIntent } from '../../character/world/intents.ts';
import { inputError } from '../../core/errors.ts';
import { fetchFile } from '../../core/files.ts';
import type { Level } from '../../level/level.ts';
import type { ScenarioOptions } from '../../sim/examine-scenario.ts';
import { createHost, type Engine, type Host, type HostOptions, type TypedHost } from '../../sim/host.ts';
import { loadScenario } from '../../sim/load-scenario.ts';
import type { TypedHostOptions } from '../../sim/typed.ts';
import { arcadeStep, fallSpeedOf, type Jumper } from './arcade-step.ts';
import { levelFromTilemap } from './level.ts';

/** Any game object with a position. One that has a dynamic Arcade body is moved by its velocity. */
export type Sprite = Phaser.GameObjects.GameObject & { x: number; y: number };

type Body = Phaser.Physics.Arcade.Body;

export interface PhaserOptions
  extends
    HostOptions<Sprite>,
    Pick<ScenarioOptions, 'read' | 'words' | 'plugins' | 'brains' | 'language' | 'set'>,
    Pick<CastOptions, 'seed' | 'onError'> {
  /** A URL, or the data. */
  scenario: string | ScenarioDefinition;
  /** A tilemap whose collisions have been set, or a level. */
  map: Phaser.Tilemaps.Tilemap | Level;
  /** By the names that a kind's `physics` gives. */
  jumpers?: Record<string, Jumper>;
  /** From `scenario.bake()` in a worker. Without it, jumps are baked before this resolves. */
  bake?: Record<string, Uint8Array>;
}

function bodyOf({ body }: Sprite): Body | undefined {
  // Only a dynamic body can have its velocity set.
  return body && 'setVelocity' in body ? (body as Body) : undefined;
}

/** Flags are cleared once a frame, and a frame may hold several steps. */
function isStanding(body: Body): boolean {
  return (body.blocked.down || body.touching.down) && body.velocity.y === 0;
}

/** Takes a body straight along a link, through whatever is there. */
function cross(cast: Cast, body: Body, intent: CrossIntent): void {
  const { hz, frame } = cast.scenario;
  const [dx, dy] = [intent.to.x - body.x - body.halfWidth, intent.to.y - body.y - body.halfHeight];
  const share = intent.instant
    ? 1
    : Math.min(1, (speedOf(cast, intent.id) * frame.cellWidth) / hz / Math.hypot(dx, dy));
  body.setVelocity(0, 0).position.set(body.x + dx * share, body.y + dy * share);
  body.checkCollision.none = share < 1;
  if (share === 1) cast.finish(intent);
}

function arcade(cast: Cast, jumpers: Record<string, Jumper>): Engine<Sprite> {
  const { kinds = {} } = cast.scenario.definition;
  const jumperOf = (kind = ''): Jumper | undefined =>
    kind in kinds ? (jumpers[String(kinds[kind]?.physics)] ?? jumperOf(kinds[kind]?.is)) : undefined;
  const isSideView = Object.keys(jumpers).length > 0;
  return {
    sense(sprite) {
      const body = bodyOf(sprite);
      const box = body && { x: body.x + body.halfWidth, y: body.y + body.halfHeight, w: body.width, h: body.height };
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
        const toStop = intent.stop ? (intent.stop.x - body.x - body.halfWidth) * side * cast.scenario.hz : Infinity;
        body.setVelocityX(side * Math.max(0, Math.min(jumper.runSpeed, toStop))).setMaxVelocityY(fallSpeedOf(jumper));
      } else return false;
      return true;
    },
    place: (sprite, { x, y }) => void Object.assign(sprite, { x, y }),
    destroy: (sprite) => sprite.destroy(),
    isGone: ({ scene }) => !scene,
  };
}

/** The scenario with Arcade's own jumps. It needs no Phaser, so a worker can call it, and then `bake`. */
export function loadArcadeScenario(
  source: string | ScenarioDefinition,
  level: Level,
  { jumpers = {}, ...options }: Omit<PhaserOptions, 'scenario' | 'map'> = {},
): Promise<Scenario> {
  const { read = fetchFile, words, plugins, brains, language, set } = options;
  const physics = Object.fromEntries(
    Object.entries(jumpers).map(([name, jumper]) => [name, arcadeStep(jumper, level)]),
  );
  return loadScenario(source, {
    read,
    level,
    plugins,
    brains,
    language,
    set,
    words: { ...words, physics: { ...words?.physics, ...physics } },
  });
}

/** Brings a scenario to life in a scene with Arcade physics. It ticks with the physics, and so pauses with it. */
export function addCast<Names extends ScenarioNames = ScenarioNames>(
  scene: Phaser.Scene,
  options: Omit<PhaserOptions, 'scenario' | 'words' | keyof HostOptions<Sprite>> &
    TypedHostOptions<Sprite, Names> & {
      scenario: string | MaybeNamed<ScenarioDefinition, Names>;
      words?: IfKnown<Names, TypedWords<Names>, PhaserOptions['words']>;
    },
): Promise<IfKnown<Names, TypedHost<Sprite, Names>, Host<Sprite>>>;
export async function addCast(scene: Phaser.Scene, options: PhaserOptions): Promise<Host<Sprite>> {
  const { map, seed, onError, jumpers = {}, bake } = options;
  const { world } = scene.physics;
  const scenario = await loadArcadeScenario(
    options.scenario,
    'terrain' in map ? map : await levelFromTilemap(map),
    options,
  );
  if (Object.keys(jumpers).length > 0 && (scenario.hz !== world.fps || !world.fixedStep))
    throw inputError(
      scenario.name,
      `jumps land only if "hz" is the physics' own fixed rate. Write "hz: ${world.fps}".`,
    );
  scenario.useBake(bake ?? {});
  for (const kind of scenario.brains.keys()) scenario.platformsOf(kind);
  const cast = createCast({ scenario, seed, onError });
  const host = createHost(cast, { ...options, ...arcade(cast, jumpers) });
  world.on('worldstep', (seconds: number) => host.advance(seconds));
  return host;
}
