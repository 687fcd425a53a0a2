import type { Cast } from '../character/cast/cast.ts';
import type { Scenario } from '../character/cast/compile/scenario.ts';
import type { Problem } from '../core/errors.ts';
import { Effects } from './effects.ts';
import { figuresOf } from './figures.ts';
import { KindLooks } from './kind-looks.ts';
import type { Scene } from './scene.ts';

/** Follows a cast of one scenario, to say what is to be drawn. It changes nothing in the cast. */
export interface SceneWatcher {
  /** The parts of the scenario's looks that are left out, since they have a fault. */
  readonly warnings: readonly Problem[];
  /** Call it after every tick, for the effects. After a jump in time, it starts afresh. */
  watch(cast: Cast): void;
  scene(cast: Cast): Scene;
}

export function createSceneWatcher(scenario: Scenario): SceneWatcher {
  const looks = new KindLooks(scenario);
  const effects = new Effects(looks);
  return {
    warnings: looks.warnings,
    watch: (cast) => effects.watch(cast),
    scene(cast) {
      effects.watch(cast);
      const figures = figuresOf(cast, looks);
      for (const figure of figures) {
        const says = effects.saying(figure.id);
        if (says !== undefined) figure.says = says;
      }
      return { figures, effects: effects.at(cast) };
    },
  };
}
