import { placeOf } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { copyData } from '../../decide/save.ts';
import { type StoredLevel, storeLevel } from '../../level/stored-level.ts';
import { outlineOf } from '../game/outline.ts';
import { RecordingTape } from '../game/tape.ts';
import type { Save } from '../save/format.ts';
import { saveGame } from '../save/save.ts';
import type { Reply, WordAnswer } from '../tasks/runtime.ts';
import type { CastEvent } from '../world/intents.ts';
import type { Cast } from './cast.ts';
import type { ScenarioDefinition } from './compile/schema.ts';
import type { Hit } from './host/hit.ts';
import { HOST_CALLS } from './host/host-calls.ts';
import type { Percept } from './host/percepts.ts';

export const RECORDING_VERSION = 2;

/** A call by which a host changes a cast, with its arguments, or `graph` with the changes that the host made to that. */
export type Call = [name: string, ...values: unknown[]];

export interface RecordedTick {
  /** In older recordings: what the game's own words answered in the step, in order. */
  answers: WordAnswer[];
  /** What the game's own code answered, from the step until the next. */
  replies?: Reply[];
  /** All that the host did from the step until the next. */
  calls: Call[];
  /** On some ticks: a hash of the entities after the step, which shows whether a replay is true. */
  check?: string;
  /** Each character whose state or action the step changed, with those. Format 1 has none. */
  decided?: Decision[];
  /** What happened in the step, if anything did. */
  events?: CastEvent[];
  /** Now and then: the whole game before the step, from which a replay that has parted goes on. */
  keyframe?: Save;
}

export type Decision = [id: string, state: string | null, action: string | null];

/** All that a host told a cast, with the scenario and the level, as data that JSON can hold. */
export interface Recording {
  gumptionRecording: number;
  definition: ScenarioDefinition;
  level: StoredLevel;
  /** The game's own. `outline` is all of them but for what their functions do. */
  words: { conditions: string[]; actions: string[]; outline?: unknown };
  /** The names of the game's own plugins, which a replay needs. */
  plugins?: string[];
  start: Save;
  /** The first has no step. */
  ticks: RecordedTick[];
}

const CHECK_EVERY = 30;
const KEYFRAME_SECONDS = 30;

/** A host may pass its own sprite as a percept. */
function plainPercept({ id, x, y, z, w, h, facing, vx, vy, climbing, attributes }: Percept & { id?: string }): unknown {
  return { id, x, y, z, w, h, facing: facing && placeOf(facing), vx, vy, climbing, attributes };
}

/** A host may pass its own sprite as the place that a hit came from. */
function plainHit(hit: Hit): Hit {
  return { ...hit, from: hit.from && placeOf(hit.from) };
}

const PERCEPT_AT: Record<string, number> = { observe: 1, add: 1, adopt: 1, tell: 2, noise: 0, walk: 1 };

/** A host's call, with only what the cast reads of any sprite that it was given. */
export function plainCall(name: string, values: readonly unknown[]): Call {
  const plain = (one: unknown, index: number): unknown =>
    PERCEPT_AT[name] === index && one ? plainPercept(one) : name === 'hit' && index === 1 && one ? plainHit(one) : one;
  return [name, ...values.map(plain)];
}

/** From now on, keeps all that the host tells a cast. Gives a function that gives the recording so far. `load` and `restore` start it afresh. */
export function record(cast: Cast): () => Recording {
  let start = saveGame(cast.runtime, false);
  const decided = new Map<string, Decision>();
  let ticks: RecordedTick[] = [];
  const addTick = (more?: Partial<RecordedTick>): void => {
    const tick: RecordedTick = { answers: [], calls: [], ...more };
    ticks.push(tick);
    cast.runtime.tape = new RecordingTape((reply) => (tick.replies ??= []).push(reply));
  };
  addTick();
  // Those who sleep on a game's answer must ask again, for a replay to have it.
  for (const character of cast.runtime.characters.values()) if (character.kind.runsGameCode) character.wake();
  let { version } = cast.graph;
  let isInside = false;
  const add = (call: Call): void => void ticks[ticks.length - 1].calls.push(copyData(call));
  const methods = cast as unknown as Record<string, (...values: unknown[]) => unknown>;
  const wrap = (name: string, after: (values: unknown[]) => void, before?: () => void): void => {
    const own = methods[name].bind(cast);
    methods[name] = (...values) => {
      if (isInside) return own(...values);
      if (cast.graph.version !== version) add(['graph', cast.graph.changes()]);
      before?.();
      isInside = true;
      try {
        const result = own(...values);
        after(values);
        return result;
      } finally {
        isInside = false;
        version = cast.graph.version;
      }
    };
  };
  for (const name of HOST_CALLS) wrap(name, (values) => add(plainCall(name, values)));
  let before = { tick: cast.tick, tape: cast.runtime.tape };
  const beginTick = (): void => {
    before = { tick: cast.tick, tape: cast.runtime.tape };
    const isKey = ticks.length % Math.ceil(KEYFRAME_SECONDS * cast.scenario.hz) === 0;
    addTick(isKey ? { keyframe: saveGame(cast.runtime, false) } : {});
  };
  const endStep = (): void => {
    // The studio may have paused the cast.
    if (cast.tick === before.tick) return void (ticks.pop(), (cast.runtime.tape = before.tape));
    const tick = ticks[ticks.length - 1];
    if (cast.tick % CHECK_EVERY === 0) tick.check = hash(cast.entities());
    if (cast.runtime.events.length > 0) tick.events = copyData(cast.runtime.events);
    for (const { self, machineState, doing } of cast.runtime.characters.values()) {
      const last = decided.get(self.id);
      if (last && last[1] === machineState && last[2] === doing) continue;
      decided.set(self.id, [self.id, machineState, doing]);
      (tick.decided ??= []).push([self.id, machineState, doing]);
    }
  };
  const startAfresh = (): void => {
    [start, ticks] = [saveGame(cast.runtime, false), []];
    addTick();
    decided.clear();
  };
  wrap('step', endStep, beginTick);
  wrap('load', startAfresh);
  wrap('restore', startAfresh);

  return () => {
    const { definition, level, gameWords, gamePlugins } = cast.scenario;
    return copyData({
      gumptionRecording: RECORDING_VERSION,
      definition,
      level: storeLevel(level),
      words: {
        conditions: Object.keys(gameWords.conditions ?? {}),
        actions: Object.keys(gameWords.actions ?? {}),
        outline: outlineOf(gameWords),
      },
      ...(gamePlugins.length > 0 && { plugins: gamePlugins.map(({ name }) => name) }),
      start,
      ticks,
    });
  };
}
