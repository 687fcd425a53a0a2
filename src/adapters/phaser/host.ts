import type Phaser from 'phaser';
import type { Cast, CastOptions } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';
import { createCast } from '../../character/cast/create-cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../../character/cast/typed/names.ts';
import type { TypedWords } from '../../character/cast/typed/words.ts';
import { inputError } from '../../core/errors.ts';
import { fetchFile } from '../../core/files.ts';
import type { Level } from '../../level/level.ts';
import { createHost, type Engine, type Host, type HostOptions, type TypedHost } from '../../sim/host.ts';
import type { ScenarioOptions } from '../../sim/load/examine-scenario.ts';
import { loadScenario } from '../../sim/load/load-scenario.ts';
import type { TypedHostOptions } from '../../sim/typed.ts';
import { arcadeStep, type Jumper } from './arcade-step.ts';
import { arcade } from './arcade.ts';
import type { Sprite } from './bodies.ts';
import { levelFromTilemap } from './level.ts';
import { isMatterSprite, matter } from './matter.ts';
import { SceneRun } from './scene-run.ts';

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

/** Each sprite is moved by the physics that its body belongs to. */
function engineOf(scene: Phaser.Scene, cast: Cast, jumpers: Record<string, Jumper>): Engine<Sprite> {
  const [plain, withMatter] = [arcade(cast, jumpers), matter(cast, scene.matter, Object.keys(jumpers).length > 0)];
  const of = (sprite: Sprite): typeof plain => (isMatterSprite(sprite) ? withMatter : plain);
  return {
    sense: (sprite) => of(sprite).sense(sprite),
    apply: (sprite, intent) => of(sprite).apply(sprite, intent),
    place: (sprite, entity) => of(sprite).place(sprite, entity),
    destroy: (sprite) => sprite.destroy(),
    isGone: (sprite) => !sprite.scene,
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

/**
 * Loads a scenario and runs it in a scene. It ticks with the scene's physics, if there is any, and so pauses with it.
 * If the scene stops or restarts first, nothing is spawned, and this rejects with an `AbortError`.
 */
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
  const run = new SceneRun(scene);
  run.throwIfOver();
  const scenario = await loadArcadeScenario(
    options.scenario,
    'terrain' in map ? map : await levelFromTilemap(map),
    options,
  );
  run.throwIfOver();
  const world = scene.physics?.world;
  if (world && Object.keys(jumpers).length > 0 && (scenario.hz !== world.fps || !world.fixedStep))
    throw inputError(
      scenario.name,
      `jumps land only if "hz" is the physics' own fixed rate. Write "hz: ${world.fps}".`,
    );
  scenario.useBake(bake ?? {});
  for (const kind of scenario.brains.keys()) scenario.platformsOf(kind);
  const cast = createCast({ scenario, seed, onError });
  const host = createHost(cast, { ...options, ...engineOf(scene, cast, jumpers) });
  run.onStep((seconds) => host.advance(seconds));
  return host;
}
