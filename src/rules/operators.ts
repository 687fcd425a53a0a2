import type { Evaluate, Type } from './terms.ts';

export interface Operator {
  takes: Type;
  gives: Type;
  combine<Context>(left: Evaluate<Context, never>, right: Evaluate<Context, never>): Evaluate<Context>;
  /** Quicker, where the right side is a plain number. */
  withNumber?<Context>(left: Evaluate<Context, number>, right: number): Evaluate<Context>;
}

type Numeric = <Context>(left: Evaluate<Context, number>, right: Evaluate<Context, number>) => Evaluate<Context>;

const arithmetic = (combine: Numeric): Operator => ({ takes: 'number', gives: 'number', combine });
const ordering = (combine: Numeric, withNumber: Operator['withNumber']): Operator => ({
  takes: 'number',
  gives: 'boolean',
  combine,
  withNumber,
});

/** Two records of one thing, such as the thing and a memory of it, are the same thing. */
function same(left: unknown, right: unknown): boolean {
  if (typeof left !== 'object' || typeof right !== 'object' || left === null || right === null) return left === right;
  if ('id' in left && 'id' in right) return left.id === right.id;
  return 'x' in left && 'y' in left && 'x' in right && 'y' in right
    ? left.x === right.x && left.y === right.y
    : left === right;
}

const equal: Operator = { takes: 'any', gives: 'boolean', combine: (a, b) => (at) => same(a(at), b(at)) };
const unequal: Operator = { takes: 'any', gives: 'boolean', combine: (a, b) => (at) => !same(a(at), b(at)) };

export const OPERATORS: ReadonlyMap<string, Operator> = new Map<string, Operator>([
  ['+', arithmetic((a, b) => (at) => a(at) + b(at))],
  ['-', arithmetic((a, b) => (at) => a(at) - b(at))],
  ['*', arithmetic((a, b) => (at) => a(at) * b(at))],
  ['/', arithmetic((a, b) => (at) => a(at) / b(at))],
  ['%', arithmetic((a, b) => (at) => a(at) % b(at))],
  [
    '<',
    ordering(
      (a, b) => (at) => a(at) < b(at),
      (a, n) => (at) => a(at) < n,
    ),
  ],
  [
    '<=',
    ordering(
      (a, b) => (at) => a(at) <= b(at),
      (a, n) => (at) => a(at) <= n,
    ),
  ],
  [
    '>',
    ordering(
      (a, b) => (at) => a(at) > b(at),
      (a, n) => (at) => a(at) > n,
    ),
  ],
  [
    '>=',
    ordering(
      (a, b) => (at) => a(at) >= b(at),
      (a, n) => (at) => a(at) >= n,
    ),
  ],
  ['==', equal],
  ['===', equal],
  ['!=', unequal],
  ['!==', unequal],
  ['&&', { takes: 'boolean', gives: 'boolean', combine: (a, b) => (at) => Boolean(a(at) && b(at)) }],
  ['||', { takes: 'boolean', gives: 'boolean', combine: (a, b) => (at) => Boolean(a(at) || b(at)) }],
]);
