import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { sayReport } from '../../character/save/patch.ts';
import { inputError } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import { listNames } from '../../core/suggest.ts';
import { RULES_NOTES, withNotebook } from '../../sim/game-rules.ts';

/** The game's code may name any of these, and would throw if one went. */
const NAMED = ['kinds', 'attributes', 'actions', 'world', 'blackboard', 'trees'];

/** What the level's graph, or the game's own loop, was built on. */
function foundationsOf({ hz, frame, navigation, player, isByTurns, definition }: Scenario): Record<string, unknown> {
  const { doors, ...rest } = navigation;
  const tile = [frame.cellWidth, frame.cellHeight];
  return {
    '"hz"': hz,
    '"tile"': tile,
    '"navigation"': rest,
    '"player"': player,
    '"turns"': isByTurns,
    '"moves"': definition.moves,
    'which things are doors': doors,
  };
}

/** What is read only as a cast starts. */
function beginningOf({ definition: { level, things, place, deal, society } }: Scenario): Record<string, unknown> {
  return { '"level"': level, '"things"': things, '"place"': place, '"deal"': deal, '"society"': society };
}

function differences(
  read: (scenario: Scenario) => Record<string, unknown>,
  older: Scenario,
  newer: Scenario,
): string[] {
  const [before, after] = [read(older), read(newer)];
  return Object.keys(before).filter((name) => hash(before[name]) !== hash(after[name]));
}

/** Why a running game cannot take some sound rules, if it cannot. `first` is what it started with. */
function whyUnfit(cast: Cast, first: Scenario, next: Scenario): string | undefined {
  const moved = differences(foundationsOf, first, next);
  if (moved.length > 0) return `a running game cannot take a change to ${listNames(moved)}`;
  const inPlay = [...cast.runtime.world.things.values()].map(({ kind }) => `kinds.${kind}`);
  const lost = [...new Set([...Object.keys(first.edition), ...inPlay])].filter(
    (name) => NAMED.includes(name.split('.')[0]) && name in cast.scenario.edition && !(name in next.edition),
  );
  return lost.length > 0 ? `a running game cannot lose ${listNames(lost)}, which its code may name` : undefined;
}

/**
 * Has a cast go on by other rules, as a patched save would, and gives sentences for the author. Throws, and changes
 * nothing, if it cannot.
 */
export function patchCast(cast: Cast, first: Scenario, edited: Scenario, file: string): string[] {
  const { scenario: older } = cast;
  const unfit = whyUnfit(cast, first, edited);
  if (unfit) throw inputError(file, `${unfit}. Undo that, or save and start the game again.`);
  const scenario = older.systems.has(RULES_NOTES) ? withNotebook(edited) : edited;
  const save = cast.save();
  Object.assign(cast, { scenario });
  try {
    const { reset, ...report } = cast.load(save, file);
    const later = differences(beginningOf, first, scenario);
    return [
      ...(report.edited.length > 0 ? [`Changed: ${listNames(report.edited)}.`] : []),
      ...sayReport({
        ...report,
        edited: [],
        restarted: [],
        reset: [...new Set(reset.map((one) => one.replace(/.*\./, '')))],
      }),
      ...(later.length > 0 ? [`The change to ${listNames(later)} shows in full only when the game starts again.`] : []),
    ];
  } catch (error) {
    Object.assign(cast, { scenario: older });
    throw error;
  }
}
