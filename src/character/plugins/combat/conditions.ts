import { distance, type Point } from '../../../core/geometry.ts';
import type { Rules } from '../../../rules/rules.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import { livesOf } from '../../tasks/actions/action-life.ts';
import type { Character } from '../../tasks/character.ts';
import type { Condition } from '../../tasks/word.ts';
import { aimAt, friendInLine } from './aim.ts';
import { incoming, USUAL_FORESIGHT } from './sidestep.ts';
import { combatOf } from './system.ts';
import { threatOf, USUAL_WEIGHTS } from './targeting.ts';
import { type CombatKind, teamsOfKind } from './teams.ts';

/** Those that make no sense for a kind with no team. */
export const TEAM_CONDITIONS = ['enemy', 'enemies', 'isEnemy'];

function countWithin({ self }: Character, things: readonly Thing[], range: number): number {
  return range === Infinity ? things.length : things.filter((one) => distance(self, one) <= range).length;
}

function teamConditions(): Record<string, Condition> {
  return {
    enemy: { sleeps: true, takes: [], gives: 'thing', call: (one) => combatOf(one).teams.enemyOf(one) },
    enemies: {
      sleeps: true,
      takes: ['number'],
      optional: 1,
      gives: 'number',
      call: (one, range: number = Infinity) => countWithin(one, combatOf(one).teams.knownEnemies(one), range),
    },
    isEnemy: {
      sleeps: true,
      takes: ['thing'],
      gives: 'boolean',
      call(one, thing: Thing | null) {
        const { teams } = combatOf(one);
        return thing !== null && teams.areEnemies(teams.of(one.self), teams.of(thing));
      },
    },
    ally: {
      takes: [],
      gives: 'thing',
      call: (one) =>
        combatOf(one)
          .teams.alliesOf(one)
          .sort((a, b) => compareNearness(one.self, a, b))[0] ?? null,
    },
    allies: {
      takes: ['number'],
      optional: 1,
      gives: 'number',
      call: (one, range: number = Infinity) => countWithin(one, combatOf(one).teams.alliesOf(one), range),
    },
  };
}

export function combatConditions(
  { declared }: Rules,
  onKind?: (kind: string) => void,
  kind?: CombatKind,
): Record<string, Condition> {
  // With no team to say who its enemies are, anything may hit it.
  const trackAll = (): void =>
    teamsOfKind(kind).length > 0 ? undefined : declared.kinds.forEach((name) => onKind?.(name));
  const woundsOf = (one: Character): ReturnType<ReturnType<typeof combatOf>['hits']['of']> =>
    combatOf(one).hits.of(one);
  return {
    ...teamConditions(),
    attacker: {
      sleeps: true,
      takes: [],
      gives: 'thing',
      onUse: trackAll,
      call: (one) => one.view.thing(woundsOf(one)?.by ?? ''),
    },
    hitFrom: { sleeps: true, takes: [], gives: 'place', call: (one) => woundsOf(one)?.from ?? null },
    sinceHit: {
      takes: [],
      gives: 'number',
      call: (one) => (one.view.tick - (woundsOf(one)?.tick ?? -Infinity)) / one.view.hz,
    },
    threatOf: {
      takes: ['thing'],
      gives: 'number',
      call: (one, thing: Thing | null) => (thing ? threatOf(one, thing, USUAL_WEIGHTS) : NaN),
    },
    isStunned: {
      takes: ['thing'],
      gives: 'boolean',
      call: ({ runtime }, thing: Thing | null) => runtime.characters.get(thing?.id ?? '')?.isSuspended === true,
    },
    phaseOf: {
      takes: ['thing'],
      gives: 'text',
      call: ({ runtime }, thing: Thing | null) => livesOf(runtime).of(thing?.id ?? '')?.phase ?? '',
    },
    incoming: {
      takes: [{ what: 'a kind', names: declared.kinds, onUse: onKind }],
      optional: 1,
      gives: 'thing',
      call: (one, missile: string | null = null) => incoming(one, missile, USUAL_FORESIGHT)?.source ?? null,
    },
    aimAt: {
      takes: ['thing', 'number'],
      gives: 'place',
      call: (one, target: Thing | null, speed: number) => target && aimAt(one, target, speed),
    },
    clearShot: {
      takes: ['place'],
      gives: 'boolean',
      call: (one, to: Point | null) =>
        to !== null && one.view.clearLine(one.self, to) && friendInLine(one, combatOf(one).teams, to) === null,
    },
  };
}
