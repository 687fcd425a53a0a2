import * as z from 'zod/mini';
import { fields, numberFrom, optional } from '../../../rules/fields.ts';
import type { DefinitionWith } from '../plugin.ts';
import { MOST_POINTS } from './purse.ts';

const points = numberFrom(0, MOST_POINTS);
const amount = z.union([points, z.string()]);

const turn = {
  points: optional(amount, 'The action points of a turn: a number or an expression. 1 unless given.'),
  step: optional(points, 'The points that a step on plain ground costs. 1 unless given.'),
  initiative: optional(
    z.union([z.number(), z.string()]),
    'The highest goes first in a round: a number or an expression.',
  ),
};

const directions = z.literal([4, 6, 8]);

const moves = fields({
  directions: optional(directions, '8 unless given. On a hex map there are always 6.'),
  diagonal: optional(numberFrom(1, 2), 'What a diagonal step costs, against a straight one.'),
  cutCorners: optional(z.boolean(), 'Whether a diagonal step may pass the corner of a wall.'),
});

export const turnsSchema = {
  scenario: {
    moves: optional(
      z.union([directions, moves]),
      'Bodies go from cell to cell, in so many directions, and never share one.',
    ),
    turns: optional(
      z.union([z.boolean(), fields(turn)]),
      'Characters take turns, and every time counts turns. Its fields are the defaults of each kind\'s "turn".',
    ),
  },
  kind: { turn: optional(fields(turn), 'Its turn. With no brain, the game plays it.') },
  action: {
    points: optional(amount, 'The action points that it costs: a number or an expression. 1 unless given.'),
  },
};

export type TurnsDefinition = DefinitionWith<typeof turnsSchema>;
