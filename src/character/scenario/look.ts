import * as z from 'zod';
import type { Cursor } from '../../rules/cursor.ts';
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

const pixels = z.int().min(0);

const appearance = {
  icon: z.string().optional().describe('The name of a built-in icon.'),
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
  .union([z.string(), wholeLook])
  .describe("How the studio and pictures draw it: an icon's name, or more. It changes no decision.");

export type LookDefinition = z.input<typeof wholeLook>;

/** A kind's own look, and the file that its sprites are named from. */
export interface WrittenLook extends LookDefinition {
  file: string;
}

type Kinds = Record<string, { look?: string | LookDefinition } | null>;

/** `written` has each kind's own fields. `builtIn` lacks `look` if a game's plugin has taken that name. */
export function looksIn(written: Kinds = {}, builtIn: Kinds, at: Cursor): Map<string, WrittenLook> {
  const looks = new Map<string, WrittenLook>();
  for (const [name, kind] of Object.entries(written)) {
    if (kind?.look === undefined || builtIn[name]?.look === undefined) continue;
    const { file } = at.at('kinds', name, 'look').position();
    looks.set(name, { ...(typeof kind.look === 'string' ? { icon: kind.look } : kind.look), file });
  }
  return looks;
}

/** A definition without what only changes how it is drawn. */
export function withoutLooks<Definition extends { kinds?: Kinds }>(
  definition: Definition,
  looks: ReadonlyMap<string, WrittenLook>,
): Definition {
  if (looks.size === 0) return definition;
  const kinds = Object.entries(definition.kinds ?? {}).map(([name, kind]) => [
    name,
    looks.has(name) ? Object.fromEntries(Object.entries(kind ?? {}).filter(([field]) => field !== 'look')) : kind,
  ]);
  return { ...definition, kinds: Object.fromEntries(kinds) };
}
