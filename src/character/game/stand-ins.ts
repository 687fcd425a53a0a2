import { compileNode } from '../../decide/file/node.ts';
import { act, seq } from '../../decide/nodes.ts';
import type { Status } from '../../decide/tree.ts';
import { type Evaluate, type Term, type Vocabulary, withNames } from '../../rules/terms.ts';
import type { Situation } from '../../rules/thing.ts';
import { Character } from '../tasks/character.ts';
import { announced } from '../tasks/word-node.ts';
import type { Word } from '../tasks/word.ts';
import { type Given, hasArguments, signatureOfAction } from './actions.ts';
import { GameActor } from './actor.ts';
import type { OwnWord } from './declarations.ts';
import { compileTyped, termType } from './parameters.ts';
import { typeOfQuestion } from './questions.ts';
import { noteStandIn } from './remarks.ts';

const BLANKS = { number: 0, boolean: false, text: '', place: null, thing: null };

/** What answers for a condition or a value that has no code: an expression, in which its parameters are names. */
export class StandIn {
  private readonly word: OwnWord;
  private values: readonly unknown[] = [];
  private inBrains: Evaluate<Character> | null = null;
  private inRules: Evaluate<Situation> | null = null;

  constructor(word: OwnWord) {
    this.word = word;
  }

  prepareForBrains(vocabulary: Vocabulary<Character>): void {
    this.inBrains = this.compile(vocabulary);
  }

  /** A rule cannot use what only brains can say, so this is done only for a word that some rule uses. */
  prepareForRules(vocabulary: Vocabulary<Situation>): void {
    this.inRules ??= this.compile(vocabulary);
  }

  answer(situation: Situation, values: readonly unknown[]): unknown {
    this.values = values;
    const value = situation instanceof Character ? this.inBrains?.(situation) : this.inRules?.(situation);
    noteStandIn(this.word, GameActor.characterOf(GameActor.of(situation)), value);
    return value;
  }

  private compile<Context>(outer: Vocabulary<Context>): Evaluate<Context> {
    const { declaration, parameters, at } = this.word;
    const type = typeOfQuestion(this.word);
    const { standIn = BLANKS[type] } = declaration;
    const terms = (parameters ?? []).map((one, index): [string, Term<Context>] => [
      one.name,
      { type: termType(one.type), values: one.values, evaluate: () => this.values[index] ?? null },
    ]);
    return compileTyped(standIn, { type }, withNames(outer, Object.fromEntries(terms)), at.at('standIn'));
  }
}

function isStatus(written: unknown): written is Status {
  return written === 'success' || written === 'failure' || written === 'running';
}

/** An action that has no code. It gives a status, or does a piece of a brain in which its parameters are names. */
export function standInAction(word: OwnWord): Word {
  const { name, parameters, at, declaration } = word;
  const { standIn = 'success' } = declaration;
  let isCompiling = false;
  return {
    ...signatureOfAction(word),
    create: () => () => 'failure',
    expand(given: Given, scope, key, { label, title }) {
      const available = hasArguments(word, given);
      const remark = (character: Character, status: Status): Status => {
        if (!available(character)) return 'failure';
        noteStandIn(word, character);
        return status === 'failure' ? character.giveUp('its stand-in always fails') : status;
      };
      if (isStatus(standIn) || isCompiling) {
        if (isCompiling) at.at('standIn').report(`the stand-in of "${name}" is used inside itself.`);
        return act(
          title,
          announced(label, (character) => remark(character, standIn as Status), true, true),
        );
      }
      const terms = (parameters ?? [{ name: 'value', type: 'any' } as const]).map((one): [string, Term<Character>] => [
        one.name,
        { type: termType(one.type), evaluate: (character) => given[one.name](character) ?? null },
      ]);
      const vocabulary = withNames(scope.vocabulary, Object.fromEntries(terms));
      isCompiling = true;
      const body = compileNode(standIn, { ...scope, vocabulary, use: `${key}>`, bodyAction: label }, at.at('standIn'));
      isCompiling = false;
      return {
        ...seq(
          act(title, (character: Character) => remark(character, 'success')),
          body,
        ),
        label: name,
      };
    },
  };
}
