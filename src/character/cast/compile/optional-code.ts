import type { Level } from '../../../level/level.ts';
import type { GameCode } from '../../game/own-words.ts';
import { PLATFORMING } from '../../plugins/platformer/lookup.ts';
import type { BuiltIns } from './built-ins.ts';
import type { Parts } from './parts.ts';
import type { ScenarioDefinition } from './schema.ts';

/** The parts other than plugins. Each is null for a scenario that does not need it. */
export type OptionalCode = { [Name in Exclude<keyof Parts, 'plugins'>]: Awaited<ReturnType<Parts[Name]>> | null };

export function hasOwnWords({ words = {} }: ScenarioDefinition, code: GameCode): boolean {
  const { conditions, values, actions, trees } = code;
  return [...Object.values(words), conditions, values, actions, trees].some(
    (some) => Object.keys(some ?? {}).length > 0,
  );
}

/** Fetches the plugins that are wanted too. */
export async function fetchCode(
  definition: ScenarioDefinition,
  { level, words, tools, parts }: { level: Level | null; words: GameCode; tools: object | null; parts: Parts },
  builtIns: BuiltIns,
): Promise<OptionalCode> {
  const isPlain = !level || (level.orientation === 'orthogonal' && !level.fine && !level.mesh);
  const hasActions = Object.keys(definition.actions ?? {}).length > 0;
  const [ownWords, sideViews, layouts, turns, planner] = await Promise.all([
    hasOwnWords(definition, words) ? parts.ownWords() : null,
    builtIns.isWanted(PLATFORMING) ? parts.sideViews() : null,
    isPlain ? null : parts.layouts(),
    definition.turns ? parts.turns() : null,
    tools && hasActions ? parts.planner() : null,
    builtIns.fetch(parts.plugins),
  ]);
  return { ownWords, sideViews, layouts, turns, planner };
}
