import type { Files, RunSummary, Sources, Status, Verdict } from '#mirror';

/** What the worker tells the page of attached games. */
export type News =
  | { type: 'runs'; address: string; runs: RunSummary[] }
  | { type: 'offline' | 'moved' }
  | { type: 'opened'; id: string; files: Files }
  | { type: 'rules'; sources: Sources }
  | { type: 'refused' | 'failed'; message: string }
  | Status
  | Verdict;

/** How the tick on the screen stands to the game. */
export interface Standing {
  isFollowing: boolean;
  /** Whether the rules have been edited since that tick. */
  isOutdated: boolean;
  /** The game's words that a view has asked, and the game did not on that tick. */
  unasked: string[];
  /** The latest tick that could not be replayed. */
  partedAt: number | null;
}
