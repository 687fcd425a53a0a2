import * as z from 'zod';
import { expression, oneOrMore } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';

export const COLOUR_NAMES = [
  'blue',
  'red',
  'green',
  'purple',
  'orange',
  'teal',
  'pink',
  'brown',
  'gold',
  'grey',
] as const;

/** The drawings are in `gumption/stage`, which a game need not import. */
// prettier-ignore
export const ICON_NAMES = [
  'person', 'player', 'hero', 'guard', 'soldier', 'enemy', 'archer', 'spearman', 'medic', 'witch', 'worker',
  'villager', 'thief', 'ogre', 'goblin', 'orc', 'boss', 'dog', 'wolf', 'bat', 'rabbit', 'door',
  'open-door', 'padlock', 'key', 'goal', 'item', 'arrow', 'grenade', 'food', 'apple', 'cake', 'bed',
  'tree', 'oak', 'bush', 'logs', 'crate', 'saw', 'hammer', 'barrel', 'cart', 'wall', 'ring',
  'book', 'spectacles', 'whistle', 'well', 'shop', 'tankard', 'watchtower', 'stairs', 'place',
] as const;

const pixels = z.int().min(0);

const appearance = {
  icon: z.enum(ICON_NAMES).optional().describe('The name of a built-in icon.'),
  sprite: z.string().optional().describe('An image file, in place of an icon.'),
  frame: z
    .tuple([pixels, pixels, pixels.min(1), pixels.min(1)])
    .optional()
    .describe("The part of the sprite's file to show: x, y, width and height, in pixels."),
  colour: z
    .union([z.enum(COLOUR_NAMES), z.string().regex(/^#([\da-fA-F]{3}){1,2}$/, "a quoted code such as '#c2410c'")])
    .optional()
    .describe('By default it follows the team.'),
};

const wholeLook = fields({
  ...appearance,
  colourBy: expression.optional().describe('Things for which this has the same value share a colour.'),
  bars: oneOrMore(z.string()).optional().describe('Attributes to show as bars. By default, health.'),
  values: oneOrMore(z.string()).optional().describe('Attributes to show beside its name, unless 0 or false.'),
  label: z.boolean().optional().describe('Whether its name is shown.'),
  cases: z
    .array(fields({ when: expression, ...appearance }))
    .optional()
    .describe('The first whose "when" holds changes the look.'),
});

export const lookSchema = z
  .union([z.enum(ICON_NAMES), wholeLook])
  .describe("How the studio and pictures draw it: an icon's name, or more. It changes no decision.");

export type LookDefinition = z.input<typeof wholeLook>;
