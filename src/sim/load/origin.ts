import type { ScenarioDefinition } from '../../character/cast/compile/schema.ts';

/** What a scenario was loaded from. */
export interface Origin {
  /** A file's name, or data. */
  written: string | ScenarioDefinition;
  /** That file, and all that it includes. */
  files: ReadonlyMap<string, Uint8Array>;
  /** The paths, such as `kinds.ogre.speed`, at which the game gave values or brains of its own. */
  replaced: readonly string[];
}

/** By each scenario's `definition`, so that it can be loaded again after an edit. */
export const origins = new WeakMap<ScenarioDefinition, Origin>();
