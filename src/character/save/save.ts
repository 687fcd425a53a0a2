import { inputError, InputError } from '../../core/errors.ts';
import { checkFormat } from '../../core/format.ts';
import { hash } from '../../core/hash.ts';
import { findUnstorable } from '../../core/plain-data.ts';
import { copyData } from '../../decide/save.ts';
import { isMap } from '../../rules/cursor.ts';
import { isPlanNote } from '../tasks/character-kind.ts';
import type { Runtime } from '../tasks/character.ts';
import type { World } from '../world/world.ts';
import { encode } from './codec.ts';
import { type Save, SAVE_VERSION, type SavedGame } from './format.ts';
import { decodePatched, type LoadReport } from './patch.ts';
import { fromVersion1, type SavedGame1 } from './version-1.ts';

export const STORABLE = 'finite numbers, text, true, false, null, arrays and plain objects';

/** `isChecked`: refuse, by name, whatever a game's word has noted, or one of `gamePlugins` keeps, that a save would lose. */
export function saveGame(runtime: Runtime, isChecked = true, gamePlugins: readonly string[] = []): Save {
  const { scenario, space } = runtime.world;
  for (const { self, kind, seenState } of isChecked ? runtime.characters.values() : []) {
    const fault = kind.runsGameCode ? findUnstorable(ownNotes(seenState.notes), 'notes') : undefined;
    if (fault === undefined) continue;
    throw new TypeError(`"${self.id}" cannot be saved: its ${fault}. Notes can hold ${STORABLE}.`);
  }
  const game = encode(runtime);
  for (const name of isChecked ? gamePlugins : []) {
    const fault = game.plugins[name] === undefined ? undefined : findUnstorable(game.plugins[name], 'save()');
    if (fault !== undefined)
      throw new TypeError(`The plugin "${name}" cannot be saved: its ${fault}. It can hold ${STORABLE}.`);
  }
  const state = copyData(game);
  const level = { name: scenario.level.name, fingerprint: space.fingerprint };
  return {
    gumptionSave: SAVE_VERSION,
    scenario: scenario.name,
    level,
    edition: { ...scenario.edition },
    hash: hash(state),
    state,
  };
}

/** A copy of a save's state, in the newest format. */
export function stateOfSave({ gumptionSave, state }: Save): SavedGame {
  return gumptionSave < 2 ? fromVersion1(copyData(state) as SavedGame1) : (copyData(state) as SavedGame);
}

/** Without what planners keep, which knows how it will come back. */
function ownNotes(notes: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(Object.entries(notes).filter(([key]) => !isPlanNote(key)));
}

/**
 * Loads a save into a new game, which `start` makes from a seed. Throws an InputError that names `file` when the save
 * is not whole or is for another game.
 */
export function loadGame<Game extends Runtime>(
  { scenario, space }: World,
  save: Save,
  file: string,
  start: (seed: number) => Game,
): [Game, LoadReport] {
  const refuse = (message: string): never => {
    throw inputError(file, message);
  };
  checkFormat(save?.gumptionSave, SAVE_VERSION, 'save', file);
  if (!isMap(save.state) || hash(save.state) !== save.hash)
    refuse('this save is damaged: its contents do not match its hash.');
  if (save.scenario !== scenario.name)
    refuse(`this save is of the scenario "${save.scenario}", not "${scenario.name}".`);
  if (![space.fingerprint, scenario.level.formerly?.ground ?? space.fingerprint].includes(save.level?.fingerprint)) {
    refuse(
      `this save was made on other ground (the level "${save.level?.name}") than "${scenario.level.name}" has now.`,
    );
  }
  const before = space.graph.snapshot();
  try {
    const state = stateOfSave(save);
    const runtime = start(state.seed);
    return [runtime, decodePatched(runtime, state, save.edition)];
  } catch (cause) {
    space.graph.rewind(before);
    if (cause instanceof InputError) throw cause;
    throw inputError(file, `this save does not fit the scenario: ${(cause as Error).message}`, { cause });
  }
}
