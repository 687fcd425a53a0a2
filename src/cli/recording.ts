import { statSync } from 'node:fs';
import type { Command } from 'commander';
import type { Recording } from '../character/cast/recording.ts';
import { inputError } from '../core/errors.ts';
import { readBytes } from '../core/files.ts';
import { openRecording, type Playback } from '../sim/playback.ts';
import { read, readJson } from './files.ts';
import { loadGame } from './game/load.ts';
import { load3d, MESH_FLAGS } from './mesh-flags.ts';
import { printNotes } from './output.ts';

/** What decides how a run goes, which a recording has already settled. */
const SETTLED = ['level', 'language', 'set', 'solid', 'terrain', 'seed', 'inputs', 'load', ...MESH_FLAGS];

/** It goes by the contents, whatever the name. A pipe cannot be looked at and then read again. */
export async function isRecording(file: string): Promise<boolean> {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const text = new TextDecoder().decode(await readBytes(read, file));
  return /^\s*\{/.test(text) && /"gumptionRecording"\s*:/.test(text);
}

export async function refuseRecording(file: string): Promise<void> {
  if (await isRecording(file))
    throw inputError(
      file,
      'this is a recording, not a scenario. Give it to "why" or "draw", or open it in the studio.',
    );
}

/** Of the game's module it takes only the plugins, since the recording holds what the rest did. */
export async function openPlayback(file: string, command: Command): Promise<Playback> {
  const options = command.opts<Record<string, string | undefined>>();
  const flag = SETTLED.find((name) => options[name] !== undefined);
  if (flag) throw inputError(file, `this is a recording, which replays the run as it was. Leave out --${flag}.`);
  const { plugins } = await loadGame(options.game);
  return openRecording(await readJson<Recording>(file, 'recording'), file, { plugins, load3d });
}

/** Replays up to a tick, and watches that one. */
export function replayTo(playback: Playback, tick: number, file: string): void {
  const { cast, lastTick } = playback;
  if (lastTick === cast.tick) throw inputError(file, 'this recording has no ticks.');
  if (tick <= cast.tick || tick > lastTick)
    throw inputError(file, `this recording has ticks ${cast.tick + 1} to ${lastTick}, and no tick ${tick}.`);
  while (cast.tick < tick - 1) playback.step();
  cast.watch();
  playback.step();
  if (playback.partedAt !== null)
    printNotes([
      `By tick ${playback.partedAt} the replay differs from the game, which was of another release or changed something that is not recorded.`,
    ]);
}
