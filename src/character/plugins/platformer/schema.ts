import * as z from 'zod';
import { duration } from '../../../rules/schema.ts';
import { fields } from '../../../rules/shape.ts';
import type { DefinitionWith } from '../plugin.ts';

const above0 = z.number().positive().max(10_000);
const from0 = z.number().min(0).max(10_000);

const physicsSchema = fields({
  high: above0
    .optional()
    .describe('The tallest ledge that it clears, in cells. With "wide", in place of the next two.'),
  wide: above0.optional().describe('The widest gap that it clears, in cells.'),
  gravity: above0.optional(),
  jumpSpeed: from0.optional(),
  runSpeed: above0.optional(),
  acceleration: from0.optional().describe('How fast it gains and loses speed sideways. At once, unless given.'),
  hopSpeed: from0.optional().describe('What letting go of jump cuts the rise to.'),
  fallSpeed: above0.optional(),
  climbSpeed: from0.optional().describe('0 for a body that takes no ladders.'),
  maxSlope: z.number().min(0).max(80).optional().describe('The steepest slope that it stands on, in degrees.'),
});

export type PhysicsDefinition = z.input<typeof physicsSchema>;

const sideViewFields = {
  physics: z
    .union([z.string(), physicsSchema])
    .optional()
    .describe("Makes it a body seen from the side. In cells and seconds, or the name of the game's step function."),
  lift: fields({
    by: z.tuple([z.number(), z.number()]).optional().describe('How far it goes, in cells, when it has no route.'),
    speed: above0.optional().describe('In cells a second.'),
    pause: duration.optional().describe('How long it rests at each end.'),
  })
    .optional()
    .describe('Makes it a platform that goes to and fro, as far as the end of its route.'),
};

export const platformerSchema = { scenario: {}, kind: sideViewFields };

export type PlatformerDefinition = DefinitionWith<typeof platformerSchema>;
