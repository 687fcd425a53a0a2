import { proxy, wrap } from 'comlink';
import type { Call, Overlay } from 'gumption';
import { formatProblem, type Shape } from 'gumption/core';
import { create } from 'zustand';
import { fetchGame } from '../files/disk.ts';
import { problemsOf, read, useWorkspace } from '../files/workspace.ts';
import { notify } from '../ui/notices.tsx';
import type { Breakpoint, Frame, Setting } from './frame.ts';
import type { Session } from './session.ts';

export const session = wrap<Session>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

interface Run {
  setting: Setting | null;
  frame: Frame | null;
  ground: Shape[];
  isPlaying: boolean;
  /** Whether the worker has been at one job for a while. */
  isBusy: boolean;
  speed: number;
  seed: number;
  selected: string | null;
  overlays: Overlay[];
  breakpoints: Breakpoint[];
}

const IDLE = { setting: null, frame: null, ground: [], isPlaying: false, selected: null, breakpoints: [] };

export const useRun = create<Run>(() => ({
  ...IDLE,
  isBusy: false,
  speed: 1,
  seed: 1,
  overlays: ['sight', 'paths', 'throws'],
}));
const { getState, setState } = useRun;

let queue = Promise.resolve();

/** Gives the worker a job once it has done the earlier ones, and then shows the run. A failure pauses it and says why. */
export function perform(job: () => Promise<unknown> | unknown = () => undefined): Promise<void> {
  return (queue = queue.then(async () => {
    const slow = setTimeout(() => setState({ isBusy: true }), 300);
    try {
      await job();
      const { setting, selected, overlays, frame: old } = getState();
      if (!setting) return;
      const frame = await session.frame({ selected, overlays, groundKey: old?.groundKey ?? '' });
      setState(({ ground, isPlaying }) => ({
        frame,
        seed: frame.seed,
        ground: frame.ground ?? ground,
        isPlaying: isPlaying && (frame.stop === null || frame.tick === old?.tick),
      }));
    } catch (error) {
      setState({ isPlaying: false });
      notify((error as Error).message);
    } finally {
      clearTimeout(slow);
      setState({ isBusy: false });
    }
  }));
}

export function begin(setting: Setting): void {
  setState({ setting });
  if (setting.notes.length > 0) notify(setting.notes.join(' '));
}

export function endRun(): Promise<void> {
  return perform(() => (setState(IDLE), session.setBreakpoints([])));
}

export function look(change: Partial<Pick<Run, 'selected' | 'overlays'>>): void {
  setState(change);
  void perform();
}

export function step(): void {
  setState({ isPlaying: false });
  void perform(() => session.advance(1));
}

let sought: number | null = null;

/** While the worker is busy, only the latest tick that is asked for counts. */
export function seek(tick: number): void {
  setState({ isPlaying: false });
  const isWaiting = sought !== null;
  sought = tick;
  if (isWaiting) return;
  void perform(() => {
    const latest = sought ?? tick;
    sought = null;
    return session.seek(latest);
  });
}

export function restart(seed = getState().seed): void {
  void perform(async () => begin(await session.restart(seed)));
}

export function intervene(...call: Call): Promise<void> {
  return perform(() => session.intervene(call));
}

export function setBreakpoints(breakpoints: Breakpoint[]): void {
  void perform(async () => {
    await session.setBreakpoints(breakpoints);
    setState({ breakpoints });
  });
}

export function toggleBreakpoint(breakpoint: Breakpoint): void {
  const { breakpoints } = getState();
  const others = breakpoints.filter(({ text }) => text !== breakpoint.text);
  setBreakpoints(others.length < breakpoints.length ? others : [...breakpoints, breakpoint]);
}

/** A frame's delay counts for no more than this, so that a tab in the background does not race to catch up. */
const LONGEST_FRAME = 0.1;

async function play(): Promise<void> {
  for (let [owed, before] = [0, performance.now()]; ;) {
    await new Promise(requestAnimationFrame);
    const { isPlaying, setting, speed } = getState();
    const now = performance.now();
    owed = isPlaying && setting ? owed + Math.min(LONGEST_FRAME, (now - before) / 1000) * setting.hz * speed : 0;
    before = now;
    const ticks = Math.floor(owed);
    owed -= ticks;
    if (ticks > 0) await perform(() => getState().isPlaying && session.advance(ticks));
  }
}

async function compile(): Promise<void> {
  const { main, revision, origin } = useWorkspace.getState();
  if (main === null) return;
  const { setting: old, seed } = getState();
  const { problems, setting } = await session
    .open({ file: main, isBundled: origin === 'bundled' }, proxy(read), seed, old !== null)
    .catch((error) => ({ problems: problemsOf(error), setting: undefined }));
  if (useWorkspace.getState().main !== main) return;
  if (useWorkspace.getState().revision === revision) useWorkspace.setState({ problems });
  if (setting) begin(setting);
}

let gameTag: string | undefined;

/** Gives the worker the game's module, if it is new or has been edited. */
export async function lookAtGame(): Promise<void> {
  const game = await fetchGame().catch(() => null);
  if (!game || game.tag === gameTag) return;
  gameTag = game.tag;
  await perform(async () => {
    const problems = await session.useGame(game);
    if (useWorkspace.getState().main !== null) await compile();
    else notify(problems.map(formatProblem).join(' '));
  });
}

/** Keeps the run going, and in step with the files. */
export function startRunning(): void {
  let waiting = 0;
  useWorkspace.subscribe(({ revision, main }, old) => {
    if (revision === old.revision && main === old.main) return;
    clearTimeout(waiting);
    waiting = window.setTimeout(() => perform(compile), 150);
  });
  void play();
}
