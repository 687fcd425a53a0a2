import type * as z from 'zod/mini';
import type { SourcePosition } from '../../core/errors.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import type { Rules } from '../../rules/rules.ts';
import type { Evaluate } from '../../rules/terms.ts';
import type { Situation } from '../../rules/thing.ts';
import { verdictVocabulary } from '../../rules/verdict-vocabulary.ts';
import type { expectationsSchema } from './expectations-schema.ts';

export interface Expectation {
  sort: 'always' | 'never' | 'that';
  within: number;
  text: string;
  holds: Evaluate<Situation, boolean>;
  at: SourcePosition;
}

export function compileExpectations(
  written: z.input<typeof expectationsSchema>,
  rules: Rules,
  at: Cursor,
): Expectation[] {
  return written.flatMap((one, index) => {
    const [sort, ...others] = (['always', 'never', 'that'] as const).filter((key) => one[key] !== undefined);
    if (sort === undefined || others.length > 0 || (sort === 'that') !== (one.within !== undefined)) {
      at.at(index).report('an expectation has "always", or "never", or both "within" and "that".');
      return [];
    }
    const holds = compileExpression<Situation, boolean>(
      one[sort],
      'boolean',
      verdictVocabulary(rules.declared),
      at.at(index, sort),
    );
    const text = `${sort === 'that' ? `within ${one.within} ticks` : sort}: ${one[sort]}`;
    return [{ sort, within: one.within ?? 0, text, holds, at: at.at(index).position() }];
  });
}
