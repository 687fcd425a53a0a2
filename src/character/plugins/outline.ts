import type { AttributeDefinition } from '../../rules/schema.ts';
import type { Type } from '../../rules/terms.ts';
import type { Parameter } from '../tasks/word.ts';

export interface WordOutline {
  summary: string;
  parameters: Record<string, Omit<Parameter<unknown>, 'compile'>>;
}

/** What a scenario that has no use for a plugin still knows of it. */
export interface Outline {
  name: string;
  /** The fields that it adds. Any of them calls for its code. */
  fields: { scenario?: string[]; kind?: string[]; action?: string[] };
  /** Those that it adds to every scenario. */
  attributes?: Record<string, AttributeDefinition>;
  words: Record<string, WordOutline>;
  wrappers?: Record<string, WordOutline>;
  conditions?: Record<string, { takes: (Type | 'kind')[]; optional?: number; gives: Type }>;
}
