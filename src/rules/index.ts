export { attempt, type Doing, type Outcome } from './attempt.ts';
export { createRules, type Rules } from './rules.ts';
export type { ActionDefinition, AttributeDefinition, RulesDefinition } from './schema.ts';
export { type AttributeValue, createThing, type Thing, type Value, type View } from './thing.ts';
