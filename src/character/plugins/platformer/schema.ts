import * as z from 'zod/mini';
import { fields, numberFrom, optional, positive } from '../../../rules/fields.ts';
import { duration } from '../../../rules/schema.ts';
import type { DefinitionWith } from '../plugin.ts';

const above0 = positive(10_000);
const from0 = numberFrom(0, 10_000);

const physicsSchema = fields({
  high: optional(above0, 'The tallest ledge that it clears, in cells. With "wide", in place of the next two.'),
  wide: optional(above0, 'The widest gap that it clears, in cells.'),
  gravity: optional(above0),
  jumpSpeed: optional(from0),
  runSpeed: optional(above0),
  acceleration: optional(from0, 'How fast it gains and loses speed sideways. At once, unless given.'),
  hopSpeed: optional(from0, 'What letting go of jump cuts the rise to.'),
  fallSpeed: optional(above0),
  climbSpeed: optional(from0, '0 for a body that takes no ladders.'),
  maxSlope: optional(numberFrom(0, 80), 'The steepest slope that it stands on, in degrees.'),
});

export type PhysicsDefinition = z.input<typeof physicsSchema>;

const sideViewFields = {
  physics: optional(
    z.union([z.string(), physicsSchema]),
    "Makes it a body seen from the side. In cells and seconds, or the name of the game's step function.",
  ),
  lift: optional(
    fields({
      by: optional(z.tuple([z.number(), z.number()]), 'How far it goes, in cells, when it has no route.'),
      speed: optional(above0, 'In cells a second.'),
      pause: optional(duration, 'How long it rests at each end.'),
    }),
    'Makes it a platform that goes to and fro, as far as the end of its route.',
  ),
};

export const platformerSchema = { scenario: {}, kind: sideViewFields };

export type PlatformerDefinition = DefinitionWith<typeof platformerSchema>;
