/** `same<A, B>(true)` compiles only when each type is the other, and neither is `any`. */
export function same<A, B>(proof: 0 extends 1 & A ? 'any' : [A, B] extends [B, A] ? true : [A, 'is not', B]): unknown {
  return proof;
}
