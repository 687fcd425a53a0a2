import { type Term, withNames } from '../../../rules/terms.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { Character } from '../character.ts';
import { expression, kindName, number, type Parameter, word } from '../word.ts';

/** What `it` means while `choose` weighs it. */
let weighed: Thing | null = null;
const it: Term<Character> = { type: 'thing', evaluate: () => weighed };

/** An expression in which `it` is the candidate. */
function aboutCandidate<Result>(plain: Parameter<Result>): Parameter<Result> {
  return {
    ...plain,
    compile: (written, scope, at) =>
      plain.compile(written, { ...scope, vocabulary: withNames(scope.vocabulary, { it }) }, at),
  };
}

export const choose = word(
  'Makes `target` a known thing of a kind for which `where` holds: the one with the least `by`, and of those the nearest. With none, it clears `target` and fails.',
  { kind: kindName, where: aboutCandidate(expression('boolean', () => true)), by: aboutCandidate(number(0)) },
  ({ kind, where, by }) =>
    (character) => {
      let least = Infinity;
      let chosen: string | null = null;
      for (const candidate of character.memory.ofKind(kind, character.self)) {
        weighed = candidate;
        const score = by(character);
        if (score < least && where(character)) [least, chosen] = [score, candidate.id];
      }
      weighed = null;
      character.state.target = chosen;
      return chosen === null ? character.giveUp(`it knows of no ${kind} that will do`) : 'success';
    },
);
