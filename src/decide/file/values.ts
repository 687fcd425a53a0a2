import { clamp } from '../../core/maths.ts';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { compileExpression } from '../../rules/expression.ts';
import { namesIn } from '../../rules/syntax.ts';
import type { Evaluate, Vocabulary } from '../../rules/terms.ts';
import { toSeconds } from '../../rules/time.ts';
import type { Mind } from '../mind.ts';
import type { Condition, ConditionNode } from '../tree.ts';
import type { BrainScope } from './scope.ts';

export function compileCondition<Agent>(written: unknown, scope: BrainScope<Agent>, at: Cursor): ConditionNode<Agent> {
  const { vocabulary, conditions } = scope;
  const name = String(written);
  const node = { type: 'con', name, at: at.position() } as const;
  if (conditions?.includes(name)) return node;
  const varies = namesIn(name).some((word) => vocabulary.functions.get(word)?.varies);
  return {
    ...node,
    test: compileExpression(written, 'boolean', vocabulary, at),
    probe: probeOf(written, vocabulary),
    answer: typeof written === 'boolean' ? written : varies ? undefined : 'steady',
  };
}

/** The same test, compiled on first use to tell the mind what it reads. */
function probeOf<Agent>(written: unknown, vocabulary: Vocabulary<Agent>): Condition<Agent> {
  let test: Evaluate<Agent, boolean> | undefined;
  let asker: Mind;
  return (agent, mind) => {
    asker = mind;
    const onRead = (text: string, value: unknown): void => void asker.saw(text, value);
    test ??= compileExpression(written, 'boolean', { ...vocabulary, onRead }, new Cursor(sourceFromData(written)));
    return test(agent);
  };
}

/** A number, or an expression that gives one. It is never below 0. */
export function compileAmount<Agent>(
  written: unknown,
  vocabulary: Vocabulary<Agent>,
  at: Cursor,
): number | Evaluate<Agent, number> {
  const bounded = (amount: number): number => clamp(amount || 0, 0, Number.MAX_SAFE_INTEGER);
  if (typeof written === 'number') {
    if (!(written >= 0)) at.report(`this must be a number from 0 up, not ${written}.`);
    return bounded(written);
  }
  const ask = compileExpression<Agent, number>(written, 'number', vocabulary, at);
  return (agent) => bounded(ask(agent));
}

/** A time such as `2s`, or an expression that gives seconds. */
export function compileSeconds<Agent>(
  written: unknown,
  vocabulary: Vocabulary<Agent>,
  at: Cursor,
): number | Evaluate<Agent, number> {
  const fixed = typeof written === 'string' ? toSeconds(written) : NaN;
  return compileAmount(Number.isNaN(fixed) ? written : fixed, vocabulary, at);
}
