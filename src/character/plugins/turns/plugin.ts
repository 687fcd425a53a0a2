import type { Point } from '../../../core/geometry.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Evaluate, FunctionWord } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import type { Condition } from '../../tasks/word.ts';
import type { Plugin } from '../plugin.ts';
import { bestTurn } from './best-turn.ts';
import type { Board } from './board.ts';
import { CELLS, turnsOf } from './lookup.ts';
import { moveRulesOf } from './moves.ts';
import type { TurnRules } from './rounds.ts';
import type { TurnsDefinition, turnsSchema } from './schema.ts';
import { RealTimeCells } from './system.ts';
import { Turns } from './turn-system.ts';

/** A function of two places, the second of which is `self` unless it is given. */
function between(
  gives: 'number' | 'boolean',
  answer: (board: Board, a: Point, b: Point) => unknown,
): FunctionWord<Situation> {
  return {
    takes: ['place', 'place'],
    optional: 1,
    gives,
    call: ({ view, self }, a: Point | null, b: Point | null = self) =>
      a && b && view.grid ? answer(view.grid as Board, a, b) : gives === 'number' ? Infinity : false,
  };
}

const FUNCTIONS = {
  cellsTo: between('number', (board, a, b) => board.apart(a, b)),
  coverFrom: between('boolean', (board, threat, place) => board.isInCover(place, threat)),
};

const CONDITIONS: Record<string, Condition> = {
  pointsLeft: {
    takes: [],
    gives: 'number',
    call: ({ runtime, self }) => turnsOf(runtime)?.rounds.purseOf(self).points ?? 0,
  },
};

function compileTurns({ turns, kinds = {}, actions = {} }: TurnsDefinition, rules: Rules, at: Cursor): TurnRules {
  const usual = typeof turns === 'object' ? turns : {};
  const aboutSelf = situationVocabulary(rules.declared, ['self']);
  const aboutAction = situationVocabulary(rules.declared, ['self', 'target', 'tool']);
  const amount = (written: unknown, where: Cursor): Evaluate<Situation, number> =>
    compileExpression(written, 'number', aboutSelf, where);
  const defaults = {
    points: amount(usual.points ?? 1, at.at('turns', 'points')),
    initiative: amount(usual.initiative ?? 0, at.at('turns', 'initiative')),
  };
  const compiled: TurnRules = { kinds: new Map(), actions: new Map(), fixedCosts: new Map() };
  for (const [name, kind] of Object.entries(kinds)) {
    const own = (field: keyof typeof defaults): Evaluate<Situation, number> =>
      kind?.turn?.[field] === undefined
        ? defaults[field]
        : amount(kind.turn[field], at.at('kinds', name, 'turn', field));
    compiled.kinds.set(name, {
      points: own('points'),
      initiative: own('initiative'),
      step: kind?.turn?.step ?? usual.step ?? 1,
    });
  }
  for (const [name, { points }] of Object.entries(actions)) {
    const pointsAt = at.at('actions', name, 'points');
    if (points !== undefined) compiled.actions.set(name, compileExpression(points, 'number', aboutAction, pointsAt));
    if (typeof points === 'number') compiled.fixedCosts.set(name, { points, at: pointsAt.position() });
  }
  return compiled;
}

export const turns: Plugin<typeof turnsSchema> = {
  name: CELLS,
  words: { bestTurn },
  functions: ({ turns, moves }) => (turns || moves !== undefined ? FUNCTIONS : ({} as Record<string, never>)),
  conditions: () => CONDITIONS,
  needs: ({ turn }, { turns }) => (turn !== undefined && turns ? { isCharacter: true } : {}),
  compile(definition, { rules, characterKinds }, at) {
    const { turns, moves, kinds = {} } = definition;
    for (const [name, { uses }] of turns ? [] : characterKinds) {
      const used = ['bestTurn', 'pointsLeft'].find((word) => uses.has(word));
      if (used) at.at('kinds', name).report(`its brain says "${used}", so the scenario needs "turns: true".`, 'key');
    }
    if (!turns && moves === undefined) return null;
    for (const [name, kind] of Object.entries(kinds))
      if (kind && 'physics' in kind)
        at.at('kinds', name, 'physics').report('a body with "physics" cannot go from cell to cell.', 'key');
    const isBulky = (name: string): boolean => kinds[name]?.solid ?? characterKinds.has(name);
    const [moveRules, bulky] = [moveRulesOf(definition), new Set(Object.keys(kinds).filter(isBulky))];
    if (!turns) return (runtime) => new RealTimeCells(runtime, moveRules, bulky, false);
    const turnRules = compileTurns(definition, rules, at);
    return (runtime) => new Turns(runtime, moveRules, bulky, turnRules);
  },
};
