import * as z from 'zod';
import { bodySchema, brainSchema, treesSchema } from '../../decide/file/schema.ts';
import {
  duration,
  expression,
  kindFields,
  named,
  oneOrMore,
  orExpression,
  rulesFields,
  value,
} from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';
import { amendmentFields } from './amendments-schema.ts';
import { expectationsSchema } from './expectations-schema.ts';
import { LARGEST_STAT } from './limits.ts';
import { lookSchema } from './look-schema.ts';

const stat = orExpression(z.number().min(0).max(LARGEST_STAT));

const sightSchema = fields({
  range: stat.optional().describe('In cells: a number or an expression.'),
  angle: z.number().min(0).max(360).optional().describe('The width of the cone, in degrees.'),
  forget: z
    .union([...duration.options, z.literal('never')])
    .optional()
    .describe('How long it remembers what it no longer sees.'),
  every: z.int().min(1).max(1000).optional().describe('Ticks from one look to the next.'),
  wholeRoom: z.boolean().optional().describe('It also sees everything in the room where it started.'),
});

export const blackboardSchema = named(
  fields({
    type: z.enum(['number', 'boolean', 'text', 'thing', 'place']).optional(),
    default: expression.optional(),
    shared: z.boolean().optional().describe('The characters of a group have one between them.'),
  }),
).describe('What brains can note with "set", and read by name. Others cannot see it.');

export const dealSchema = z
  .record(
    z.string(),
    fields({
      to: z.string().describe('The kind that gets a value.'),
      where: expression.optional().describe('Only those for which this holds.'),
      between: z.tuple([z.number(), z.number()]).optional().describe('For a number: the least and the most.'),
      keys: z
        .string()
        .optional()
        .describe('For text: a kind whose things each get their own, which one of these then matches.'),
    }),
  )
  .describe('First values that the seed gives, by attribute.');

const cell = z.union([z.string(), z.tuple([z.number(), z.number(), z.number().optional()])]).optional();

export const thingsSchema = named(
  z.object({ kind: z.string(), at: cell }).catchall(z.union([value, cell.unwrap()])),
).describe(
  'Things that have names of their own, by which expressions know them. "at" is a cell, a point of a 3D level, or an object of the level.',
);

/** The fields of a kind, apart from those that plugins add. */
export const coreKindSchema = fields({
  ...kindFields,
  speed: stat.optional().describe('Its top speed, in cells a second: a number or an expression.'),
  height: z
    .number()
    .min(0.1)
    .max(50)
    .optional()
    .describe("On a 3D level, the headroom that it needs, in metres. The agent's height unless given."),
  abilities: oneOrMore(z.string())
    .optional()
    .describe('Its ways of travelling besides walking, such as ladder, jump, swim and fly.'),
  bias: z
    .record(z.string(), z.number().positive())
    .optional()
    .describe('What it multiplies costs by, for ways and terrains.'),
  givesWay: z
    .boolean()
    .optional()
    .describe("Whether it steps aside when it stands in another's way. True unless given."),
  sight: sightSchema.optional(),
  knows: oneOrMore(z.string()).optional().describe('Kinds whose whereabouts it always knows.'),
  familiar: z.number().min(0).optional().describe('It starts out knowing the things within so many cells.'),

  map: z.enum(['known', 'unknown']).optional().describe('Whether it is given the level, or must see it.'),
  group: z.string().optional().describe('Those of one group share a blackboard and broadcasts. By default, its kind.'),
  thinkEvery: z.int().min(1).max(10_000).optional().describe('Ticks from one thought to the next.'),
  look: lookSchema.optional(),
  body: bodySchema.optional(),
  brain: brainSchema.optional(),
  controls: brainSchema.optional().describe('The brain that runs in place of the other while keys drive it.'),
});

const spawnSchema = z.union([z.string(), z.object({ kind: z.string() }).catchall(value)]);

const length = z.number().min(0).optional();

const levelSchema = fields({
  file: z.string().optional(),
  terrain: z.record(z.string(), oneOrMore(z.string())).optional().describe('For each terrain, the rules that find it.'),
  costs: z
    .record(z.string(), z.number().positive())
    .optional()
    .describe('What entering a cell costs, by terrain or rule.'),
  rooms: z.string().optional().describe('The object layer or type that holds the rooms.'),
  spawn: z.record(z.string(), spawnSchema.nullable()).optional().describe('The kind that each type of object becomes.'),
  ...amendmentFields,
  subdivide: z
    .int()
    .min(1)
    .max(16)
    .optional()
    .describe('Cuts each side of a tile into so many cells. Sizes stay in tiles.'),
  slopes: z.boolean().optional().describe('False if bodies seen from the side collide only with whole tiles.'),
  up: z.enum(['y', 'z']).optional().describe("A 3D level's up axis."),
  agent: fields({ radius: length, height: length, climb: length, slope: length })
    .optional()
    .describe("The body that a 3D level's navmesh is made for, in the level's units and degrees."),
  navmesh: z
    .union([z.boolean(), z.string()])
    .optional()
    .describe('True if the 3D level is a ready-made navmesh, or the file of one.'),
  voxel: length.describe("The width of the voxels that a 3D level's navmesh is generated with."),
  drop: length.describe("The deepest drop that is found between a 3D level's ledges."),
  jump: length.describe("The widest gap that is found to jump between a 3D level's ledges."),
  bake: z
    .string()
    .optional()
    .describe('A file from "gumption bake" that holds a 3D level\'s navmeshes, or platform links.'),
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

/** The fields of a scenario, apart from those that plugins add. */
export const coreSchema = fields({
  $schema: z.string().optional(),
  version: z.int().min(1).optional().describe("The file format's version."),
  name: z.string().optional(),
  summary: z.string().optional(),
  include: oneOrMore(z.string()).optional().describe('Files whose definitions this one starts from.'),
  hz: z.number().min(1).max(1000).optional().describe('Ticks in a second.'),
  tile: z
    .number()
    .positive()
    .optional()
    .describe("A cell's side in the game's units, in place of the level's own. In 3D, the units in a metre."),
  ticks: z.int().min(0).optional().describe('The tick at which a run stops unless it is told otherwise.'),
  level: z.union([z.string(), levelSchema]).optional(),
  navigation: navigationSchema.optional(),
  budget: z
    .int()
    .min(100)
    .optional()
    .describe('The work that searches and plans share in each tick, in cells searched.'),
  ...rulesFields,
  kinds: named(coreKindSchema.nullable()).optional(),
  blackboard: blackboardSchema.optional(),
  trees: treesSchema.optional(),

  deal: dealSchema.optional(),
  things: thingsSchema.optional(),

  player: z.string().optional().describe('The kind that the player steers.'),
  place: z
    .record(z.string(), placeSchema.nullable())
    .optional()
    .describe('What the seed adds where the level lacks it.'),
  won: expression.optional(),
  lost: expression.optional(),
  expect: expectationsSchema.optional(),
});

export type CoreDefinition = z.input<typeof coreSchema>;
export type CoreKindDefinition = z.input<typeof coreKindSchema>;
export type LevelDefinition = z.input<typeof levelSchema>;
export type PlaceDefinition = z.input<typeof placeSchema>;
