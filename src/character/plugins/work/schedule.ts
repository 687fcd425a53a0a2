import { createRandom, randomFloat } from '../../../core/random.ts';
import { compileNode } from '../../../decide/file/node.ts';
import type { BrainScope } from '../../../decide/file/scope.ts';
import { control, sel, seq } from '../../../decide/nodes.ts';
import type { ConditionNode, Control, TreeNode } from '../../../decide/tree.ts';
import { type Cursor, isMap } from '../../../rules/cursor.ts';
import { checkName, mapItems } from '../../../rules/lists.ts';
import type { FunctionWord } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import type { Character, Runtime, System } from '../../tasks/character.ts';
import type { Parameter, Scope, Word } from '../../tasks/word.ts';
import { plannersOf } from '../planning/lookup.ts';
import type { Plugin } from '../plugin.ts';
import { Clock, hourOfDay, readSpan, sayHour, type Span } from './clock.ts';
import { HOURS } from './hours.ts';
import type { ClockDefinition, schedulesSchema } from './schema.ts';

const SCHEDULES = 'gumption.schedules';

type FullScope = BrainScope<Character> & Scope;

/** It keeps no state: how late each is follows from the seed and its id. */
class Schedules implements System {
  readonly clock: Clock;
  private readonly runtime: Runtime;
  private readonly shares = new WeakMap<Character, number>();

  constructor(runtime: Runtime, clock: Clock) {
    this.runtime = runtime;
    this.clock = clock;
  }

  save(): undefined {
    return undefined;
  }

  load(): void {}

  /** From 0 up to 1, and always the same for one character. */
  shareOf(character: Character): number {
    let share = this.shares.get(character);
    if (share === undefined) {
      share = randomFloat(createRandom(this.runtime.seed, `hours of ${character.self.id}`));
      this.shares.set(character, share);
    }
    return share;
  }

  why(character: Character): string[] {
    if (!character.kind.uses.has('schedule')) return [];
    const { world } = this.runtime;
    const late = Math.round(60 * this.clock.spread * this.shareOf(character));
    return [
      `it is ${sayHour(this.clock.hoursAt(world.tick, world))}${late > 0 ? `, and it keeps its hours ${late} min late` : ''}`,
    ];
  }
}

function schedulesOf({ runtime }: Character): Schedules {
  return runtime.systems.get(SCHEDULES) as Schedules;
}

/** A brain that asks sleeps until the answer will change. */
function isWithin(character: Character, spans: readonly Span[]): boolean {
  const schedules = schedulesOf(character);
  const { clock } = schedules;
  const { tick } = character.runtime.world;
  const now = clock.hoursAt(tick, character.view) - (clock.spread && clock.spread * schedules.shareOf(character));
  let isInside = false;
  let least = HOURS;
  for (const { from, length } of spans) {
    const since = hourOfDay(now - from);
    isInside ||= since < length;
    least = Math.min(least, (since < length ? length : HOURS) - since);
  }
  character.waitsFor(tick + Math.max(1, clock.ticksUnder(least, character.view)));
  return isInside;
}

function compileEntry(written: unknown, scope: FullScope, at: Cursor): TreeNode<Character> {
  if (!isMap(written) || !('hours' in written)) return compileNode(written, scope, at);
  const { hours, label, ...node } = written;
  const texts = typeof hours === 'string' ? hours.split(',') : [hours].flat();
  const spans = texts.flatMap((text) => readSpan(text) ?? []);
  if (spans.length < Math.max(1, texts.length))
    at.at('hours').report(`hours are such as 7-12 or 21:30-6, from 0 to 24, not ${JSON.stringify(hours)}.`);
  const name = `hours ${texts.map((text) => String(text).trim()).join(', ')}`;
  const test: ConditionNode<Character> = { type: 'con', name, test: (character) => isWithin(character, spans) };
  return {
    ...seq(test, compileNode(node, scope, at)),
    at: at.position(),
    ...(label !== undefined && { label: String(label) }),
  };
}

/** The fewest seconds in which a motive could reach its `start` by drift alone. 0 when one has. */
function untilPressed(character: Character): number {
  const { self } = character;
  let least = Infinity;
  for (const { attribute, sign, start, pace } of plannersOf(character).agenda.motives.get(self.kind) ?? []) {
    const short = start - sign * Number(self.values[attribute] ?? 0);
    least = Math.min(least, short <= 0 ? 0 : Math.max(Number.MIN_VALUE, short / pace));
  }
  return least;
}

/** Looks at its motives once a second. When one has reached its `start`, `satisfy` runs until it ends. */
const whenPressed: Control<Character> = ({ children: [satisfy], cell }) => {
  const isRunning = cell('pressed');
  return {
    halt: (_, mind) => isRunning.set(mind, 0),
    tick(character, dt, mind) {
      if (!isRunning.get(mind)) {
        const { tick, hz } = character.runtime.world;
        const { thinkEvery } = character.kind;
        const period = Math.max(thinkEvery, Math.ceil(hz));
        const since = (tick + Math.floor(schedulesOf(character).shareOf(character) * period)) % period;
        const seconds = untilPressed(character);
        character.waitsFor(tick + Math.max(period - since, Math.floor(seconds * hz) - 1));
        if (since >= thinkEvery || seconds > 0) return 'failure';
        character.stayAwake();
      }
      const status = satisfy.tick(mind, dt);
      isRunning.set(mind, status === 'running' ? 1 : 0);
      return status === 'running' ? status : 'failure';
    },
  };
};

const entries: Parameter<TreeNode<Character>[]> = {
  required: true,
  type: 'data',
  compile(written, scope, at) {
    if (!Array.isArray(written)) return at.report('a schedule is a list, such as [{ hours: 7-19, do: work }].') ?? [];
    return mapItems(written, at, (entry, entryAt) => compileEntry(entry, scope as FullScope, entryAt));
  },
};

const schedule: Word = {
  summary:
    'Does the first entry whose hours have come and that does not fail. A pressing motive comes before them all.',
  parameters: { entries },
  create: () => () => 'failure',
  expand(given: { entries?: TreeNode<Character>[] }, scope, _, { at }) {
    const { definition, kind } = (scope as FullScope).origin as NonNullable<Scope['origin']>;
    const { clock, kinds } = definition as { clock?: unknown; kinds: Record<string, { motives?: object } | null> };
    if (clock === undefined)
      at.report('a schedule needs a "clock" at the top of the scenario, such as clock: { day: 10min }.');
    const hasMotives = Object.keys(kinds[kind]?.motives ?? {}).length > 0;
    const motives = hasMotives ? [control('pressing motives', [compileNode('satisfy', scope, at)], whenPressed)] : [];
    return {
      ...sel(...motives.map((node) => ({ ...node, label: 'pressing motives' })), ...(given.entries ?? [])),
      label: 'schedule',
    };
  },
};

function clockFunction(definition: ClockDefinition, read: (hours: number) => number): FunctionWord<Situation> {
  const clock = new Clock(definition);
  return { takes: [], gives: 'number', call: ({ view }: Situation) => read(clock.hoursAt(view.tick, view)) };
}

export const schedules: Plugin<typeof schedulesSchema> = {
  name: SCHEDULES,
  words: { schedule },
  functions: ({ clock }) => ({
    ...(clock && {
      hour: clockFunction(clock, hourOfDay),
      day: clockFunction(clock, (hours) => 1 + Math.floor(hours / HOURS)),
    }),
  }),
  compile({ clock: written }, { rules }, at) {
    if (!written) return null;
    const clock = new Clock(written);
    const numbers = [...rules.world.values()].flatMap(({ name, type }) => (type === 'number' ? name : []));
    if (written.from !== undefined) checkName(written.from, numbers, 'a number of the world', at.at('clock', 'from'));
    if (written.from !== undefined && (written.day ?? written.start) !== undefined)
      at.at('clock', 'from').report('"from" takes the place of "day" and "start". Leave those out.', 'key');
    if (!(clock.secondsPerDay > 0)) at.at('clock', 'day').report('a day must last longer than 0s.');
    return (runtime) => new Schedules(runtime, clock);
  },
};
