import { Cursor, sourceFromData } from './cursor.ts';
import { compileRules, type Rules } from './rules.ts';
import { type RulesDefinition, rulesSchema } from './schema.ts';
import { soundPart } from './shape.ts';

/** Rules from data made in code. Throws an InputError that lists every fault. */
export function createRules(definition: RulesDefinition): Rules {
  const at = new Cursor(sourceFromData(definition));
  return at.checked(() => compileRules(soundPart(rulesSchema, definition, at) ?? {}, {}, at));
}
