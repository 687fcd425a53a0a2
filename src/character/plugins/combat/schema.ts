import * as z from 'zod';
import { duration, expression, named, oneOrMore } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';

const speed = z.number().positive().max(1000);

const kind = {
  team: oneOrMore(z.string())
    .optional()
    .describe('Its side in a fight. In a list, the rest are those that its "team" attribute may be changed to.'),
  poise: z.number().min(0).optional().describe('A hit of less damage than this neither stuns it nor knocks it back.'),
  projectile: fields({
    range: z.number().positive().max(1000).optional().describe('How many cells it flies.'),
    does: z.string().describe('The action that it does to what it hits.'),
  })
    .optional()
    .describe('Makes it something that an aimed action can send in a straight line.'),
};

const action = {
  hit: fields({
    damage: expression.optional().describe('How much it counts for, as a threat and against poise.'),
    stun: duration.optional().describe("How long the target's brain stops. With 0 its action is only cancelled."),
    knockback: z.number().min(0).max(100).optional().describe('How many cells the target is thrown back.'),
  })
    .optional()
    .describe('When it works, its target is hit, and knows by whom.'),
  aim: fields({
    speed: speed.describe("The shot's speed in cells a second, by which it leads a moving target."),
    error: expression.optional().describe('The most that it goes wide, in degrees.'),
    projectile: z.string().optional().describe('The kind that the cast then flies, for a game that does not.'),
  })
    .optional()
    .describe('Makes it a shot. It needs a clear line with no friend in it, and its "use" intent has an "aim".'),
};

const teams = named(
  fields({ enemies: oneOrMore(z.string()).optional().describe('By default, every other team.') }).nullable(),
).describe('Which teams fight which.');

export const combatSchema = { scenario: { teams: teams.optional() }, kind, action };
