import type * as z from 'zod/mini';
import type { Point } from '../../../core/geometry.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName, checkNames } from '../../../rules/lists.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Evaluate, Type } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import type { jobSchema } from './schema.ts';

export type JobDefinition = z.input<typeof jobSchema>;

type Ask<Result> = Evaluate<Situation, Result>;

/** Who may take a job, and how well. */
export interface Terms {
  /** Null for any kind that works. */
  by: ReadonlySet<string> | null;
  who: Ask<boolean> | null;
  skill: Ask<number> | null;
  within: number;
}

export interface JobType extends Terms {
  name: string;
  written: JobDefinition;
  /** Whether the board posts it by itself. */
  isRule: boolean;
  when: Ask<boolean> | null;
  while: Ask<boolean> | null;
  most: Ask<number> | null;
  priority: Ask<number> | null;
  place: Ask<Point | null> | null;
  at: Cursor;
}

function asker({ declared }: Rules, written: JobDefinition, at: Cursor) {
  return <Result>(field: keyof JobDefinition, type: Type, ...roles: ('self' | 'target')[]): Ask<Result> | null =>
    written[field] === undefined
      ? null
      : compileExpression<Situation, Result>(written[field], type, situationVocabulary(declared, roles), at.at(field));
}

export function compileTerms(written: JobDefinition, rules: Rules, at: Cursor): Terms {
  const { kinds, isA } = rules.declared;
  const ask = asker(rules, written, at);
  const sorts = checkNames(written.by, kinds, 'a kind', at.at('by'));
  return {
    by: written.by === undefined ? null : new Set(kinds.filter((kind) => sorts.some((sort) => isA(kind, sort)))),
    who: ask('who', 'boolean', 'self', 'target'),
    skill: ask('skill', 'number', 'self'),
    within: written.within ?? Infinity,
  };
}

export function compileJobType(name: string, written: JobDefinition, rules: Rules, at: Cursor): JobType {
  const ask = asker(rules, written, at);
  const { kinds } = rules.declared;
  const ways = (['goal', 'task', 'do'] as const).filter((field) => written[field] !== undefined);
  if (ways.length === 0) at.report('a job needs a "goal", a "task" or a "do".', 'key');
  if (ways.length > 1) at.at(ways[1]).report(`"${ways[1]}" cannot stand beside "${ways[0]}". Keep one of them.`, 'key');
  if (written.for !== undefined) checkName(written.for, kinds, 'a kind', at.at('for'));
  const counts = [...rules.attributes.values()].flatMap(({ name, type }) => (type === 'number' ? name : []));
  for (const [item, heap] of Object.entries(written.drops ?? {})) {
    checkName(item, counts, 'an item', at.at('drops', item), 'key');
    checkName(heap, kinds, 'a kind', at.at('drops', item));
  }
  const isRule = written.for !== undefined || written.when !== undefined;
  const roles = isRule && written.for === undefined ? [] : (['target'] as const);
  return {
    ...compileTerms(written, rules, at),
    name,
    written,
    isRule,
    when: ask('when', 'boolean', ...roles),
    while: ask('while', 'boolean', 'self', ...roles),
    most: ask('most', 'number', ...roles),
    priority: ask('priority', 'number', ...roles),
    place: ask('at', 'place', ...roles),
    at,
  };
}
