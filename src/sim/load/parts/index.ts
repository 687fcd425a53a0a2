import type { Parts } from '../../../character/cast/compile/parts.ts';
import { OUTLINES } from '../../../character/plugins/outlines.ts';

export const PARTS: Parts = {
  plugins: {
    [OUTLINES.alertness.name]: () => import('./alertness.ts'),
    [OUTLINES.platformer.name]: () => import('./platformer.ts'),
    [OUTLINES.turns.name]: () => import('./turns.ts'),
    [OUTLINES.tactics.name]: () => import('./tactics.ts'),
    [OUTLINES.combat.name]: () => import('./combat.ts'),
    [OUTLINES.reservations.name]: () => import('./reservations.ts'),
    [OUTLINES.schedules.name]: () => import('./schedules.ts'),
    [OUTLINES.jobs.name]: () => import('./jobs.ts'),
    [OUTLINES.planning.name]: () => import('./planning.ts'),
    [OUTLINES.society.name]: () => import('./society.ts'),
  },
  ownWords: () => import('./own-words.ts'),
  sideViews: () => import('./platformer.ts'),
  layouts: () => import('./layouts.ts'),
  turns: () => import('./turns.ts'),
  planner: () => import('./planner.ts'),
};
