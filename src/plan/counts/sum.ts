/** A constant, and so many times each of some counts, which are in order of their numbers. Plain data. */
export interface Sum {
  constant: number;
  terms: readonly (readonly [count: number, factor: number])[];
}

export function constantSum(constant: number): Sum {
  return { constant, terms: [] };
}

export function countSum(count: number): Sum {
  return { constant: 0, terms: [[count, 1]] };
}

/** `a`, and `factor` times `b`. */
export function addSums(a: Sum, b: Sum, factor = 1): Sum {
  const constant = a.constant + factor * b.constant + 0;
  if (b.terms.length === 0) return { constant, terms: a.terms };
  const factors = new Map(a.terms);
  for (const [count, own] of b.terms) factors.set(count, (factors.get(count) ?? 0) + factor * own);
  return { constant, terms: [...factors].filter((term) => term[1] !== 0).sort((x, y) => x[0] - y[0]) };
}

export function scaleSum(sum: Sum, factor: number): Sum {
  return addSums(constantSum(0), sum, factor);
}

export function totalOf({ constant, terms }: Sum, amounts: ArrayLike<number>): number {
  let total = 0;
  for (let index = 0; index < terms.length; index++) total += terms[index][1] * amounts[terms[index][0]];
  return total + constant;
}
