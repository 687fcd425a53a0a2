import { codeFromOutline } from '../../character/game/outline.ts';
import type { Plugin } from '../../character/plugins/plugin.ts';
import { PLUGIN_3D } from '../../level/mesh-files.ts';
import { restoreLevel } from '../../level/stored-level.ts';
import type { ScenarioOptions } from '../../sim/load/examine-scenario.ts';
import { arcadeStep } from '../phaser/arcade-step.ts';
import type { Parts, Setup } from './setup.ts';

/** The code that a game cannot send, from the module that `--game` names. */
export type Lent = Pick<ScenarioOptions, 'plugins' | 'words' | 'load3d'>;

function missing(what: string): never {
  throw new Error(`This game has its own ${what}. Start the studio with --game and a module that exports it.`);
}

/** What a mirror compiles a game's texts with. The game's words have no code, since the game answers for them. */
export function partsFor({ level, words, plugins, physics, ...settings }: Setup, lent: Lent): Parts {
  const steps = Object.entries(physics).map(([name, recipe]) => [
    name,
    recipe ? arcadeStep(...recipe) : (lent.words?.physics?.[name] ?? missing(`step function "${name}"`)),
  ]);
  return {
    ...settings,
    level: restoreLevel(level),
    load3d: lent.load3d,
    words: { ...codeFromOutline(words), physics: Object.fromEntries(steps) },
    plugins: plugins
      .filter((name) => name !== PLUGIN_3D)
      .map((name) => (lent.plugins?.find((one) => one.name === name) as Plugin) ?? missing(`plugin "${name}"`)),
  };
}
