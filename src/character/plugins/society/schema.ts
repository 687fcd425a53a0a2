import * as z from 'zod/mini';
import { described, fields, numberFrom, optional, wholeFrom } from '../../../rules/fields.ts';
import { duration, expression, feelings, named, oneOrMore } from '../../../rules/schema.ts';
import type { DefinitionWith } from '../plugin.ts';

const byName = <Entry extends z.ZodMiniType>(entry: Entry): z.ZodMiniRecord<z.ZodMiniString<string>, Entry> =>
  z.record(z.string(), entry);
const names = oneOrMore(z.string());
const amount = optional(z.number());
const leverage = optional(fields({ ...feelings.shape, base: amount, command: amount }));

const weightsSchema = fields({
  kin: optional(feelings),
  superior: optional(feelings),
  faction: optional(feelings),
  kinRange: amount,
  friend: amount,
  sympathy: amount,
  fades: optional(duration),
  memories: optional(wholeFrom(1, 10_000)),
  repeats: optional(wholeFrom(1)),
  belief: optional(numberFrom(0, 1)),
  stale: optional(duration),
  deeds: optional(z.partialRecord(z.enum(['greet', 'thank', 'insult', 'threaten', 'lie']), feelings)),
  leverage: optional(
    fields({
      ask: leverage,
      request: leverage,
      order: leverage,
      trade: leverage,
      threaten: leverage,
    }),
  ),
  lies: amount,
});

const factionSchema = fields({
  ranks: described(z.array(z.string()).check(z.minLength(1)), 'The highest first.'),
  members: optional(byName(z.union([z.string(), fields({ rank: z.string(), under: optional(z.string()) })]))),
  stances: optional(byName(numberFrom(-1, 1))),
  succession: optional(oneOrMore(z.enum(['rank', 'heir', 'liked']))),
});

const tiesSchema = fields({
  parents: optional(byName(names), "Each child's parents by birth, eldest child first."),
  adopted: optional(byName(names)),
  spouses: optional(byName(names)),
  ancestors: optional(names, 'Those who are in the family tree but not in the game.'),
  factions: optional(named(factionSchema)),
  feelings: optional(byName(byName(feelings)), 'What each feels for whom, to begin with.'),
  heardOf: optional(byName(names), 'What each knows of, without knowing where it is.'),
  secrets: optional(byName(names), 'The things that each knows all about, hidden attributes too.'),
  landmarks: optional(names, 'The kinds by which people say where things are.'),
  reluctance: optional(
    z.array(fields({ when: expression, by: z.number(), because: z.string() })),
    'What makes a listener unwilling to talk about a target, or act on it. "because" is the key of a line.',
  ),
  worth: optional(expression, 'What a target is worth to a listener, in a trade.'),
  partner: optional(z.string(), 'Whom "gumption talk" speaks to.'),
  weights: optional(weightsSchema),
});

const texts = oneOrMore(z.string());
const line = z.union([z.string(), fields({ say: texts, when: optional(oneOrMore(expression)) })]);
const verb = fields({
  name: optional(z.string()),
  do: optional(z.string()),
  did: optional(z.string()),
  didWith: optional(z.string(), 'In place of "did" in a story, which knows the {tool}.'),
});

const noun = z.union([
  z.string(),
  fields({
    one: optional(z.string()),
    many: optional(z.string()),
    gender: optional(z.enum(['f', 'm', 'n'])),
    plural: optional(z.boolean()),
    proper: optional(z.boolean()),
  }),
]);

/** Each is by language, and then by key. */
const wordingFields = {
  language: optional(z.string(), 'By default, the first that has a grammar.'),
  grammar: optional(byName(fields({ forms: byName(byName(z.string())), joins: optional(byName(z.string())) }))),
  lines: optional(byName(byName(z.union([...line.def.options, z.array(line)])))),
  nouns: optional(byName(byName(noun)), 'For things, kinds, factions, ranks and kin.'),
  verbs: optional(byName(byName(verb))),
  states: optional(byName(byName(z.string())), 'For "attribute=value": what follows the thing in a sentence.'),
};

export type NounDefinition = z.input<typeof noun>;

export const societySchema = { scenario: { society: optional(tiesSchema), ...wordingFields }, kind: {} };

export type SocietyDefinition = DefinitionWith<typeof societySchema>;
