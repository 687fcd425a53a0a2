import * as z from 'zod/mini';
import { described, fields, numberFrom, optional, positive } from '../../rules/fields.ts';
import { value, writtenCell } from '../../rules/schema.ts';

export const amendmentFields = {
  areas: optional(
    z.record(z.string(), z.nullable(fields({ from: writtenCell, to: writtenCell }))),
    "Rooms, each between two corner cells. One takes the place of the level's own of that name.",
  ),
  links: optional(
    z.record(
      z.string(),
      z.nullable(
        fields({
          type: described(z.string(), 'A way of travelling, such as ladder, jump, drop or teleport.'),
          from: writtenCell,
          to: writtenCell,
          oneWay: optional(z.boolean()),
          cost: optional(numberFrom(0), 'The whole cost.'),
          width: optional(positive(), 'The widest body, in cells.'),
        }),
      ),
    ),
    'Ways between two cells that are not a walk.',
  ),
  changes: optional(
    z.record(z.string(), z.nullable(z.catchall(z.object({ at: optional(writtenCell) }), value))),
    "For the level's own objects, by their ids: another cell, other attributes, or null to leave one out.",
  ),
};
