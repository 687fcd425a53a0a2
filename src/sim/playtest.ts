import type { Cast } from '../character/cast/cast.ts';
import type { Scenario } from '../character/cast/compile/scenario.ts';
import type { Character } from '../character/tasks/character.ts';
import { distance, placeOf, type Point } from '../core/geometry.ts';
import { layoutOf } from '../level/layout.ts';
import type { GameRules } from './game-rules.ts';
import { MovementJudge, type MovementWarning } from './movement/judge.ts';
import { Referee, type Unmet } from './referee.ts';
import { createSimulator } from './simulator.ts';

export interface PlaytestReport {
  seed: number;
  outcome: Cast['outcome'];
  ticks: number;
  hash: string;
  /** The scenario's expectations that failed. */
  unmet: Unmet[];
  /** The first time that each character got stuck, or dithered. */
  troubles: { sort: 'stuck' | 'dithered'; id: string; kind: string; tick: number; why: string }[];
  /** The first time that each character moved in each way that would look wrong to a player. */
  warnings: MovementWarning[];
  /** For each kind, the ticks spent in each state or, with no machine, at each word. */
  time: Record<string, Record<string, number>>;
  neverTaken: ReturnType<Cast['neverTaken']>;
  /** For each kind, how often it was found in each square of `heatSquare` cells, counted row by row. */
  heat: Record<string, [square: number, count: number][]>;
}

/** Stuck is trying to walk for so many seconds, and getting no further than so many cells. */
const STUCK = { seconds: 10, cells: 1 };
/** Dithering is going back and forth between two states so many times, with under so many seconds at each. */
const DITHER = { times: 8, seconds: 0.3 };
const HEAT = { everyTicks: 5, mostAcross: 64 };

/** The side, in cells, of a heat map's squares. */
export function heatSquare({ width, height }: { width: number; height: number }): number {
  return Math.ceil(Math.max(width, height) / HEAT.mostAcross);
}

interface Conduct {
  anchor: { place: Point; tick: number };
  doing: string;
  before: string;
  changedAt: number;
  swings: number;
  told: Set<string>;
}

function countUp<Key>(tables: Map<string, Map<Key, number>>, kind: string, key: Key): void {
  const table = tables.get(kind) ?? new Map<Key, number>();
  tables.set(kind, table.set(key, (table.get(key) ?? 0) + 1));
}

/** Brings a character's conduct up to date, and says what is amiss. */
function troubleOf(
  { self, locomotion, runtime, view: { tick, hz } }: Character,
  conduct: Conduct,
  doing: string,
): 'stuck' | 'dithered' | undefined {
  const status = locomotion.status(self);
  const isHeldUp = (status === 'waiting' || status === 'failed') && locomotion === runtime.ground;
  const isWalking = status === 'moving' || isHeldUp;
  if (!isWalking || distance(self, conduct.anchor.place) > STUCK.cells) conduct.anchor = { place: placeOf(self), tick };
  if (doing !== conduct.doing) {
    // By turns, walking and acting come by turns too.
    const isSwing =
      !runtime.world.scenario.isByTurns &&
      doing === conduct.before &&
      tick - conduct.changedAt <= Math.max(1, DITHER.seconds * hz);
    Object.assign(conduct, { swings: isSwing ? conduct.swings + 1 : 0, before: conduct.doing, doing, changedAt: tick });
  }
  if (tick - conduct.anchor.tick >= STUCK.seconds * hz && !conduct.told.has('stuck')) return 'stuck';
  return conduct.swings >= DITHER.times && !conduct.told.has('dithered') ? 'dithered' : undefined;
}

/** Runs a scenario once in the simulator, and reports on how its characters behaved. */
export function playtest(
  scenario: Scenario,
  { seed, ticks, rules }: { seed?: number; ticks?: number; rules?: GameRules<object> } = {},
): PlaytestReport {
  const onError = (error: Error): never => {
    throw error;
  };
  const { cast, run } = createSimulator({ scenario, seed, rules, onError });
  const [time, heat] = [new Map<string, Map<string, number>>(), new Map<string, Map<number, number>>()];
  const conducts = new WeakMap<Character, Conduct>();
  const troubles: PlaytestReport['troubles'] = [];
  const drawn = scenario.level.drawn ?? scenario.level;
  const [side, layout] = [heatSquare(drawn), layoutOf(drawn)];
  const across = Math.ceil(drawn.width / side);
  const squareOf = ({ x, y }: Point): number => Math.floor(y / side) * across + Math.floor(x / side);
  const referee = new Referee(cast);
  const judge = new MovementJudge(cast);
  cast.watch();
  run(ticks, () => {
    const { tick } = cast;
    referee.watch();
    judge.watch();
    for (const character of cast.runtime.characters.values()) {
      const { id, kind, x, y } = character.self;
      const doing = character.machineState ?? character.doing ?? 'nothing';
      countUp(time, kind, doing);
      if (tick % HEAT.everyTicks === 0) countUp(heat, kind, squareOf(layout.cellAt({ x, y })));
      const conduct = conducts.get(character) ?? {
        anchor: { place: { x, y }, tick },
        doing,
        before: doing,
        changedAt: tick,
        swings: 0,
        told: new Set(),
      };
      conducts.set(character, conduct);
      const sort = troubleOf(character, conduct, doing);
      if (sort === undefined) continue;
      conduct.told.add(sort);
      troubles.push({
        sort,
        id,
        kind,
        tick,
        why: sort === 'stuck' ? cast.why(id) : `between ${[conduct.before, doing].sort().join(' and ')}`,
      });
    }
  });
  return {
    ...{
      seed: cast.seed,
      outcome: cast.outcome,
      ticks: cast.tick,
      hash: cast.hash(),
      unmet: referee.finish(),
      troubles,
      warnings: judge.warnings,
    },
    time: Object.fromEntries([...time].map(([kind, table]) => [kind, Object.fromEntries(table)])),
    neverTaken: cast.neverTaken(),
    heat: Object.fromEntries([...heat].map(([kind, table]) => [kind, [...table]])),
  };
}
