import type { Cast } from '../character/cast/cast.ts';
import { createCast } from '../character/cast/create-cast.ts';
import { HOST_CALLS } from '../character/cast/host/host-calls.ts';
import { type Call, type Recording, RECORDING_VERSION } from '../character/cast/recording.ts';
import { CODE, codeFromOutline } from '../character/game/outline.ts';
import type { GameCode } from '../character/game/own-words.ts';
import { PlayingTape } from '../character/game/tape.ts';
import type { Plugin, PluginSchema } from '../character/plugins/plugin.ts';
import type { Character } from '../character/tasks/character.ts';
import { InputError, inputError } from '../core/errors.ts';
import { checkFormat } from '../core/format.ts';
import { hash } from '../core/hash.ts';
import { copyData } from '../decide/save.ts';
import { PLUGIN_3D } from '../level/mesh-files.ts';
import { restoreLevel } from '../level/stored-level.ts';
import type { GraphChanges } from '../nav/graph/types.ts';
import type { ScenarioOptions } from './load/examine-scenario.ts';
import { loadScenario } from './load/load-scenario.ts';

export interface Playback {
  readonly cast: Cast;
  readonly lastTick: number;
  /** The first tick on which today's minds were found to differ from those that were recorded. The world goes on as it did. */
  partedAt: number | null;
  /** Replays the tick after the cast's own, so loading an earlier save rewinds. False when the recording has none. */
  step(): boolean;
}

/** Does to a cast what a recorded call did. */
export function replayCall(cast: Cast, [name, ...values]: Call): unknown {
  if (name === 'graph') return cast.graph.restore(values[0] as GraphChanges);
  const method = HOST_CALLS.find((known) => known === name);
  if (!method) throw new RangeError(`"${name}" is not something that a host can do.`);
  return Reflect.apply(
    cast[method],
    cast,
    values.map((value) => value ?? undefined),
  );
}

/** An older recording has only the names. */
function wordsOf({ conditions, actions, outline }: Recording['words']): GameCode {
  const each = (names: string[]): object => Object.fromEntries(names.map((name) => [name, CODE]));
  return codeFromOutline(outline ?? { conditions: each(conditions), actions: each(actions) });
}

/**
 * Opens a recording for replay. It needs neither the game nor its files, since the answers of the game's own words were
 * recorded. Only its plugins must be given.
 */
export async function openRecording(
  recording: Recording,
  file = '<recording>',
  { plugins = [], load3d }: Pick<ScenarioOptions, 'plugins' | 'load3d'> = {},
): Promise<Playback> {
  checkFormat(recording?.gumptionRecording, RECORDING_VERSION, 'recording', file);
  const damaged = (cause: unknown): InputError =>
    cause instanceof InputError
      ? cause
      : inputError(file, `this recording is damaged: ${(cause as Error).message}`, { cause });
  const tape = new PlayingTape();
  try {
    const { definition, level, words, start, ticks } = recording;
    const pluginNamed = (name: string): Plugin<PluginSchema> => {
      const plugin = plugins.find((one) => one.name === name);
      if (plugin) return plugin;
      if (name === PLUGIN_3D) throw inputError(file, `this recording needs { plugins: [threeD] }, from 'gumption/3d'.`);
      throw inputError(file, `this recording needs the game's plugin "${name}". Give it in "plugins", or with --game.`);
    };
    const scenario = await loadScenario(definition, {
      level: restoreLevel(level),
      load3d,
      words: wordsOf(words),
      plugins: recording.plugins?.filter((name) => name !== PLUGIN_3D || !load3d || !level.mesh).map(pluginNamed),
    });
    const cast = createCast({ scenario });
    cast.load(start, file);
    cast.runtime.tape = tape;
    tape.cue(ticks[0]);
    const firstTick = cast.tick;
    for (const call of ticks[0].calls) replayCall(cast, call);
    // What was decided up to a tick, by id.
    let decided = { until: 0, byId: new Map<string, [string | null, string | null]>() };
    const decidedBy = (index: number): typeof decided.byId => {
      if (index <= decided.until) decided = { until: 0, byId: new Map() };
      for (; decided.until < index; decided.until++)
        for (const [id, ...choice] of ticks[decided.until + 1].decided ?? []) decided.byId.set(id, choice);
      return decided.byId;
    };
    const playback: Playback = {
      cast,
      lastTick: firstTick + ticks.length - 1,
      partedAt: null,
      step() {
        const tick = ticks[cast.tick + 1 - firstTick];
        if (!tick) return false;
        try {
          if (tick.keyframe && playback.partedAt !== null && playback.partedAt <= cast.tick)
            cast.load(tick.keyframe, file);
          tape.cue(tick);
          Object.assign(cast.runtime, { tape, recorded: null });
          cast.step();
          const choices = decidedBy(cast.tick - firstTick);
          const differs = ({ self, machineState, doing }: Character): boolean => {
            const [state, action] = choices.get(self.id) ?? [machineState, doing];
            return state !== machineState || action !== doing;
          };
          const hasParted = [...cast.runtime.characters.values()].some(differs);
          if (hasParted || (tick.check && tick.check !== hash(cast.entities()))) playback.partedAt ??= cast.tick;
          if (recording.gumptionRecording > 1 && cast.tick >= (playback.partedAt ?? Infinity))
            Object.assign(cast.runtime, { recorded: choices, events: copyData(tick.events ?? []) });
          for (const call of tick.calls) replayCall(cast, call);
          return true;
        } catch (cause) {
          throw damaged(cause);
        }
      },
    };
    return playback;
  } catch (cause) {
    throw damaged(cause);
  }
}
