import { distance, placeOf } from '../../../core/geometry.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { kindName, measure, type Parameter, word } from '../../tasks/word.ts';
import { sayCells } from './geometry.ts';
import { combatOf } from './system.ts';

export interface ThreatWeights {
  damage: number;
  nearness: number;
  sight: number;
}

interface Ranked {
  thing: Thing;
  threat: number;
}

export const USUAL_WEIGHTS: ThreatWeights = { damage: 1, nearness: 10, sight: 2 };
/** Nearness counts for half at so many cells. */
const HALF_NEAR = 3;
const MOST_SAID = 3;

/** How much of a threat a thing is to a character, by what that believes. */
export function threatOf(character: Character, thing: Thing, weights: ThreatWeights): number {
  const isSeen = character.view.memory.recall(thing.id)?.seenAt === character.lookedAt;
  return (
    weights.damage * combatOf(character).hits.damageBy(character, thing.id) +
    weights.nearness / (1 + distance(character.self, thing) / HALF_NEAR) +
    (isSeen ? weights.sight : 0)
  );
}

const among: Parameter<string | null> = {
  ...kindName,
  required: false,
  compile: (written, scope, at) =>
    written === undefined || (written === 'enemy' && !scope.kinds.includes(written))
      ? null
      : kindName.compile(written, scope, at),
};

export const chooseTarget = word(
  'Makes `target` the known enemy that is the greatest threat: by the damage that it has done, its nearness, and being in sight. With none, it clears `target` and fails.',
  {
    among,
    damage: measure(USUAL_WEIGHTS.damage, 'from 0'),
    nearness: measure(USUAL_WEIGHTS.nearness, 'from 0'),
    sight: measure(USUAL_WEIGHTS.sight, 'from 0'),
    inertia: measure(0.3, 'from 0'),
  },
  (given) => (character) => {
    const { self, state, view, runtime } = character;
    const combat = combatOf(character);
    const known = given.among === null ? combat.teams.knownEnemies(character) : view.memory.ofKind(given.among, self);
    // One that has fallen is no target, though it would remember where.
    const candidates = known.filter(({ id }) => runtime.world.things.has(id));
    const held = state.target;
    const rank = (): Ranked[] => {
      const weights = {
        damage: given.damage(character),
        nearness: given.nearness(character),
        sight: given.sight(character),
      };
      const bonus = 1 + given.inertia(character);
      const worth = ({ thing, threat }: Ranked): number => threat * (thing.id === held ? bonus : 1);
      const ranked = candidates.map((thing) => ({ thing, threat: threatOf(character, thing, weights) }));
      return ranked.sort((a, b) => worth(b) - worth(a) || (a.thing.id < b.thing.id ? -1 : 1));
    };
    const ranked = candidates.length > 1 ? rank() : null;
    const chosen = ranked?.[0].thing ?? candidates[0];
    state.target = chosen?.id ?? null;
    if (!chosen) return character.giveUp('it knows of nobody to choose');
    combat.remark(character, {
      why: () => (ranked ? sayRanking(ranked) : `the only threat is ${chosen.id}`),
      shapes: () => [{ type: 'line', role: 'target', points: [self, chosen].map(placeOf) }],
    });
    return 'success';
  },
);

function sayRanking(ranked: readonly Ranked[]): string {
  const [first, ...rest] = ranked.slice(0, MOST_SAID).map(({ thing, threat }) => `${thing.id} (${sayCells(threat)})`);
  const isKept = ranked.some(({ threat }) => threat > ranked[0].threat);
  return `${isKept ? 'it keeps to' : 'the greatest threat is'} ${first}, over ${rest.join(' and ')}`;
}
