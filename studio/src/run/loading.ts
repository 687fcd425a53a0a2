import { InputError, loadScenario, type Problem, type ReadFile, type Recording } from 'gumption';
import type * as ThreeD from 'gumption/3d';
import { type GameModule, openRecording, type ScenarioOptions } from 'gumption/sim';
import type { GameState } from '../files/disk.ts';
import type { Loaded } from './edition.ts';
import { loadGame, messageOf, placeInGame } from './game.ts';
import { History } from './history.ts';

export const load3d = (): Promise<typeof ThreeD> => import('gumption/3d');

export interface Source {
  file: string;
  isBundled: boolean;
  /** Values in place of the written ones, by their paths. Those that begin with `--` stand for the command line's flags. */
  set?: Record<string, unknown>;
}

/** The faults of bad input, or of the game's code. Anything else is thrown again. */
export async function problemsIn(error: unknown): Promise<readonly Problem[]> {
  const place = await placeInGame(error);
  if (place) return [{ ...place, message: error instanceof InputError ? error.problems[0].message : messageOf(error) }];
  if (error instanceof InputError) return error.problems;
  throw error;
}

/**
 * A game's brains and rules are for its own kinds, so a bundled scenario gets only its words and plugins, unless `--game` is set.
 * With `--game` false, as for a sweep that had none, the game's code is left out.
 */
export async function loadSource(source: Source, read: ReadFile, game: GameState | null): Promise<Loaded> {
  const { file, isBundled } = source;
  const { '--level': level, '--terrain': terrain, '--mesh': mesh, '--game': module, ...set } = source.set ?? {};
  const flags = { level, terrain, mesh } as Pick<ScenarioOptions, 'level' | 'terrain' | 'mesh'>;
  if (module && !game) {
    const message = `this run needs the game's code. Start the studio with --game ${module}.`;
    throw new InputError([{ file, line: 1, column: 1, message }]);
  }
  const { words, plugins, ...rest } = await loadGame(module === false ? null : game);
  const { brains, rules }: GameModule = isBundled && !module ? {} : rest;
  const name = file.replace(/\.\w+$/, '');
  const scenario = await loadScenario(file, { read, name, words, plugins, brains, set, load3d, ...flags });
  return { scenario, rules, again: game ? () => loadSource(source, read, game) : undefined };
}

/** Plays a recording through once, so that its whole timeline is known, and goes back to its start. */
export async function loadRecording(
  recording: Recording,
  file: string,
  game: GameState | null,
): Promise<{ track: History; notes: string[] }> {
  const playback = await openRecording(recording, file, { ...(recording.plugins && (await loadGame(game))), load3d });
  const track = new History(playback, 'recording');
  while (track.step());
  track.seek(track.firstTick);
  const { partedAt } = playback;
  const parting = `By tick ${partedAt} the replay differs from the game, which changed something that is not recorded.`;
  return { track, notes: partedAt === null ? [] : [parting] };
}
