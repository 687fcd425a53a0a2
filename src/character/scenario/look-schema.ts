import * as z from 'zod/mini';
import { described, fields, optional, wholeFrom } from '../../rules/fields.ts';
import { expression, oneOrMore } from '../../rules/schema.ts';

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

const pixels = wholeFrom(0);

const appearance = {
  icon: optional(z.enum(ICON_NAMES), 'The name of a built-in icon.'),
  sprite: optional(z.string(), 'An image file, in place of an icon.'),
  frame: optional(
    z.tuple([pixels, pixels, wholeFrom(1), wholeFrom(1)]),
    "The part of the sprite's file to show: x, y, width and height, in pixels.",
  ),
  colour: optional(
    z.union([
      z.enum(COLOUR_NAMES),
      z.string().check(z.regex(/^#([\da-fA-F]{3}){1,2}$/, "a quoted code such as '#c2410c'")),
    ]),
    'By default it follows the team.',
  ),
};

const wholeLook = fields({
  ...appearance,
  colourBy: optional(expression, 'Things for which this has the same value share a colour.'),
  bars: optional(oneOrMore(z.string()), 'Attributes to show as bars. By default, health.'),
  values: optional(oneOrMore(z.string()), 'Attributes to show beside its name, unless 0 or false.'),
  label: optional(z.boolean(), 'Whether its name is shown.'),
  cases: optional(
    z.array(fields({ when: expression, ...appearance })),
    'The first whose "when" holds changes the look.',
  ),
});

export const lookSchema = described(
  z.union([z.enum(ICON_NAMES), wholeLook]),
  "How the studio and pictures draw it: an icon's name, or more. It changes no decision.",
);

export type LookDefinition = z.input<typeof wholeLook>;
