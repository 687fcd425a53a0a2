import type { planTrial } from '../../../plan/goals/trial.ts';
import type * as OwnWords from '../../game/own-words.ts';
import type * as SideViews from '../../plugins/platformer/side-view.ts';
import type * as Layouts from '../../space/other-layouts.ts';
import type * as TurnCalls from '../host/turn-calls.ts';

/** Fetches the code that only some scenarios need. */
export interface Parts {
  /** The built-in ones, by name. */
  plugins: Record<string, () => Promise<{ plugin: unknown }>>;
  ownWords(): Promise<typeof OwnWords>;
  sideViews(): Promise<typeof SideViews>;
  layouts(): Promise<typeof Layouts>;
  turns(): Promise<typeof TurnCalls>;
  planner(): Promise<{ planTrial: typeof planTrial }>;
}
