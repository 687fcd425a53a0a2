import type { Level } from '../../../level/level.ts';
import type * as OwnWords from '../../game/own-words.ts';
import { PLATFORMING } from '../../plugins/platformer/lookup.ts';
import type * as SideViews from '../../plugins/platformer/side-view.ts';
import type * as Layouts from '../../space/other-layouts.ts';
import type * as TurnCalls from '../host/turn-calls.ts';
import type { BuiltIns } from './built-ins.ts';
import type { ScenarioDefinition } from './schema.ts';

/** The parts, other than plugins, that are fetched only for a scenario that needs them. */
export interface OptionalCode {
  ownWords: typeof OwnWords | null;
  sideViews: typeof SideViews | null;
  layouts: typeof Layouts | null;
  turns: typeof TurnCalls | null;
}

export function hasOwnWords({ words = {} }: ScenarioDefinition, code: OwnWords.GameCode): boolean {
  const { conditions, values, actions, trees } = code;
  return [...Object.values(words), conditions, values, actions, trees].some(
    (some) => Object.keys(some ?? {}).length > 0,
  );
}

/** Fetches the plugins that are wanted too. */
export async function fetchCode(
  definition: ScenarioDefinition,
  { level, words }: { level: Level | null; words: OwnWords.GameCode },
  builtIns: BuiltIns,
): Promise<OptionalCode> {
  const isPlain = !level || (level.orientation === 'orthogonal' && !level.fine && !level.mesh);
  const [ownWords, sideViews, layouts, turns] = await Promise.all([
    hasOwnWords(definition, words) ? import('../../game/own-words.ts') : null,
    builtIns.isWanted(PLATFORMING) ? import('../../plugins/platformer/side-view.ts') : null,
    isPlain ? null : import('../../space/other-layouts.ts'),
    definition.turns ? import('../host/turn-calls.ts') : null,
    builtIns.fetch(),
  ]);
  return { ownWords, sideViews, layouts, turns };
}
