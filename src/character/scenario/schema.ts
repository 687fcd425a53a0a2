import * as z from 'zod';
import { bodySchema, brainSchema, treesSchema } from '../../decide/file/schema.ts';
import { tasksSchema } from '../../plan/methods.ts';
import { motivesSchema } from '../../plan/motives.ts';
import { duration, expression, kindFields, named, oneOrMore, rulesFields, value } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';
import { alertnessFields } from '../plugins/alertness/schema.ts';
import { blackboardSchema } from '../tasks/blackboard.ts';
import { dealSchema } from '../cast/deal.ts';
import { expectationsSchema } from './expectations.ts';
import { thingsSchema } from './named-things.ts';
import { sideViewFields } from '../plugins/platformer/schema.ts';
import { societySchema, wordingFields } from '../plugins/society/schema.ts';
import { missileSchema, tacticsSchema } from '../plugins/tactics/schema.ts';

export const SCENARIO_VERSION = 1;

const sightSchema = fields({
  range: z.number().min(0).max(1000).optional().describe('In cells.'),
  angle: z.number().min(0).max(360).optional().describe('The width of the cone, in degrees.'),
  forget: z
    .union([...duration.options, z.literal('never')])
    .optional()
    .describe('How long it remembers what it no longer sees.'),
  every: z.int().min(1).max(1000).optional().describe('Ticks from one look to the next.'),
  wholeRoom: z.boolean().optional().describe('It also sees everything in the room where it started.'),
});

const kindSchema = fields({
  ...kindFields,
  ...sideViewFields,
  ...alertnessFields,
  missile: missileSchema.optional(),
  speed: z.number().min(0).max(1000).optional().describe('Its top speed, in cells a second.'),
  abilities: oneOrMore(z.string())
    .optional()
    .describe('Its ways of travelling besides walking, such as ladder, jump, swim and fly.'),
  bias: z
    .record(z.string(), z.number().positive())
    .optional()
    .describe('What it multiplies costs by, for ways and terrains.'),
  sight: sightSchema.optional(),
  knows: oneOrMore(z.string()).optional().describe('Kinds whose whereabouts it always knows.'),
  familiar: z.number().min(0).optional().describe('It starts out knowing the things within so many cells.'),
  motives: motivesSchema.optional(),
  capacity: z.int().min(1).optional().describe('How many can plan to use one at once.'),
  map: z.enum(['known', 'unknown']).optional().describe('Whether it is given the level, or must see it.'),
  group: z.string().optional().describe('Those of one group share a blackboard and broadcasts. By default, its kind.'),
  thinkEvery: z.int().min(1).max(10_000).optional().describe('Ticks from one thought to the next.'),
  body: bodySchema.optional(),
  brain: brainSchema.optional(),
  controls: brainSchema.optional().describe('The brain that runs in place of the other while keys drive it.'),
});

const spawnSchema = z.union([z.string(), z.object({ kind: z.string() }).catchall(value)]);

const levelSchema = fields({
  file: z.string().optional(),
  terrain: z.record(z.string(), oneOrMore(z.string())).optional().describe('For each terrain, the rules that find it.'),
  costs: z
    .record(z.string(), z.number().positive())
    .optional()
    .describe('What entering a cell costs, by terrain or rule.'),
  rooms: z.string().optional().describe('The object layer or type that holds the rooms.'),
  spawn: z.record(z.string(), spawnSchema.nullable()).optional().describe('The kind that each type of object becomes.'),
});

const count = z.int().min(0).max(100_000);

const edgeTypeSchema = fields({
  animation: z.string().optional(),
  cost: z.number().min(0).optional().describe('For each cell of distance or, when instant, for the whole edge.'),
  oneAtATime: z.boolean().optional(),
  oneWay: z.boolean().optional(),
  instant: z.boolean().optional(),
});

const navigationSchema = fields({
  edgeTypes: named(edgeTypeSchema)
    .optional()
    .describe("The game's own ways of travelling, and changes to the built-in ones."),
  jump: z.int().min(0).max(64).optional().describe('The widest pit that can be jumped, in cells.'),
  vault: z.int().min(0).max(64).optional().describe('The thickest low wall that can be vaulted, in cells.'),
  prepare: z.boolean().optional().describe('Spend time at the start so that searches are faster.'),
});

const placeSchema = fields({
  count: count.optional().describe('How many there are to be, if the level has too few.'),
  atLeast: count.optional().describe('The fewest that are not too few.'),
  from: z.string().optional().describe('The kind that they must be able to reach. By default, the player.'),
  steps: z.tuple([count, count]).optional().describe('How far from it, where the level allows.'),
  apart: z.boolean().optional().describe('In another room than it, where the level allows.'),
  together: z.boolean().optional().describe('In the room of the first of their kind, where the level allows.'),
  route: fields({ through: oneOrMore(z.string()).optional(), points: count.optional() })
    .optional()
    .describe('A route for each that has none: along or through objects of a type, or else through random points.'),
});

export const scenarioSchema = fields({
  $schema: z.string().optional(),
  version: z.int().min(1).optional().describe("The file format's version."),
  name: z.string().optional(),
  summary: z.string().optional(),
  include: oneOrMore(z.string()).optional().describe('Files whose definitions this one starts from.'),
  hz: z.number().min(1).max(1000).optional().describe('Ticks in a second.'),
  tile: z.number().positive().optional().describe("A cell's side in the game's units, in place of the level's own."),
  ticks: z.int().min(0).optional().describe('The tick at which a run stops unless it is told otherwise.'),
  level: z.union([z.string(), levelSchema]).optional(),
  navigation: navigationSchema.optional(),
  tactics: tacticsSchema.optional(),
  ...rulesFields,
  kinds: named(kindSchema.nullable()).optional(),
  blackboard: blackboardSchema.optional(),
  trees: treesSchema.optional(),
  tasks: tasksSchema.optional(),
  deal: dealSchema.optional(),
  things: thingsSchema.optional(),
  society: societySchema.optional(),
  ...wordingFields,
  player: z.string().optional().describe('The kind that the player steers.'),
  place: z
    .record(z.string(), placeSchema.nullable())
    .optional()
    .describe('What the seed adds where the level lacks it.'),
  won: expression.optional(),
  lost: expression.optional(),
  expect: expectationsSchema.optional(),
});

export type ScenarioDefinition = z.input<typeof scenarioSchema>;
export type KindDefinition = z.input<typeof kindSchema>;
export type LevelDefinition = z.input<typeof levelSchema>;
export type PlaceDefinition = z.input<typeof placeSchema>;

/** `level: keep.tmx` is short for `level: { file: keep.tmx }`. */
export function levelOf({ level = {} }: ScenarioDefinition): LevelDefinition {
  return typeof level === 'string' ? { file: level } : level;
}
