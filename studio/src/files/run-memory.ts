// What the address cannot say of a run: an opened save or recording, and what the user did in it.
import type { Recording, Save } from 'gumption';
import { begin, look, perform, session, useRun } from '../run/run.ts';
import type { Doings } from '../run/simulation.ts';
import { recall, remember } from './tab-memory.ts';
import { useWorkspace } from './workspace.ts';

/** While it plays, the run is noted no more often than this. */
const PERIOD_MS = 500;

type Opened = { file: string } & ({ save: Save } | { recording: Recording });

export interface KeptRun {
  /** Null for a recording. */
  main: string | null;
  tick: number;
  selected: string | null;
  doings: Doings | null;
}

/** Starts the run from a save of the open scenario, or shows a recording. */
export async function openRun(opened: Opened): Promise<void> {
  const { file } = opened;
  await perform(async () => {
    begin(
      await ('save' in opened ? session.openSave(opened.save, file) : session.openRecording(opened.recording, file)),
    );
    await remember('opened', opened);
  });
}

/** Null when the address says all. */
async function runNow(): Promise<KeptRun | null> {
  const [{ frame, setting, selected }, { main }] = [useRun.getState(), useWorkspace.getState()];
  if (!frame || !setting || setting.sort === 'live') return null;
  const doings = await session.doings();
  const isPlain = doings?.firstTick === 0 && doings.calls.length === 0;
  return isPlain ? null : { main, tick: frame.tick, selected, doings };
}

let [isNoting, isStale] = [false, false];

export async function noteRun(): Promise<void> {
  isStale = true;
  if (isNoting) return;
  for (isNoting = true; isStale;) {
    isStale = false;
    await remember('run', await runNow());
    if (useRun.getState().isPlaying) await new Promise((resolve) => setTimeout(resolve, PERIOD_MS));
  }
  isNoting = false;
}

/** Only a reload goes back to it. A link that is followed in the same tab means a run of its own. */
export async function runBeforeReload(): Promise<KeptRun | undefined> {
  const [{ type }] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  return (type === 'reload' && (await recall<KeptRun | null>('run'))) || undefined;
}

/** A simulation's scenario must be open, at its start. */
export async function resumeRun({ tick, selected, doings }: KeptRun): Promise<void> {
  const opened = doings?.firstTick === 0 ? undefined : await recall<Opened>('opened');
  if (opened) await openRun(opened);
  if (!useRun.getState().setting) return;
  await perform(() => session.resume(doings, tick));
  look({ selected });
}
