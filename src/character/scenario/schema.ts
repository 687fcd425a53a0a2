import * as z from 'zod/mini';
import { bodySchema, brainSchema, treesSchema } from '../../decide/file/schema.ts';
import { described, fields, numberFrom, optional, positive, wholeFrom } from '../../rules/fields.ts';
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
import { amendmentFields } from './amendments-schema.ts';
import { expectationsSchema } from './expectations-schema.ts';
import { LARGEST_STAT } from './limits.ts';
import { lookSchema } from './look-schema.ts';

const stat = orExpression(numberFrom(0, LARGEST_STAT));

const sightSchema = fields({
  range: optional(stat, 'In cells: a number or an expression.'),
  angle: optional(numberFrom(0, 360), 'The width of the cone, in degrees.'),
  forget: optional(
    z.union([...duration.def.options, z.literal('never')]),
    'How long it remembers what it no longer sees.',
  ),
  every: optional(wholeFrom(1, 1000), 'Ticks from one look to the next.'),
  wholeRoom: optional(z.boolean(), 'It also sees everything in the room where it started.'),
});

export const blackboardSchema = described(
  named(
    fields({
      type: optional(z.enum(['number', 'boolean', 'text', 'thing', 'place'])),
      default: optional(expression),
      shared: optional(z.boolean(), 'The characters of a group have one between them.'),
    }),
  ),
  'What brains can note with "set", and read by name. Others cannot see it.',
);

export const dealSchema = described(
  z.record(
    z.string(),
    fields({
      to: described(z.string(), 'The kind that gets a value.'),
      where: optional(expression, 'Only those for which this holds.'),
      between: optional(z.tuple([z.number(), z.number()]), 'For a number: the least and the most.'),
      keys: optional(z.string(), 'For text: a kind whose things each get their own, which one of these then matches.'),
    }),
  ),
  'First values that the seed gives, by attribute.',
);

const cell = optional(z.union([z.string(), z.tuple([z.number(), z.number(), optional(z.number())])]));

export const thingsSchema = described(
  named(z.catchall(z.object({ kind: z.string(), at: cell }), z.union([value, cell.def.innerType]))),
  'Things that have names of their own, by which expressions know them. "at" is a cell, a point of a 3D level, or an object of the level.',
);

/** The fields of a kind, apart from those that plugins add. */
export const coreKindSchema = fields({
  ...kindFields,
  speed: optional(stat, 'Its top speed, in cells a second: a number or an expression.'),
  height: optional(
    numberFrom(0.1, 50),
    "On a 3D level, the headroom that it needs, in metres. The agent's height unless given.",
  ),
  abilities: optional(
    oneOrMore(z.string()),
    'Its ways of travelling besides walking, such as ladder, jump, swim and fly.',
  ),
  bias: optional(z.record(z.string(), positive()), 'What it multiplies costs by, for ways and terrains.'),
  givesWay: optional(z.boolean(), "Whether it steps aside when it stands in another's way. True unless given."),
  sight: optional(sightSchema),
  knows: optional(oneOrMore(z.string()), 'Kinds whose whereabouts it always knows.'),
  familiar: optional(numberFrom(0), 'It starts out knowing the things within so many cells.'),

  map: optional(z.enum(['known', 'unknown']), 'Whether it is given the level, or must see it.'),
  group: optional(z.string(), 'Those of one group share a blackboard and broadcasts. By default, its kind.'),
  thinkEvery: optional(wholeFrom(1, 10_000), 'Ticks from one thought to the next.'),
  look: optional(lookSchema),
  body: optional(bodySchema),
  brain: optional(brainSchema),
  controls: optional(brainSchema, 'The brain that runs in place of the other while keys drive it.'),
});

const spawnSchema = z.union([z.string(), z.catchall(z.object({ kind: z.string() }), value)]);

const length = optional(numberFrom(0));

const levelSchema = fields({
  file: optional(z.string()),
  terrain: optional(z.record(z.string(), oneOrMore(z.string())), 'For each terrain, the rules that find it.'),
  costs: optional(z.record(z.string(), positive()), 'What entering a cell costs, by terrain or rule.'),
  rooms: optional(z.string(), 'The object layer or type that holds the rooms.'),
  spawn: optional(z.record(z.string(), z.nullable(spawnSchema)), 'The kind that each type of object becomes.'),
  ...amendmentFields,
  subdivide: optional(wholeFrom(1, 16), 'Cuts each side of a tile into so many cells. Sizes stay in tiles.'),
  slopes: optional(z.boolean(), 'False if bodies seen from the side collide only with whole tiles.'),
  up: optional(z.enum(['y', 'z']), "A 3D level's up axis."),
  agent: optional(
    fields({ radius: length, height: length, climb: length, slope: length }),
    "The body that a 3D level's navmesh is made for, in the level's units and degrees.",
  ),
  navmesh: optional(
    z.union([z.boolean(), z.string()]),
    'True if the 3D level is a ready-made navmesh, or the file of one.',
  ),
  voxel: described(length, "The width of the voxels that a 3D level's navmesh is generated with."),
  drop: described(length, "The deepest drop that is found between a 3D level's ledges."),
  jump: described(length, "The widest gap that is found to jump between a 3D level's ledges."),
  bake: optional(z.string(), 'A file from "gumption bake" that holds a 3D level\'s navmeshes, or platform links.'),
});

const count = wholeFrom(0, 100_000);

const edgeTypeSchema = fields({
  animation: optional(z.string()),
  cost: optional(numberFrom(0), 'For each cell of distance or, when instant, for the whole edge.'),
  oneAtATime: optional(z.boolean()),
  oneWay: optional(z.boolean()),
  instant: optional(z.boolean()),
});

const navigationSchema = fields({
  edgeTypes: optional(named(edgeTypeSchema), "The game's own ways of travelling, and changes to the built-in ones."),
  jump: optional(wholeFrom(0, 64), 'The widest pit that can be jumped, in cells.'),
  vault: optional(wholeFrom(0, 64), 'The thickest low wall that can be vaulted, in cells.'),
  prepare: optional(z.boolean(), 'Spend time at the start so that searches are faster.'),
});

const placeSchema = fields({
  count: optional(count, 'How many there are to be, if the level has too few.'),
  atLeast: optional(count, 'The fewest that are not too few.'),
  from: optional(z.string(), 'The kind that they must be able to reach. By default, the player.'),
  steps: optional(z.tuple([count, count]), 'How far from it, where the level allows.'),
  apart: optional(z.boolean(), 'In another room than it, where the level allows.'),
  together: optional(z.boolean(), 'In the room of the first of their kind, where the level allows.'),
  route: optional(
    fields({ through: optional(oneOrMore(z.string())), points: optional(count) }),
    'A route for each that has none: along or through objects of a type, or else through random points.',
  ),
});

/** The fields of a scenario, apart from those that plugins add. */
export const coreSchema = fields({
  $schema: optional(z.string()),
  version: optional(wholeFrom(1), "The file format's version."),
  name: optional(z.string()),
  summary: optional(z.string()),
  include: optional(oneOrMore(z.string()), 'Files whose definitions this one starts from.'),
  hz: optional(numberFrom(1, 1000), 'Ticks in a second.'),
  tile: optional(
    positive(),
    "A cell's side in the game's units, in place of the level's own. In 3D, the units in a metre.",
  ),
  ticks: optional(wholeFrom(0), 'The tick at which a run stops unless it is told otherwise.'),
  level: optional(z.union([z.string(), levelSchema])),
  navigation: optional(navigationSchema),
  budget: optional(wholeFrom(100), 'The work that searches and plans share in each tick, in cells searched.'),
  ...rulesFields,
  kinds: optional(named(z.nullable(coreKindSchema))),
  blackboard: optional(blackboardSchema),
  trees: optional(treesSchema),

  deal: optional(dealSchema),
  things: optional(thingsSchema),

  player: optional(z.string(), 'The kind that the player steers.'),
  place: optional(z.record(z.string(), z.nullable(placeSchema)), 'What the seed adds where the level lacks it.'),
  won: optional(expression),
  lost: optional(expression),
  expect: optional(expectationsSchema),
});

export type CoreDefinition = z.input<typeof coreSchema>;
export type CoreKindDefinition = z.input<typeof coreKindSchema>;
export type LevelDefinition = z.input<typeof levelSchema>;
export type PlaceDefinition = z.input<typeof placeSchema>;
