import type { Mind } from './mind.ts';
import type { Place } from './outline.ts';

/** Something threw while a mind was thinking. `cause` is what it threw. */
export class BrainError extends Error {
  override readonly name = 'BrainError';
  /** The agent's id, if it has one. */
  readonly character: string | undefined;
  readonly agent: unknown;
  /** The path of the node, such as `sel/1/walk`. */
  readonly node: string;

  /** @internal */
  constructor(cause: unknown, node: string, mind: Mind) {
    const reason = cause instanceof Error ? cause.message : String(cause);
    super(`${mind.id ?? 'A character'} failed at ${node}: ${reason}`, { cause });
    this.character = mind.id;
    this.agent = mind.agent;
    this.node = node;
  }
}

/** Only the innermost node is named. */
export function blame(error: unknown, { path }: Place, mind: Mind): BrainError {
  return error instanceof BrainError && error.agent === mind.agent ? error : new BrainError(error, path, mind);
}
