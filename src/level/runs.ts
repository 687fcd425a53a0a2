/** Values as plain data: each value, and then how many times it comes in a row. */
export function toRuns(values: ArrayLike<number>): number[] {
  const runs: number[] = [];
  for (let start = 0, end = 1; start < values.length; start = end++) {
    while (end < values.length && values[end] === values[start]) end++;
    runs.push(values[start], end - start);
  }
  return runs;
}

export function fromRuns<Values extends Uint8Array | Uint16Array | Float64Array>(
  runs: readonly number[],
  into: Values,
): Values {
  for (let index = 0, start = 0; index < runs.length; index += 2)
    into.fill(runs[index], start, (start += runs[index + 1]));
  return into;
}
