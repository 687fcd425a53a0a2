import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Cursor, sourceFromData } from '../../src/rules/cursor.ts';
import { compileExpression } from '../../src/rules/expression.ts';
import { createRules, createThing } from '../../src/rules/index.ts';
import { situationVocabulary } from '../../src/rules/vocabulary.ts';

const rules = createRules({
  attributes: {
    gold: {},
    awake: { type: 'boolean' },
    mood: { values: ['calm', 'wild'] },
    note: { type: 'text' },
    größe: { default: 2 },
  },
  kinds: { cat: {}, dog: {} },
});
const self = createThing('cat-1', 'cat', { x: 3, y: 4, w: 1, h: 1 }, { gold: 7, awake: true, note: 'salt and pepper' });
const view = { tick: 60, hz: 30, nearest: () => null };

function evaluate(text, type = 'any') {
  const at = new Cursor(sourceFromData(text));
  const compiled = compileExpression(text, type, situationVocabulary(rules.declared, ['self', 'target']), at);
  at.throwProblems();
  return compiled({ view, self, target: null, tool: null });
}

test.each([
  ['gold * 2 + 1 - -1', 16],
  ['awake and not gold < 5', true],
  ['awake\u00a0and\u3000min(gold,\u202f3) == 3', true],
  ["note == 'salt\u00a0and pepper'", false],
  ['not awake or gold >= 8', false],
  ["mood == 'calm' && !(größe != 2)", true],
  ["note == 'salt and pepper'", true],
  ['gold > 5 ? min(gold, 3) : 0', 3],
  ['distance(cell(0, 0), cell(3, 4)) + home.x + time', 10],
  ['target.gold < 1 or target.gold >= 1 or target.awake or exists(dog)', false],
  ['target == null and self == self', true],
])('%s is %s', (text, value) => {
  expect(evaluate(text)).toBe(value);
});

test('arithmetic and comparison agree with a direct evaluation of the same tree', () => {
  const operators = {
    '+': (a, b) => a + b,
    '-': (a, b) => a - b,
    '*': (a, b) => a * b,
    '/': (a, b) => a / b,
    '%': (a, b) => a % b,
  };
  const { term } = fc.letrec((tie) => ({
    term: fc.oneof(
      { maxDepth: 4 },
      fc.nat(9).map((value) => ({ text: `${value}`, value })),
      fc.tuple(tie('term'), fc.constantFrom(...Object.keys(operators)), tie('term')).map(([a, operator, b]) => ({
        text: `(${a.text} ${operator} ${b.text})`,
        value: operators[operator](a.value, b.value),
      })),
    ),
  }));
  fc.assert(
    fc.property(term, term, (a, b) => {
      expect([evaluate(a.text), evaluate(`${a.text} <= ${b.text}`)]).toEqual([a.value, a.value <= b.value]);
    }),
    { seed: 3 },
  );
});

test.each(
  [
    ['gld > 1', 'Did you mean "gold"?'],
    ["mood == 'clam'", 'Did you mean "calm"?'],
    ['mood == calm', "write 'calm' in quotes"],
    ['gold = 1', 'Compare with =='],
    ['gold > 1 awake', 'an operator is missing'],
    ["gold == 'x'", 'cannot compare a number and text'],
    ['gold', 'must be true or false, not a number'],
    ['1 < gold < 9', 'must be a number, not true or false'],
    ['gold ** 2 > 1', 'is not an operator'],
    ['count(dgo) > 1', 'Did you mean "dog"?'],
    ['min(1) > 0', 'min takes a number and a number'],
    ['self.constructor', '"constructor" is not an attribute'],
    ["self['gold'] > 1", 'without brackets'],
    ['self.id.toString()', 'is not a function'],
    ['__proto__', 'is not a name'],
    ['', 'empty'],
    ['('.repeat(5000), 'longer than 1000'],
  ].map(([text, cause]) => [cause, text]),
)('an expression is refused with: %s', (cause, text) => {
  expect(() => evaluate(text, 'boolean')).toThrow(cause);
});

test('any run of tokens gives a value or a located error', () => {
  const tokens = fc.constantFrom(
    ...`gold awake self target dog min distance cell count ( ) , . ? : and not == < - 1 'a' [ ] null`.split(' '),
  );
  fc.assert(
    fc.property(fc.array(tokens, { maxLength: 7 }), (parts) => {
      try {
        evaluate(parts.join(' ').replace('count', 'abs'));
      } catch (error) {
        expect(error.name).toBe('InputError');
      }
    }),
    { seed: 4, numRuns: 3000 },
  );
});
