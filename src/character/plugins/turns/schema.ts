import * as z from 'zod';
import { fields } from '../../../rules/shape.ts';
import type { DefinitionWith } from '../plugin.ts';
import { MOST_POINTS } from './purse.ts';

const points = z.number().min(0).max(MOST_POINTS);
const amount = z.union([points, z.string()]);

const turn = {
  points: amount.optional().describe('The action points of a turn: a number or an expression. 1 unless given.'),
  step: points.optional().describe('The points that a step on plain ground costs. 1 unless given.'),
  initiative: z
    .union([z.number(), z.string()])
    .optional()
    .describe('The highest goes first in a round: a number or an expression.'),
};

const directions = z.literal([4, 6, 8]);

const moves = fields({
  directions: directions.optional().describe('8 unless given. On a hex map there are always 6.'),
  diagonal: z.number().min(1).max(2).optional().describe('What a diagonal step costs, against a straight one.'),
  cutCorners: z.boolean().optional().describe('Whether a diagonal step may pass the corner of a wall.'),
});

export const turnsSchema = {
  scenario: {
    moves: z
      .union([directions, moves])
      .optional()
      .describe('Bodies go from cell to cell, in so many directions, and never share one.'),
    turns: z
      .union([z.boolean(), fields(turn)])
      .optional()
      .describe(
        'Characters take turns, and every time counts turns. Its fields are the defaults of each kind\'s "turn".',
      ),
  },
  kind: { turn: fields(turn).optional().describe('Its turn. With no brain, the game plays it.') },
  action: {
    points: amount.optional().describe('The action points that it costs: a number or an expression. 1 unless given.'),
  },
};

export type TurnsDefinition = DefinitionWith<typeof turnsSchema>;
