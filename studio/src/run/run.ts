import { proxy, wrap } from 'comlink';
import type { Call, Overlay } from 'gumption';
import { formatProblem, type Shape } from 'gumption/core';
import { parse } from 'yaml';
import { create } from 'zustand';
import { fetchGame } from '../files/disk.ts';
import { problemsOf, read, useWorkspace } from '../files/workspace.ts';
import { notify } from '../ui/notices.tsx';
import { updatedFigures } from './figure-stream.ts';
import type { Frame, Setting } from './frame.ts';
import { type Breakpoint, isSameBreakpoint, type TimelineView } from './readings.ts';
import type { Session } from './session.ts';

export const session = wrap<Session>(new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }));

interface Run {
  setting: Setting | null;
  /** What the stage shows. */
  newest: Frame | null;
  /** What the panels show. It lags a little while a crowd plays, which leaves the page's time to the stage. */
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
  timeline: TimelineView;
  /** Values in place of the written ones, each as `PATH=VALUE`. */
  set: string[];
}

/** A moment of a scenario, as an address names it. */
/** In an address, it stands for whoever decided how the run ended. */
const PROTAGONIST = '*';

export type PlaceInRun = Pick<Run, 'seed' | 'selected' | 'set'> & { tick: number };

const IDLE = {
  setting: null,
  newest: null,
  frame: null,
  ground: [],
  isPlaying: false,
  seed: 1,
  selected: null,
  breakpoints: [],
  timeline: { firstLane: 0, ticks: null, isOwnEvents: false },
  set: [],
};

export const useRun = create<Run>(() => ({
  ...IDLE,
  isBusy: false,
  speed: 1,
  overlays: ['sight', 'paths', 'throws'],
}));
const { getState, setState } = useRun;

function isOver({ tick, lastTick }: Frame): boolean {
  return getState().setting?.sort === 'recording' && tick === lastTick;
}

/** What does these jobs while the run is a game's own. */
interface Driver {
  compile(): Promise<void>;
  /** On every frame, with the ticks that are due if it is playing. */
  frame(ticks: number): Promise<void>;
  step(): Promise<void>;
}

let driver: Driver | null = null;

export function takeOver(next: Driver | null): void {
  driver = next;
}

/** The timer after which edited files are compiled. */
let waiting = 0;
let queue = Promise.resolve();

/** In milliseconds: how long the panels may lag for each thing on the stage, and at most. */
const LAG = { each: 0.25, most: 250 };
let caughtUp = 0;

function catchUp(): void {
  caughtUp = performance.now();
  if (getState().frame !== getState().newest) setState(({ newest }) => ({ frame: newest }));
}

async function fetchFrame(): Promise<void> {
  const { selected, overlays, timeline, newest: old } = getState();
  const known = { groundKey: old?.groundKey ?? '', serial: old?.update.serial };
  const sent = await session.frame({ selected, overlays, timeline, ...known });
  const frame = { ...sent, bodies: updatedFigures(old?.bodies ?? [], sent.update) };
  const isStill = frame.tick === old?.tick;
  setState(({ ground, isPlaying }) => ({
    newest: frame,
    seed: frame.seed,
    ground: frame.ground ?? ground,
    isPlaying: isPlaying && (frame.stop === null || (isStill && !isOver(frame))),
  }));
  if (isStill || !getState().isPlaying) catchUp();
}

/** Gives the worker a job once it has done the earlier ones, and then shows the run. A failure pauses it and says why. */
export function perform(job: () => Promise<unknown> | unknown = () => undefined): Promise<void> {
  return (queue = queue.then(async () => {
    const slow = setTimeout(() => setState({ isBusy: true }), 300);
    try {
      await job();
      if (getState().setting) await fetchFrame();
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
  void session.listBreakpoints().then((breakpoints) => setState({ breakpoints }));
  if (setting.notes.length > 0) notify(setting.notes.join(' '));
}

export function endRun(): Promise<void> {
  return perform(() => (setState(IDLE), session.setBreakpoints([])));
}

export function look(change: Partial<Pick<Run, 'selected' | 'overlays' | 'timeline'>>): void {
  setState(change);
  void perform();
}

export function step(): void {
  setState({ isPlaying: false });
  void perform(() => driver?.step() ?? session.advance(1));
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

let keysDown: string[] = [];

/** Says which keys are down. A new one takes the player over, and plays. */
export function steer(keys: string[]): void {
  const { setting } = getState();
  if (String(keys) === String(keysDown) || !setting?.player) return;
  if (keys.some((key) => !keysDown.includes(key)) && setting.sort === 'simulation') setState({ isPlaying: true });
  keysDown = keys;
  void perform(() => session.steer(keys));
}

export function takeBranch(id: number): void {
  setState({ isPlaying: false });
  void perform(async () => begin(await session.takeBranch(id)));
}

export function placeOfRun(): PlaceInRun {
  const { seed, selected, set, frame } = getState();
  return { seed, selected, set, tick: frame?.tick ?? 0 };
}

/** Starts the open scenario again, and plays it to a tick. No file is changed by `set`. */
export async function goTo({ seed = 1, tick = 0, selected = null, set = [] }: Partial<PlaceInRun>): Promise<void> {
  const { main } = useWorkspace.getState();
  clearTimeout(waiting);
  await perform(async () => {
    setState({ seed, selected: selected === PROTAGONIST ? null : selected, set, isPlaying: false });
    await compile(false);
  });
  const isWanted = (): boolean =>
    useWorkspace.getState().main === main && getState().set === set && !getState().isPlaying;
  for (let isThere = false; !isThere && isWanted() && getState().setting;)
    await perform(async () => {
      // A failure ends it too.
      isThere = true;
      isThere = await session.runTowards(tick);
      if (isThere && selected === PROTAGONIST) setState({ selected: await session.protagonist() });
    });
}

function setBreakpoints(breakpoints: Breakpoint[]): void {
  void perform(async () => {
    await session.setBreakpoints(breakpoints);
    setState({ breakpoints });
  });
}

export function toggleBreakpoint(breakpoint: Breakpoint): void {
  const { breakpoints } = getState();
  const others = breakpoints.filter((one) => !isSameBreakpoint(one, breakpoint));
  setBreakpoints(others.length < breakpoints.length ? others : [...breakpoints, breakpoint]);
}

/** A frame's delay counts for no more than this, so that a tab in the background does not race to catch up. */
const LONGEST_FRAME = 0.1;

async function play(): Promise<void> {
  for (let [owed, before] = [0, performance.now()]; ;) {
    await new Promise(requestAnimationFrame);
    const { isPlaying, setting, speed, newest } = getState();
    const now = performance.now();
    // The panels are rendered in the gap after this frame, not as a part of it.
    if (isPlaying && now - caughtUp >= Math.min(LAG.most, LAG.each * (newest?.bodies.length ?? 0))) setTimeout(catchUp);
    owed = isPlaying && setting ? owed + Math.min(LONGEST_FRAME, (now - before) / 1000) * setting.hz * speed : 0;
    before = now;
    const ticks = Math.floor(owed);
    owed -= ticks;
    if (driver) await driver.frame(ticks);
    else if (ticks > 0) await perform(() => getState().isPlaying && session.advance(ticks));
  }
}

function valuesOf(set: string[]): Record<string, unknown> {
  return Object.fromEntries(set.map((one) => one.split(/=(.*)/s)).map(([path, value = '']) => [path, parse(value)]));
}

async function compile(isEdit = getState().setting !== null): Promise<void> {
  const { main, revision, origin } = useWorkspace.getState();
  if (main === null) return;
  if (driver) return driver.compile();
  const { seed, set } = getState();
  const { problems, setting } = await session
    .open({ file: main, isBundled: origin === 'bundled', set: valuesOf(set) }, proxy(read), seed, isEdit)
    .catch((error) => ({ problems: problemsOf(error), setting: undefined }));
  if (useWorkspace.getState().main !== main) return;
  if (useWorkspace.getState().revision === revision) useWorkspace.setState({ problems });
  if (setting) begin(setting);
}

let gameTag: string | undefined;

export function hasGame(): boolean {
  return gameTag !== undefined;
}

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
  useWorkspace.subscribe(({ revision, main }, old) => {
    if (revision === old.revision && main === old.main) return;
    clearTimeout(waiting);
    waiting = window.setTimeout(() => perform(compile), 150);
  });
  useRun.subscribe(({ isPlaying }, old) => old.isPlaying && !isPlaying && catchUp());
  void play();
}
