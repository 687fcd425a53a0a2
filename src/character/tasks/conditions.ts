import type { Point } from '../../core/geometry.ts';
import type { Rules } from '../../rules/rules.ts';
import type { FunctionWord } from '../../rules/terms.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Character } from './character.ts';
import { canGoStraight } from './going.ts';
import { canTry } from './rule-action.ts';
import { isSettled } from './settle.ts';

function ticksUnseen({ memory, state, self }: Character, thing: Thing | null): number {
  if (thing === null) return Infinity;
  return thing === self ? 0 : state.lookedAt - (memory.recall(thing.id)?.seenAt ?? -Infinity);
}

/** Infinity when it knows of no way. */
function routeCost({ ways, legs }: Character, place: Point | null): number {
  if (legs && place) return legs.costTo(place);
  const route = place && ways.routeTo(place);
  return route?.status === 'found' ? route.length : Infinity;
}

/** The functions that only a brain's expressions have. `onKey` is told of each key that is asked about. */
export function brainFunctions(
  { actions }: Rules,
  onKey: (key: string) => void,
): Record<string, FunctionWord<Character>> {
  return {
    sees: {
      takes: ['thing'],
      gives: 'boolean',
      call: (character, thing: Thing | null) => ticksUnseen(character, thing) === 0,
    },
    remembers: { takes: ['thing'], gives: 'boolean', call: (_, thing: Thing | null) => thing !== null },
    unseenFor: {
      takes: ['thing'],
      gives: 'number',
      call: (character, thing: Thing | null) => ticksUnseen(character, thing) / character.view.hz,
    },
    can: {
      takes: [{ what: 'an action', names: [...actions.keys()] }, 'thing', 'thing'],
      optional: 2,
      gives: 'boolean',
      call(character, name: string, target: Thing | null = null, tool: Thing | null = null) {
        const action = actions.get(name);
        return action !== undefined && canTry(character, action, target, tool);
      },
    },
    reachable: {
      takes: ['place'],
      gives: 'boolean',
      call: (character, place: Point | null) => routeCost(character, place) < Infinity,
    },
    routeCost: { takes: ['place'], gives: 'number', call: routeCost },
    straightTo: { takes: ['place'], gives: 'boolean', call: canGoStraight },
    settled: { takes: [], gives: 'boolean', call: isSettled },
    key: {
      takes: [{ what: 'a key', onUse: onKey }],
      gives: 'boolean',
      call: ({ state }, key: string) => state.keys.includes(key),
    },
    chance: {
      takes: ['number'],
      gives: 'boolean',
      varies: true,
      call: (character, chance: number) => character.random() < chance,
    },
    random: {
      takes: ['number', 'number'],
      gives: 'number',
      varies: true,
      call: (character, low: number, high: number) => low + character.random() * (high - low),
    },
  };
}
