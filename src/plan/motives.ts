import type * as z from 'zod/mini';
import { type Curve, respond } from '../decide/curves.ts';
import { findAttribute } from '../rules/attributes.ts';
import type { Cursor } from '../rules/cursor.ts';
import { compileExpression } from '../rules/expression.ts';
import type { Rules } from '../rules/rules.ts';
import type { Evaluate } from '../rules/terms.ts';
import type { Situation } from '../rules/thing.ts';
import { situationVocabulary } from '../rules/vocabulary.ts';
import type { motivesSchema } from './schema.ts';

/** Its levels are the attribute's values times `sign`, so that more is always worse. */
export interface Motive {
  name: string;
  attribute: string;
  sign: 1 | -1;
  limit: number;
  start: number;
  stop: number;
  curve: Curve;
  weight: Evaluate<Situation, number>;
  /** How fast the level rises by itself, in a second. */
  rate: Evaluate<Situation, number>;
  /** How fast it may move by itself, either way. Infinity when that is an expression. */
  pace: number;
  at: Cursor;
}

const BOUND = /^\s*(?:self\.)?([\p{L}\p{M}\p{N}_]+)\s*([<>])=?\s*(-?\d+(?:\.\d+)?)\s*$/u;

export function compileMotives(written: z.input<typeof motivesSchema>, rules: Rules, at: Cursor): Motive[] {
  return Object.entries(written).flatMap(([name, entry]): Motive[] => {
    const given = typeof entry === 'string' ? { keep: entry } : entry;
    const motiveAt = at.at(name);
    const [, subject, comparison, bound] = BOUND.exec(given.keep) ?? [];
    const attribute = subject === undefined ? undefined : findAttribute(rules.attributes, subject, motiveAt.at('keep'));
    if (attribute?.type !== 'number') {
      if (attribute || subject === undefined)
        motiveAt.at('keep').report('a motive keeps a number within a bound, such as hunger < 90.');
      return [];
    }
    const sign = comparison === '<' ? 1 : -1;
    const limit = sign * Number(bound);
    const best = sign * (sign > 0 ? attribute.min : attribute.max);
    const span = best > -Infinity ? limit - best : Math.abs(limit) || 1;
    const start = given.start === undefined ? limit - span / 3 : sign * given.start;
    const stop = given.stop === undefined ? start - (start - limit + span) / 2 : sign * given.stop;
    if (!(stop < start && start <= limit)) motiveAt.report(`"start" must lie between "stop" and ${bound}.`, 'key');
    const drift = rules.drifts.find((one) => one.attribute === attribute);
    const weight = compileExpression<Situation, number>(
      given.weight ?? 1,
      'number',
      situationVocabulary(rules.declared, ['self']),
      motiveAt.at('weight'),
    );
    const rate = (situation: Situation): number => Math.max(0, sign * (drift?.perSecond(situation) ?? 0));
    return [
      {
        name,
        attribute: subject,
        sign,
        limit,
        start,
        stop,
        curve: given.curve ?? 'linear',
        weight,
        rate,
        pace: drift ? Math.abs(drift.steady ?? Infinity) : 0,
        at: motiveAt,
      },
    ];
  });
}

/** How a motive stands, given the seconds that its plan would take. */
export interface Appraisal {
  /** Whether it should set about it now. */
  isDue: boolean;
  /** The level by the time that its plan is done. */
  onArrival: number;
  /** Urgency, from 0 to 1, times weight, against the plan's cost. */
  score: number;
  /** Seconds for which it could be put off and still be in time. */
  slack: number;
}

/** A plan is taken to last this many times its cost; and one that costs so many seconds, to be worth half. */
const MARGIN = 1.25;
const HALVING_COST = 60;

/** What a level will have risen to when a plan of some cost is done. */
export function levelAfter({ rate }: Motive, situation: Situation, level: number, cost: number): number {
  return level + rate(situation) * cost * MARGIN;
}

export function appraise(motive: Motive, situation: Situation, level: number, cost: number): Appraisal {
  const { limit, start, stop, curve } = motive;
  const rate = motive.rate(situation);
  const onArrival = levelAfter(motive, situation, level, cost);
  const urgency = respond(onArrival, curve, [stop, limit]);
  const score = (urgency * motive.weight(situation)) / (1 + cost / HALVING_COST) || 0;
  return {
    isDue: onArrival >= start && score > 0,
    onArrival,
    score,
    slack: rate > 0 ? (limit - onArrival) / rate : onArrival < limit ? Infinity : 0,
  };
}
