import * as z from 'zod';
import { duration, expression, feelings, named, oneOrMore } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';
import type { DefinitionWith } from '../plugin.ts';

const byName = <Entry extends z.ZodType>(entry: Entry): z.ZodRecord<z.ZodString, Entry> => z.record(z.string(), entry);
const names = oneOrMore(z.string());
const amount = z.number().optional();
const leverage = fields({ ...feelings.shape, base: amount, command: amount }).optional();

const weightsSchema = fields({
  kin: feelings.optional(),
  superior: feelings.optional(),
  faction: feelings.optional(),
  kinRange: amount,
  friend: amount,
  sympathy: amount,
  fades: duration.optional(),
  memories: z.int().min(1).max(10_000).optional(),
  repeats: z.int().min(1).optional(),
  belief: z.number().min(0).max(1).optional(),
  stale: duration.optional(),
  deeds: z.partialRecord(z.enum(['greet', 'thank', 'insult', 'threaten', 'lie']), feelings).optional(),
  leverage: fields({
    ask: leverage,
    request: leverage,
    order: leverage,
    trade: leverage,
    threaten: leverage,
  }).optional(),
  lies: amount,
});

const factionSchema = fields({
  ranks: z.array(z.string()).min(1).describe('The highest first.'),
  members: byName(z.union([z.string(), fields({ rank: z.string(), under: z.string().optional() })])).optional(),
  stances: byName(z.number().min(-1).max(1)).optional(),
  succession: oneOrMore(z.enum(['rank', 'heir', 'liked'])).optional(),
});

const tiesSchema = fields({
  parents: byName(names).optional().describe("Each child's parents by birth, eldest child first."),
  adopted: byName(names).optional(),
  spouses: byName(names).optional(),
  ancestors: names.optional().describe('Those who are in the family tree but not in the game.'),
  factions: named(factionSchema).optional(),
  feelings: byName(byName(feelings)).optional().describe('What each feels for whom, to begin with.'),
  heardOf: byName(names).optional().describe('What each knows of, without knowing where it is.'),
  secrets: byName(names).optional().describe('The things that each knows all about, hidden attributes too.'),
  landmarks: names.optional().describe('The kinds by which people say where things are.'),
  reluctance: z
    .array(fields({ when: expression, by: z.number(), because: z.string() }))
    .optional()
    .describe('What makes a listener unwilling to talk about a target, or act on it. "because" is the key of a line.'),
  worth: expression.optional().describe('What a target is worth to a listener, in a trade.'),
  partner: z.string().optional().describe('Whom "gumption talk" speaks to.'),
  weights: weightsSchema.optional(),
});

const texts = oneOrMore(z.string());
const line = z.union([z.string(), fields({ say: texts, when: oneOrMore(expression).optional() })]);
const noun = z.union([
  z.string(),
  fields({
    one: z.string().optional(),
    many: z.string().optional(),
    gender: z.enum(['f', 'm', 'n']).optional(),
    plural: z.boolean().optional(),
    proper: z.boolean().optional(),
  }),
]);

/** Each is by language, and then by key. */
const wordingFields = {
  language: z.string().optional().describe('By default, the first that has a grammar.'),
  grammar: byName(fields({ forms: byName(byName(z.string())), joins: byName(z.string()).optional() })).optional(),
  lines: byName(byName(z.union([...line.options, z.array(line)]))).optional(),
  nouns: byName(byName(noun)).optional().describe('For things, kinds, factions, ranks and kin.'),
  verbs: byName(
    byName(fields({ name: z.string().optional(), do: z.string().optional(), did: z.string().optional() })),
  ).optional(),
  states: byName(byName(z.string()))
    .optional()
    .describe('For "attribute=value": what follows the thing in a sentence.'),
};

export type NounDefinition = z.input<typeof noun>;

export const societySchema = { scenario: { society: tiesSchema.optional(), ...wordingFields }, kind: {} };

export type SocietyDefinition = DefinitionWith<typeof societySchema>;
