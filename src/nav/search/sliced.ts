/** A job that can stop between its parts. It yields the work that each part took, in expansions of A*. */
export type Sliced<T> = Generator<number, T, void>;

export function runToEnd<T>(job: Sliced<T>): T {
  for (;;) {
    const part = job.next();
    if (part.done) return part.value;
  }
}
