import * as z from 'zod';
import { value, writtenCell } from '../../rules/schema.ts';
import { fields } from '../../rules/shape.ts';

export const amendmentFields = {
  areas: z
    .record(z.string(), fields({ from: writtenCell, to: writtenCell }).nullable())
    .optional()
    .describe("Rooms, each between two corner cells. One takes the place of the level's own of that name."),
  links: z
    .record(
      z.string(),
      fields({
        type: z.string().describe('A way of travelling, such as ladder, jump, drop or teleport.'),
        from: writtenCell,
        to: writtenCell,
        oneWay: z.boolean().optional(),
        cost: z.number().min(0).optional().describe('The whole cost.'),
        width: z.number().positive().optional().describe('The widest body, in cells.'),
      }).nullable(),
    )
    .optional()
    .describe('Ways between two cells that are not a walk.'),
  changes: z
    .record(z.string(), z.object({ at: writtenCell.optional() }).catchall(value).nullable())
    .optional()
    .describe("For the level's own objects, by their ids: another cell, other attributes, or null to leave one out."),
};
