import { Cast, type CastOptions } from './cast.ts';
import type { Scenario } from './compile/scenario.ts';
import type { TypedCast } from './typed/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from './typed/names.ts';

/**
 * Starts a game of a scenario: spawns its characters and things, ready for `step`. A typed scenario gives a typed cast.
 */
export function createCast<Names extends ScenarioNames = ScenarioNames>(
  options: CastOptions & { scenario: MaybeNamed<Scenario, Names> },
): IfKnown<Names, TypedCast<Names>, Cast> {
  if (options?.scenario?.hz === undefined)
    throw new TypeError('A cast needs a loaded scenario: { scenario: await loadScenario(file, { read }) }.');
  return new Cast(options);
}
