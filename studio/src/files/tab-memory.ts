import { createStore, delMany, entries, get, set } from 'idb-keyval';

/** What a tab had is given up after this long, as nothing says when a tab has closed for good. */
const KEPT_MS = 24 * 60 * 60 * 1000;

interface Memory {
  time: number;
  value: unknown;
}

const store = createStore('gumption-studio-tabs', 'memories');

/** The same after a reload, and another in each new tab. */
function keyOf(name: string): string {
  sessionStorage.tab ??= crypto.getRandomValues(new Uint32Array(4)).join('-');
  return `${sessionStorage.tab} ${name}`;
}

/** Keeps plain data of any size through a reload of this tab. A browser that keeps nothing is no fault. */
export async function remember(name: string, value: unknown): Promise<void> {
  try {
    await set(keyOf(name), { time: Date.now(), value } satisfies Memory, store);
  } catch {
    // The reload then starts afresh.
  }
}

export async function recall<Value>(name: string): Promise<Value | undefined> {
  try {
    const old = (await entries<string, Memory>(store)).filter(([, { time }]) => Date.now() - time > KEPT_MS);
    await delMany(
      old.map(([key]) => key),
      store,
    );
    return (await get<Memory>(keyOf(name), store))?.value as Value | undefined;
  } catch {
    return undefined;
  }
}
