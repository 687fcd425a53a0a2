import { distance } from '../../../core/geometry.ts';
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
    const { self, state, view } = character;
    const combat = combatOf(character);
    const candidates =
      given.among === null ? combat.teams.knownEnemies(character) : view.memory.ofKind(given.among, self);
    const weights = {
      damage: given.damage(character),
      nearness: given.nearness(character),
      sight: given.sight(character),
    };
    const [held, bonus] = [state.target, 1 + given.inertia(character)];
    // One that it saw fall is no target, though it would remember where.
    const standing = candidates.filter(({ id }) => character.runtime.world.things.has(id));
    const scores = standing.map((one) => ({ id: one.id, threat: threatOf(character, one, weights) }));
    const worth = ({ id, threat }: (typeof scores)[0]): number => threat * (id === held ? bonus : 1);
    scores.sort((a, b) => worth(b) - worth(a) || (a.id < b.id ? -1 : 1));
    state.target = scores[0]?.id ?? null;
    if (scores.length === 0) return 'failure';
    const [from, to] = [self, view.thing(scores[0].id) as Thing];
    combat.remark(character, {
      why() {
        const [first, ...rest] = scores.slice(0, MOST_SAID).map(({ id, threat }) => `${id} (${sayCells(threat)})`);
        const isKept = scores.some(({ threat }) => threat > scores[0].threat);
        const rivals = rest.length > 0 ? `, over ${rest.join(' and ')}` : '';
        return `${isKept ? `it keeps to ${first}` : `the greatest threat is ${first}`}${rivals}`;
      },
      shapes: () => [{ type: 'line', role: 'target', points: [from, to].map(({ x, y }) => ({ x, y })) }],
    });
    return 'success';
  },
);
