/** The vertices along pairs of them that may come in any order. A loop ends where it starts. */
export function joinSegments(segments: ArrayLike<number>): number[] {
  const neighbours = new Map<number, Set<number>>();
  for (let at = 0; at < segments.length - (segments.length % 2); at++)
    neighbours.set(segments[at], (neighbours.get(segments[at]) ?? new Set<number>()).add(segments[at ^ 1]));
  const line: number[] = [];
  let vertex: number | undefined = [...neighbours].find(([, others]) => others.size === 1)?.[0] ?? segments[0];
  while (vertex !== undefined) {
    line.push(vertex);
    const [next]: Iterable<number> = neighbours.get(vertex) ?? [];
    neighbours.get(vertex)?.delete(next);
    neighbours.get(next)?.delete(vertex);
    vertex = next;
  }
  return line;
}
