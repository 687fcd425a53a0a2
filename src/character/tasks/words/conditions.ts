import type { Point } from '../../../core/geometry.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../character.ts';
import { canGoStraight } from '../moving.ts';
import { canTry } from '../actions/rule-action.ts';
import { isSettled } from './settle.ts';
import type { Condition } from '../word.ts';

export function ticksUnseen({ view: { memory }, lookedAt, self }: Character, thing: Thing | null): number {
  if (thing === null) return Infinity;
  return thing === self ? 0 : lookedAt - (memory.recall(thing.id)?.seenAt ?? -Infinity);
}

/** The functions that only a brain's expressions have. `onKey` is told of each key that is asked about. */
export function brainFunctions(actions: Rules['actions'], onKey: (key: string) => void): Record<string, Condition> {
  return {
    sees: {
      sleeps: true,
      takes: ['thing'],
      gives: 'boolean',
      call: (character, thing: Thing | null) => ticksUnseen(character, thing) === 0,
    },
    remembers: { sleeps: true, takes: ['thing'], gives: 'boolean', call: (_, thing: Thing | null) => thing !== null },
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
      call: ({ locomotion, self }, place: Point | null) => place !== null && locomotion.canReach(self, place),
    },
    routeCost: {
      takes: ['place'],
      gives: 'number',
      call: ({ locomotion, self }, place: Point | null) => (place ? locomotion.costTo(self, place) : Infinity),
    },
    straightTo: { takes: ['place'], gives: 'boolean', call: canGoStraight },
    settled: { takes: [], gives: 'boolean', call: isSettled },
    key: {
      sleeps: true,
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
