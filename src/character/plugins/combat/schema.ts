import * as z from 'zod/mini';
import { described, fields, numberFrom, optional, positive } from '../../../rules/fields.ts';
import { duration, expression, named, oneOrMore } from '../../../rules/schema.ts';

const speed = positive(1000);

const kind = {
  team: optional(
    oneOrMore(z.string()),
    'Its side in a fight. In a list, the rest are those that its "team" attribute may be changed to.',
  ),
  poise: optional(numberFrom(0), 'A hit of less damage than this neither stuns it nor knocks it back.'),
  projectile: optional(
    fields({
      range: optional(positive(1000), 'How many cells it flies.'),
      does: described(z.string(), 'The action that it does to what it hits.'),
    }),
    'Makes it something that an aimed action can send in a straight line.',
  ),
};

const action = {
  hit: optional(
    fields({
      damage: optional(expression, 'How much it counts for, as a threat and against poise.'),
      stun: optional(duration, "How long the target's brain stops. With 0 its action is only cancelled."),
      knockback: optional(numberFrom(0, 100), 'How many cells the target is thrown back.'),
    }),
    'When it works, its target is hit, and knows by whom.',
  ),
  aim: optional(
    fields({
      speed: described(speed, "The shot's speed in cells a second, by which it leads a moving target."),
      error: optional(expression, 'The most that it goes wide, in degrees.'),
      projectile: optional(z.string(), 'The kind that the cast then flies, for a game that does not.'),
    }),
    'Makes it a shot. It needs a clear line with no friend in it, and its "use" intent has an "aim".',
  ),
};

const teams = described(
  named(z.nullable(fields({ enemies: optional(oneOrMore(z.string()), 'By default, every other team.') }))),
  'Which teams fight which.',
);

export const combatSchema = { scenario: { teams: optional(teams) }, kind, action };
