import type { Character } from '../character.ts';

/** In `tried`, in place of the tick from which it may be tried again. */
const NEVER = -1;

/** An attempt that failed for no reason that it can name is not repeated for this long. */
const PAUSE_SECONDS = 5;

function keyOf(action: string, target?: string | null, tool?: string | null): string {
  return JSON.stringify([action, target ?? null, tool ?? null]);
}

/** Whether a character has failed at this action, on this target with this tool, and will not yet try again. */
export function isBarred(
  { seenState: state, view }: Character,
  action: string,
  target: string | null,
  tool: string | null,
): boolean {
  if (Object.keys(state.tried).length === 0) return false;
  const until = state.tried[keyOf(action, target, tool)];
  return until === NEVER || until > view.tick;
}

interface BarredAttempt {
  action: string;
  target: string | null;
  tool: string | null;
  /** The tick from which it may be tried again. Null is never. */
  until: number | null;
}

/** The attempts that it will not repeat now, oldest first. */
export function barredAttempts({ seenState, view }: Character): BarredAttempt[] {
  return Object.entries(seenState.tried).flatMap(([key, until]) => {
    const [action, target, tool] = JSON.parse(key) as [string, string | null, string | null];
    return until === NEVER || until > view.tick ? { action, target, tool, until: until === NEVER ? null : until } : [];
  });
}

/** Lets it try again each failed attempt whose target passes a test. */
export function forgetFailures(character: Character, isChanged: (target: string) => boolean): void {
  const { tried } = character.seenState;
  for (const key in tried) {
    if (!isChanged((JSON.parse(key) as (string | null)[])[1] ?? '')) continue;
    character.state.tried = Object.fromEntries(Object.entries(character.state.tried).filter(([one]) => one !== key));
  }
}

/** Remembers a failure: for ever if it hung on something hidden, and otherwise for a while. */
export function noteFailure(
  { state, view }: Character,
  [action, target, tool]: Parameters<typeof keyOf>,
  forEver: boolean,
): void {
  const lasting = Object.entries(state.tried).filter(([, until]) => until === NEVER || until > view.tick);
  const key = keyOf(action, target, tool);
  const until = forEver || state.tried[key] === NEVER ? NEVER : view.tick + PAUSE_SECONDS * view.hz;
  state.tried = { ...Object.fromEntries(lasting), [key]: until };
}
