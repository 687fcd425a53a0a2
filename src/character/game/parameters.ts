import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { checkName } from '../../rules/lists.ts';
import type { Evaluate, Type, Vocabulary } from '../../rules/terms.ts';
import type { Character } from '../tasks/character.ts';
import type { ParameterType } from '../tasks/game-words.ts';
import { type Ask, kindName, type Parameter, seconds } from '../tasks/word.ts';
import type { OwnParameter } from './declarations.ts';

/** The type that expressions know a parameter by. */
export function termType(type: ParameterType): Type {
  return type === 'time' ? 'number' : type === 'kind' ? 'text' : type;
}

/** It starts with a quote, or has a call, a member, a comparison or the `?` and `:` of a choice. */
const LIKE_AN_EXPRESSION = /^['"]|[\p{L}\p{N}]\(|^\s*(self|target|it)\.\p{L}|[=!<>]=|\s\?\s.*\s:\s/u;

/** An expression of a type. Text that is no expression, and does not look like one, is taken as it is written. */
export function compileTyped<Context>(
  written: unknown,
  { type, values }: Pick<OwnParameter, 'type' | 'values'>,
  vocabulary: Vocabulary<Context>,
  at: Cursor,
): Evaluate<Context> {
  const wanted = { type: termType(type), values };
  if (type === 'text' && typeof written === 'string') {
    if (values?.includes(written)) return () => written;
    const trial = new Cursor(sourceFromData(written));
    const evaluate = compileExpression(written, wanted, vocabulary, trial);
    if (!trial.hasProblems) return evaluate;
    if (!LIKE_AN_EXPRESSION.test(written)) {
      if (values) checkName(written, values, 'one of its values', at);
      return () => written;
    }
  }
  return compileExpression(written, wanted, vocabulary, at);
}

/** A parameter of a game's action, as brains give it. */
export function actionParameter(own: OwnParameter): Parameter<Ask<unknown>> {
  return {
    required: own.required,
    type: own.type,
    values: own.values,
    compile(written = own.default, scope, at) {
      if (written === undefined) return () => undefined;
      if (own.type === 'time') return seconds().compile(written, scope, at);
      if (own.type !== 'kind') return compileTyped<Character>(written, own, scope.vocabulary, at);
      const kind = kindName.compile(written, scope, at);
      return () => kind;
    },
  };
}
