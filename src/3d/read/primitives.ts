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

/** The vertices along a line that is drawn as separate segments, as a loop or as a strip. */
export function lineOrder(form: 'segments' | 'loop' | 'strip', order: ArrayLike<number>): number[] {
  if (form === 'segments') return joinSegments(order);
  const corners = Array.from(order);
  return form === 'loop' ? [...corners, ...corners.slice(0, 1)] : corners;
}

/** Three vertices for each triangle of a strip or a fan. */
export function unrolled(form: 'strip' | 'fan', order: ArrayLike<number>): number[] {
  const indices: number[] = [];
  for (let at = 2; at < order.length; at++) {
    if (form === 'fan') indices.push(order[0], order[at - 1], order[at]);
    else indices.push(order[at - 2 + (at & 1)], order[at - 1 - (at & 1)], order[at]);
  }
  return indices;
}
