import { suggest } from '../../../core/suggest.ts';
import { type Attribute, notOfWorld } from '../../../rules/attributes.ts';
import { isMap } from '../../../rules/cursor.ts';
import type { AttributeValue } from '../../../rules/thing.ts';
import { describe } from '../../../rules/wording.ts';
import { type BoardEntry, boardEntries } from '../../tasks/blackboard.ts';
import type { Character } from '../../tasks/character.ts';
import { Due } from '../../world/entity-table.ts';
import type { Scenario } from '../compile/scenario.ts';
import type { CastRuntime } from '../runtime.ts';
import { asGiven } from './numeric-ids.ts';
import { inGameUnits, valueFromGame } from './percepts.ts';

type Values = Record<string, AttributeValue>;

const knownEntries = new WeakMap<Scenario, ReadonlyMap<string, BoardEntry>>();

export function entriesOf(scenario: Scenario): ReadonlyMap<string, BoardEntry> {
  const entries = knownEntries.get(scenario) ?? boardEntries(scenario.definition.blackboard);
  knownEntries.set(scenario, entries);
  return entries;
}

/** It wakes no brain. */
export function readBlackboard(runtime: CastRuntime, character: Character): Values {
  const { due } = runtime.world.table;
  const before = due[character.self.index];
  const { board } = character;
  due[character.self.index] = before | Due.snapshot;
  return forGame(runtime, entriesOf(runtime.scenario), ({ key, default: fallback }) => board.entry(key) ?? fallback);
}

/** If any entry is refused, none is taken. Whoever reads a shared entry is awake already. */
export function writeBlackboard(runtime: CastRuntime, character: Character, given: Values): void {
  const entries = entriesOf(runtime.scenario);
  const changes = pairsOf(given).map(([name, raw]) => {
    const entry = entries.get(name);
    if (!entry) throw new RangeError(`"${name}" is not on the blackboard. ${suggest(name, entries.keys())}`);
    return [entry.key, raw === null ? null : valueFromGame(runtime.world.frame, entry, raw)] as const;
  });
  for (const [key, value] of changes) character.board.set<AttributeValue>(key, value);
}

export function readWorld(runtime: CastRuntime): Values {
  return forGame(runtime, runtime.world.rules.world, ({ name }) => runtime.world.worldValue(name));
}

/** If any attribute is refused, none is taken. */
export function writeWorld(runtime: CastRuntime, given: Values): void {
  const { world } = runtime;
  const changes = pairsOf(given).map(([name, raw]) => {
    const attribute = world.rules.world.get(name);
    if (!attribute) throw new RangeError(notOfWorld(name, world.rules.world));
    return [name, valueFromGame(world.frame, attribute, raw)] as const;
  });
  for (const [name, value] of changes) world.setWorldValue(name, value);
  runtime.changed();
}

/** What is undefined is left out, as it would be from a recording. */
function pairsOf(given: Values): [string, AttributeValue][] {
  if (!isMap(given)) throw new RangeError(`Give the values by name, as { name: value }, not ${describe(given)}.`);
  return Object.entries(given).filter(([, value]) => value !== undefined);
}

function forGame<One extends Attribute>(
  runtime: CastRuntime,
  all: ReadonlyMap<string, One>,
  read: (one: One) => AttributeValue,
): Values {
  const values: Values = {};
  for (const [name, one] of all) {
    const value = read(one);
    values[name] = one.type === 'thing' && typeof value === 'string' ? asGiven(runtime, value) : value;
  }
  return inGameUnits(runtime.world.frame, values);
}
