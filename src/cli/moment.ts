import type { Command } from 'commander';
import type { Cast } from '../character/cast/cast.ts';
import { inputError } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import { checkOutputs, type Output } from './check-outputs.ts';
import { isRecording, openPlayback, replayTo } from './recording.ts';
import { start, type StartOptions } from './start.ts';

/** Runs a scenario, or replays a recording, up to a tick. That tick is watched. */
export async function castAt(given: string, tick: number, command: Command, outputs: Output[] = []): Promise<Cast> {
  if (await isRecording(given)) {
    const playback = await openPlayback(given, command);
    checkOutputs(outputs);
    replayTo(playback, tick, given);
    return playback.cast;
  }
  const options = command.opts<StartOptions>();
  const { cast, run } = await start(given, options, outputs);
  if (cast.tick >= tick)
    throw inputError(options.load ?? given, `the save is of tick ${cast.tick}. Ask of a later one.`);
  run(tick - 1);
  cast.watch();
  run(tick);
  if (cast.tick < tick)
    throw inputError(given, `the run was ${cast.outcome} at tick ${cast.tick}, before tick ${tick}.`);
  return cast;
}

/** The ids of the characters that an id or a kind names, or of all. */
export function charactersOf(cast: Cast, who: string | undefined, file: string): string[] {
  const all = cast.entities().filter(({ kind }) => cast.scenario.isCharacter(kind));
  const ids = all.filter(({ id, kind }) => who === undefined || String(id) === who || kind === who).map(({ id }) => id);
  if (ids.length > 0 || who === undefined) return ids;
  const names = all.flatMap(({ id, kind }) => [String(id), kind]);
  throw inputError(file, `there is no character "${who}" at tick ${cast.tick}. ${suggest(who, new Set(names))}`);
}
