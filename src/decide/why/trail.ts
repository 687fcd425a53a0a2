import type { Mind } from '../mind.ts';
import { Machine } from '../tasks/machine.ts';
import { chosenSteps } from './explain.ts';

/** Where in its brain a mind's latest tick went, as paths. */
export interface Trail {
  /** The nodes and states that it ended in. All that is above one of them is active too. */
  active: string[];
  /** On a watched tick: each action that ran without failing, each condition that held, and each state that it was in. */
  visited: string[];
}

export function trailOf(mind: Mind): Trail {
  const entries = mind.journal?.entries ?? [];
  const chosen = chosenSteps(mind.program.root, mind).map(({ place, task }) =>
    task instanceof Machine ? (task.stateOf(mind) ?? task.initial).place : place,
  );
  // A parallel runs several actions at once.
  const running = entries.filter(
    (entry, index) =>
      entry.type === 'ran' &&
      entry.status === 'running' &&
      !entries.slice(index).some(({ type, place }) => type === 'halted' && place === entry.place),
  );
  const visited = entries.filter(
    (entry) =>
      entry.type === 'state' ||
      (entry.type === 'ran' && entry.status !== 'failure') ||
      (entry.type === 'asked' && entry.held),
  );
  const pose = mind.program.body?.running(mind)?.place ?? [];
  return {
    active: [...new Set([chosen, running.map(({ place }) => place), pose].flat().map(({ path }) => path))],
    visited: [...new Set(visited.map(({ place }) => place.path))],
  };
}
