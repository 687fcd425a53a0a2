import { hash } from '../../core/hash.ts';
import { copyData } from '../../decide/save.ts';
import type { Level } from '../../level/level.ts';
import type { Cast } from './cast.ts';
import type { Percept } from './percepts.ts';
import type { Save } from '../save/save.ts';
import type { ScenarioDefinition } from '../scenario/schema.ts';
import type { WordAnswer } from '../tasks/game-words.ts';

export const RECORDING_VERSION = 1;

/** The methods by which a host changes a cast. */
export const HOST_CALLS = [
  'observe',
  'slide',
  'drive',
  'launch',
  'noise',
  'press',
  'perform',
  'finish',
  'endTick',
  'add',
  'remove',
  'send',
  'order',
  'tell',
  'say',
  'replaceTree',
] as const;

/** One of those with its arguments, or `graph` with the changes that the host made to that. */
export type Call = [name: string, ...values: unknown[]];

export interface RecordedTick {
  /** What the game's own words answered in the step, in order. */
  answers: WordAnswer[];
  /** All that the host did from the step until the next. */
  calls: Call[];
  /** On some ticks: a hash of the entities after the step, which shows whether a replay is true. */
  check?: string;
}

/** All that a host told a cast, with the scenario and the level, as data that JSON can hold. */
export interface Recording {
  gumptionRecording: number;
  definition: ScenarioDefinition;
  level: Omit<Level, 'terrain' | 'costs'> & { terrain: number[]; costs: number[] | null };
  words: { conditions: string[]; actions: string[] };
  start: Save;
  /** The first has no step. */
  ticks: RecordedTick[];
}

const CHECK_EVERY = 30;

/** A host may pass its own sprite as a percept. */
function plainPercept({ id, x, y, w, h, facing, vx, vy, climbing, attributes }: Percept & { id?: string }): unknown {
  return { id, x, y, w, h, facing: facing && { x: facing.x, y: facing.y }, vx, vy, climbing, attributes };
}

const PERCEPT_AT: Record<string, number> = { observe: 1, add: 1, tell: 2, noise: 0 };

/** From now on, keeps all that the host tells a cast. Gives a function that gives the recording so far. `load` starts it afresh. */
export function record(cast: Cast): () => Recording {
  let start = cast.save();
  let ticks: RecordedTick[] = [{ answers: [], calls: [] }];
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
  for (const name of HOST_CALLS)
    wrap(name, (values) =>
      add([name, ...values.map((one, index) => (PERCEPT_AT[name] === index && one ? plainPercept(one) : one))]),
    );
  const beginTick = (): void => {
    const answers: WordAnswer[] = [];
    ticks.push({ answers, calls: [] });
    cast.stage.onAnswer = (answer) => answers.push(answer);
  };
  wrap(
    'step',
    () => cast.tick % CHECK_EVERY === 0 && (ticks[ticks.length - 1].check = hash(cast.entities())),
    beginTick,
  );
  wrap('load', () => ([start, ticks] = [cast.save(), [{ answers: [], calls: [] }]]));

  const { definition, level, gameWords } = cast.scenario;
  return () =>
    copyData({
      gumptionRecording: RECORDING_VERSION,
      definition,
      level: { ...level, terrain: [...level.terrain], costs: level.costs && [...level.costs] },
      words: { conditions: Object.keys(gameWords.conditions ?? {}), actions: Object.keys(gameWords.actions ?? {}) },
      start,
      ticks,
    });
}
