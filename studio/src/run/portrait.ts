import type { Cast, Scenario } from 'gumption';
import { compareBelief } from './beliefs.ts';
import { branchesOf, litPlaces } from '#debugging';
import type { Portrait } from './readings.ts';

const MOST_BELIEFS = 60;
const MOST_SCORES = 12;

/** Calls each who has a name by it, as the stage does. What is quoted from the brain, in brackets, stays as it is. */
export function withNames(cast: Cast, text: string): string {
  return text.replace(/\[.*\]|"[^"]*"|[\p{L}\d_-]+(?![.\p{L}\d_-])/gu, (word) => {
    const name = cast.kindOf(word) && cast.entity(word)?.attributes.name;
    return typeof name === 'string' && name !== '' ? name : word;
  });
}

/** `latest` is the scenario as its files are now. */
export function portraitOf(cast: Cast, id: string, latest: Scenario): Portrait | null {
  const entity = cast.entity(id);
  if (!entity) return null;
  const isCharacter = cast.scenario.isCharacter(entity.kind);
  const explanation = cast.explain(id);
  const { action, label, brain, scores, because = [], passedOver = [], text } = explanation;
  const beliefs = isCharacter ? cast.beliefs(id).toSorted((a, b) => a.age - b.age) : [];
  return {
    entity,
    name: cast.nameOf(id),
    action: label ?? action,
    isSteered: brain === `${entity.kind}.controls`,
    blackboard: isCharacter ? cast.blackboard(id) : {},
    reasons: brain === undefined ? [text] : because.map((clause) => withNames(cast, clause)),
    passedOver: passedOver.map((clause) => withNames(cast, clause)),
    scores: scores.toSorted((a, b) => b.score - a.score).slice(0, MOST_SCORES),
    lit: litPlaces(cast, explanation, latest),
    branches: branchesOf(cast.scenario, brain),
    lessons: isCharacter ? cast.lessons(id) : [],
    beliefs: beliefs.slice(0, MOST_BELIEFS).map((one) => compareBelief(cast, one)),
    beliefCount: beliefs.length,
    ...(isCharacter ? cast.intentions(id) : { plan: [], motives: [] }),
  };
}
