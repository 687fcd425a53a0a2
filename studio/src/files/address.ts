import { goTo, placeOfRun, useRun } from '../run/run.ts';
import { notify } from '../ui/notices.tsx';
import { PANELS, useDesk } from '../views/desk.ts';
import { leftDrafts } from './drafts.ts';
import { findListing } from './listings.ts';
import { show } from './opening.ts';
import { noteRun, resumeRun, runBeforeReload } from './run-memory.ts';
import { useWorkspace } from './workspace.ts';

const KEYS = ['scenario', 'from', 'seed', 'tick', 'panel', 'who', 'set'];

/** Browsers limit how often the address may change, so after a few changes in one period the rest wait for the next. */
const PERIOD_MS = 1000;
const MOST_IN_PERIOD = 8;

let writes = 0;

function addressNow(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function writeAddress(): void {
  // While it plays, some are kept back for the tick that it stops on.
  if (useDesk.getState().isArriving || writes >= (useRun.getState().isPlaying ? 2 : MOST_IN_PERIOD)) return;
  const [address, { main, origin }, { panel }] = [addressNow(), useWorkspace.getState(), useDesk.getState()];
  if (address.has('live')) return;
  for (const key of KEYS) address.delete(key);
  const { seed, tick, selected, set } = placeOfRun();
  const place = { scenario: main, from: origin, seed, tick, panel, who: selected };
  if (main !== null) {
    for (const [key, value] of Object.entries(place)) if (value !== null) address.set(key, String(value));
    for (const value of set) address.append('set', value);
  }
  const hash = String(address).replaceAll('%2F', '/');
  if (hash === location.hash.slice(1)) return;
  history.replaceState(null, '', hash ? `#${hash}` : location.pathname + location.search);
  if (writes++ === 0) setTimeout(() => ((writes = 0), writeAddress()), PERIOD_MS);
}

/** Opens the scenario that the address names, at its seed, tick and panel. */
async function followAddress(event?: HashChangeEvent): Promise<void> {
  // By the time that the event comes, the old place may have been written over the new.
  const address = event ? new URLSearchParams(new URL(event.newURL).hash.slice(1)) : addressNow();
  const [name, from, panel] = ['scenario', 'from', 'panel'].map((key) => address.get(key));
  if (address.has('live') || (name === null && event)) return;
  const numberAt = (key: string): number | undefined =>
    /^-?\d+$/.test(address.get(key) ?? '') ? Number(address.get(key)) : undefined;
  useDesk.setState({ isArriving: true });
  try {
    const kept = event ? undefined : await runBeforeReload();
    if (name === null) return kept?.main === null ? await resumeRun(kept) : undefined;
    const [, draft] =
      (await leftDrafts()).find(([, { main, origin }]) => main === name && origin === (from ?? origin)) ?? [];
    const open = useWorkspace.getState();
    const isOpen = open.main === name && open.origin === (from ?? open.origin);
    const listing = isOpen ? undefined : draft ? { path: name, origin: draft.origin } : await findListing(name, from);
    if (!isOpen && !listing) throw new Error('there is no such scenario here.');
    if (listing && !(await show(listing))) return;
    if (panel !== null && Object.hasOwn(PANELS, panel)) useDesk.setState({ panel: panel as keyof typeof PANELS });
    await goTo({
      seed: numberAt('seed'),
      tick: kept?.main === name ? 0 : numberAt('tick'),
      selected: address.get('who'),
      set: address.getAll('set'),
    });
    if (kept?.main === name) await resumeRun(kept);
  } catch (error) {
    notify(`${name} cannot be opened: ${(error as Error).message}`);
  } finally {
    useDesk.setState({ isArriving: false });
  }
}

/** The address always names the place, so that a reload, a bookmark or a link comes back to it. */
export async function keepAddress(): Promise<void> {
  addEventListener('hashchange', followAddress);
  const arrival = followAddress();
  for (const store of [useWorkspace, useRun, useDesk]) store.subscribe(writeAddress);
  await arrival;
  useRun.subscribe(({ frame }, old) => frame !== old.frame && noteRun());
  await noteRun();
}
