import type { Cast } from '../character/cast/cast.ts';
import { createCast } from '../character/cast/create-cast.ts';
import { type Call, HOST_CALLS, type Recording, RECORDING_VERSION } from '../character/cast/recording.ts';
import type { Actor, Character } from '../character/tasks/character.ts';
import type { WordAnswer } from '../character/tasks/runtime.ts';
import { InputError, inputError } from '../core/errors.ts';
import { checkFormat } from '../core/format.ts';
import { hash } from '../core/hash.ts';
import { copyData } from '../decide/save.ts';
import type { Status } from '../decide/tree.ts';
import type { GraphChanges } from '../nav/graph/types.ts';
import { loadScenario } from './load-scenario.ts';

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

/** Needs neither the game nor its files. The game's own words answer as they did. */
export async function openRecording(recording: Recording, file = '<recording>'): Promise<Playback> {
  checkFormat(recording?.gumptionRecording, RECORDING_VERSION, 'recording', file);
  const damaged = (cause: unknown): InputError =>
    cause instanceof InputError
      ? cause
      : inputError(file, `this recording is damaged: ${(cause as Error).message}`, { cause });
  let answers: WordAnswer[] = [];
  const answer = (actor: Actor): unknown => {
    const [value, random] = answers.shift() ?? [];
    if (random) (actor as Character).state.random = [...random];
    return value;
  };
  const each = <Word>(names: string[], word: Word): Record<string, Word> =>
    Object.fromEntries(names.map((name) => [name, word]));
  try {
    const { definition, level, words, start, ticks } = recording;
    const scenario = await loadScenario(definition, {
      level: {
        ...level,
        terrain: Uint16Array.from(level.terrain),
        costs: level.costs && Float64Array.from(level.costs),
      },
      words: {
        conditions: each(words.conditions, (actor: Actor) => answer(actor) === true),
        actions: each(words.actions, (actor: Actor) => (answer(actor) ?? 'failure') as Status),
      },
    });
    const cast = createCast({ scenario });
    cast.load(start, file);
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
          answers = [...tick.answers];
          cast.runtime.recorded = null;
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
