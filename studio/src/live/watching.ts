import type { Files, RunSummary, Sources, Status } from '#mirror';
import { proxy, type Remote } from 'comlink';
import { create } from 'zustand';
import { show } from '../files/opening.ts';
import { unsaved, useWorkspace } from '../files/workspace.ts';
import { begin, perform, session, takeOver, useRun } from '../run/run.ts';
import { notify } from '../ui/notices.tsx';
import type { News, Standing } from './news.ts';
import type { Viewer } from './viewer.ts';

const viewer = (session as unknown as { viewer: Remote<Viewer> }).viewer;

/** A game may start its next cast so many milliseconds before it ends the last. */
const HANDOVER_MS = 3000;

export interface Live {
  /** What a game gives to `attach`. Null while the server cannot be reached. */
  address: string | null;
  runs: RunSummary[];
  /** The run that is on the screen, as it was last heard of. */
  watched: RunSummary | null;
  status: Status | null;
  standing: Standing | null;
  /** The texts that the game is running by. */
  sources: Sources | null;
}

export const useLive = create<Live>(() => ({
  address: null,
  runs: [],
  watched: null,
  status: null,
  standing: null,
  sources: null,
}));
const { getState, setState } = useLive;

/** The run that has been asked for, until it is on the screen. */
let wanted: RunSummary | null = null;
/** Where the watched game's rules are open. */
let files: Files | null = null;
/** The latest news of the run that is opening, by type, which counts once it is on the screen. */
let early = new Map<string, News>();
/** The runs that have just come. One of them may take the place of the watched one, but no game that was there all along. */
let newcomers: { run: RunSummary; at: number }[] = [];
let [hasMoved, isEcho] = [false, false];

function writeAddress(title: string | null): void {
  const hash = title === null ? location.pathname + location.search : `#${new URLSearchParams({ live: title })}`;
  history.replaceState(null, '', hash);
}

export function watch(run: RunSummary): void {
  [wanted, early] = [run, new Map()];
  void viewer.watch(run.id);
}

export function goLive(): void {
  setPlaying(true);
  void perform(() => viewer.goLive()).then(() => (hasMoved = true));
}

/** Takes note of what the game is doing, and asks nothing of it. */
function setPlaying(isPlaying: boolean): void {
  isEcho = true;
  useRun.setState({ isPlaying });
  isEcho = false;
}

async function sendDrafts(): Promise<void> {
  const { texts } = useWorkspace.getState();
  if (files)
    await viewer.send({
      type: 'drafts',
      files: Object.fromEntries(unsaved().map((path) => [path, texts.get(path) ?? ''])),
    });
}

function sendBreakpoints(): void {
  void viewer.send({ type: 'breakpoints', breakpoints: useRun.getState().breakpoints });
}

async function refresh(ticks: number): Promise<void> {
  const { isPlaying, setting: shown } = useRun.getState();
  const isDue = isPlaying && shown ? ticks > 0 && (hasMoved || getState().standing?.isFollowing === false) : hasMoved;
  if (!files || wanted || !isDue) return;
  hasMoved = false;
  await perform(async () => {
    const { setting, isBehind } = await viewer.refresh(useRun.getState().isPlaying ? ticks : 0);
    hasMoved ||= isBehind;
    if (setting && files) begin(setting);
  });
}

function leave(): void {
  // The user has chosen to lose them.
  void viewer.send({ type: 'drafts', files: {} });
  if (!wanted) void viewer.watch(null);
  files = null;
  takeOver(null);
  setState({ watched: null, status: null, standing: null });
  writeAddress(null);
}

/** The same files stay open, with their unsaved edits and breakpoints, as when a game's page is reloaded. */
async function open(run: RunSummary, next: Files): Promise<void> {
  if (run.id !== getState().watched?.id && JSON.stringify(next) !== JSON.stringify(files)) {
    const absent = Object.entries(next.absent);
    const contents = { texts: new Map(absent), stored: new Map(absent.map(([path, raw]) => [path, { raw }])) };
    // Nothing is sent for the files that are being left.
    const earlier = files;
    files = null;
    takeOver({ compile: sendDrafts, frame: refresh, step: () => viewer.step() });
    if (!(await show({ path: next.main, origin: 'folder' }, absent.length > 0 ? contents : undefined))) {
      const { watched } = getState();
      files = earlier;
      if (watched) return watch(watched);
      wanted = null;
      takeOver(null);
      return void viewer.watch(null);
    }
  }
  if (wanted?.id !== run.id) return;
  [files, wanted, hasMoved] = [next, null, true];
  setState({ watched: getState().runs.find(({ id }) => id === run.id) ?? run, status: null, standing: null });
  setPlaying(run.state === 'attached');
  writeAddress(run.title);
  useWorkspace.setState({ problems: [] });
  for (const news of early.values()) hear(news.type === 'verdict' ? { ...news, notes: [] } : news);
  sendBreakpoints();
  await sendDrafts();
}

/** Opens a game that has just come, if nothing else is open or it takes the place of the one that was. */
function noteRuns(address: string, runs: RunSummary[]): void {
  const { runs: before, address: wasOnline, watched: old, standing } = getState();
  const [own, attached] = [runs.find(({ id }) => id === old?.id), runs.filter(({ state }) => state === 'attached')];
  const watched = old && (own ?? { ...old, state: 'gone' as const });
  const arrivals = attached.filter(({ id }) => !before.some((run) => run.id === id && run.state === 'attached'));
  const now = performance.now();
  newcomers = newcomers
    .filter(({ run, at }) => now - at < HANDOVER_MS && attached.some(({ id }) => id === run.id))
    .concat(arrivals.map((run) => ({ run, at: now })));
  setState({ address, runs, watched });
  if (wanted) return;
  if (watched) {
    const heir = newcomers.findLast(({ run }) => run.title === watched.title)?.run;
    // The server may be a new one, which knows nothing of what this page was watching.
    if (own && (!wasOnline || (own.state === 'attached' && old?.state !== 'attached'))) watch(own);
    else if (watched.state !== 'attached' && heir && standing?.isFollowing !== false) watch(heir);
    if (watched.state !== 'attached') setPlaying(false);
    return;
  }
  const [named, isIdle] = [
    new URLSearchParams(location.hash.slice(1)).get('live'),
    useWorkspace.getState().main === null && !useRun.getState().setting,
  ];
  const next =
    named === null
      ? wasOnline && arrivals.at(-1)
      : (attached.findLast(({ title }) => title === named) ?? runs.findLast(({ title }) => title === named));
  if (next && isIdle) watch(next);
  else if (next && arrivals.includes(next)) notify(`${next.title} is attached. Open it from the gallery.`);
}

function hear(news: News): void {
  if (news.type === 'runs') noteRuns(news.address, news.runs);
  else if (news.type === 'offline') {
    wanted = null;
    setState({ address: null, runs: [] });
    if (files) setPlaying(false);
  } else if (news.type === 'opened') void (wanted?.id === news.id && open(wanted, news.files));
  else if (news.type === 'failed') {
    notify(`${(wanted ?? getState().watched)?.title} cannot be shown. ${news.message}`);
    wanted = null;
    void viewer.watch(null);
    if (files) void show(null);
  } else if (news.type === 'moved') hasMoved = true;
  else if (news.type === 'refused') notify(news.message);
  else if (news.type === 'rules') setState({ sources: news.sources });
  else if (wanted) {
    early.set(news.type, news);
    if (news.type === 'status' && news.fault) notify(news.fault);
  } else if (news.type === 'verdict') {
    useWorkspace.setState({ problems: news.problems });
    if (news.notes.length > 0) notify(`The game has taken the edit. ${news.notes.join(' ')}`);
  } else if (news.type === 'status') {
    setState({ status: news });
    if (news.stop?.id) useRun.setState({ selected: news.stop.id });
    if (getState().standing?.isFollowing !== false)
      setPlaying(!news.isPaused && getState().watched?.state === 'attached');
    hasMoved = true;
  }
}

/** Listens for games, and keeps the one that is watched in step with the page. */
export function startWatching(): void {
  void viewer.connect(proxy(hear));
  useWorkspace.subscribe(({ main }, old) => {
    if (files && main !== files.main) leave();
    // An address that waited for a game must not outlast the opening of something else.
    else if (!files && !wanted && main !== old.main && location.hash.startsWith('#live=')) writeAddress(null);
  });
  useRun.subscribe(({ isPlaying, breakpoints, frame }, old) => {
    if (!files) return;
    if (isPlaying !== old.isPlaying && !isEcho) void viewer.play(isPlaying);
    if (JSON.stringify(breakpoints) !== JSON.stringify(old.breakpoints)) sendBreakpoints();
    if (frame !== old.frame)
      void viewer.standing().then((standing) => {
        if (files && JSON.stringify(standing) !== JSON.stringify(getState().standing)) setState({ standing });
      });
  });
}
