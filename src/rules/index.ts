export { attempt, type Doing, type Outcome } from './attempt.ts';
export type { Rules } from './rules.ts';
export { createRules } from './create-rules.ts';
export type { ActionDefinition, AttributeDefinition, RulesDefinition } from './schema.ts';
export { type AttributeValue, createThing, type Thing, type Value, type View } from './thing.ts';
