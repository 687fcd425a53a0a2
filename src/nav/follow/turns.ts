/** Who holds each narrow link and who waits for it, in order, by edge id. Plain data, shared by a graph's followers. */
export type Turns = Record<number, string[]>;

/** Joins a link's queue, leaving any other. Gives whose turn it is. */
export function queueFor(turns: Turns, edge: number, id: string): string {
  if (!turns[edge]?.includes(id)) {
    giveUpTurn(turns, id);
    (turns[edge] ??= []).push(id);
  }
  return turns[edge][0];
}

/**
 * Takes a follower out of the queues for narrow links. Call it when you discard one before it arrives, or those behind
 * it wait for ever.
 */
export function giveUpTurn(turns: Turns, id: string): void {
  for (const edge in turns) {
    if (!turns[edge].includes(id)) continue;
    turns[edge] = turns[edge].filter((other) => other !== id);
    if (turns[edge].length === 0) Reflect.deleteProperty(turns, edge);
  }
}
