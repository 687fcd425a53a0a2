import type { Character } from '../../tasks/character.ts';
import { barredAttempts } from '../../tasks/actions/failed-attempts.ts';
import { phraseOf } from '../host/menu.ts';

/** What a character has found out by trying, the latest first. */
export function lessonsOf(character: Character): string[] {
  const { runtime, view } = character;
  return barredAttempts(character)
    .reverse()
    .map(({ until, ...step }) => {
      const attempt = `it could not ${phraseOf(runtime, step, null)}`;
      if (until !== null) return `${attempt}, and will not try again for ${Math.ceil((until - view.tick) / view.hz)} s`;
      const { requires = [], verify = [] } = runtime.world.scenario.rules.actions.get(step.action) ?? {};
      const guesses = [...requires, ...verify].filter(({ isGuess }) => isGuess);
      return guesses.length === 1 ? `${attempt}: ${guesses[0].message}` : attempt;
    });
}
