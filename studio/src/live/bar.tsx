import { type ReactNode, useEffect, useState } from 'react';
import { plain } from '#plain-text';
import { useWorkspace } from '../files/workspace.ts';
import { useRun } from '../run/run.ts';
import '../style/live.css';
import { nameOf } from './games.tsx';
import { goLive, type Live, useLive, watch } from './watching.ts';

/** An edit is on its way for so long before it is worth saying that the game lacks it. */
const PATIENCE_MS = 2000;
/** Further behind the game than this many seconds is not live. */
const LAG_SECONDS = 1;

/** `behind` is how many seconds the screen is before the game's latest tick. */
function situationOf(
  { address, watched, status, standing }: Live,
  behind: number,
  isAtStop: boolean,
): [badge: string, text: string] {
  const isPast = standing?.isFollowing === false;
  if (address === null) return ['Offline', 'The studio’s server cannot be reached. This is the last that was seen.'];
  if (watched?.state === 'gone')
    return ['Gone', 'The game has ended or lost its connection. This is the last that was seen.'];
  if (watched?.state === 'reloaded')
    return ['Over', 'The game has since loaded an earlier save. This is what led up to that.'];
  if (status?.fault) return ['Stuck', status.fault];
  if (status?.stop && isAtStop) {
    const { text, id } = status.stop;
    const since = isPast ? ' The game has played on through its turn.' : '';
    return ['Paused', `Stopped at: ${text}${id ? ` (${id})` : ''}.${since}`];
  }
  const cast = status?.isPaused ? 'is paused' : 'plays on';
  if (isPast) return ['Past', `${behind.toFixed(1)} s before the game’s latest tick. Its cast ${cast}.`];
  if (behind > LAG_SECONDS) return ['Behind', `Catching up with the game: ${behind.toFixed(0)} s to go.`];
  return status?.isPaused ? ['Paused', 'The game’s cast is paused.'] : ['Live', 'Edits go straight to the game.'];
}

function Situation(): ReactNode {
  const live = useLive();
  const { watched, status, standing } = live;
  const behind = useRun(({ frame, setting }) => (frame && setting ? (frame.lastTick - frame.tick) / setting.hz : 0));
  const isAtStop = useRun(({ frame }) => frame?.tick === status?.stop?.tick);
  const isPast = standing?.isFollowing === false;
  const [badge, text] = situationOf(live, behind, isAtStop);
  return (
    <>
      <b className={badge.toLowerCase()}>{badge}</b>
      <span role="status">{text}</span>
      {isPast && watched?.state === 'attached' && <button onClick={goLive}>Go live</button>}
    </>
  );
}

/** Whether the game has gone on for a while by other texts than those that are open, with no fault to explain it. */
function useIsApart(): boolean {
  const sources = useLive((live) => live.sources);
  const differs = useWorkspace(
    ({ texts, problems }) =>
      problems.length === 0 &&
      Object.entries(sources?.files ?? {}).some(([path, text]) => plain(text) !== (texts.get(path) ?? plain(text))),
  );
  const [hasLasted, setHasLasted] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setHasLasted(differs), differs ? PATIENCE_MS : 0);
    return () => clearTimeout(timer);
  }, [differs, sources]);
  return differs && hasLasted;
}

/** Says how the screen stands to the running game, and what on it is not known. */
export function LiveBar(): ReactNode {
  const { watched, runs, standing } = useLive();
  const isApart = useIsApart();
  if (!watched) return null;
  const others = runs.filter(({ id }) => id !== watched.id);
  const { unasked = [], partedAt = null, isOutdated } = standing ?? {};
  const cautions = [
    isApart && 'The game is not running by the files as they are shown here.',
    isOutdated && 'This tick was played before an edit, by the old rules.',
    unasked.length > 0 &&
      `The game did not ask ${unasked.join(', ')} on this tick, so what depends on that is not known.`,
    partedAt !== null &&
      `Ticks are missing from ${partedAt}: the game changed its cast in a way that cannot be replayed.`,
  ].filter(Boolean);
  return (
    <section className="live-bar" aria-label="The game">
      <div>
        <Situation />
        {others.length > 0 && (
          <select
            aria-label="Game"
            value={watched.id}
            onChange={({ target }) => others.filter(({ id }) => id === target.value).forEach(watch)}
          >
            {(others.length < runs.length ? runs : [watched, ...runs]).map((run) => (
              <option key={run.id} value={run.id}>
                {nameOf(run, runs)}
              </option>
            ))}
          </select>
        )}
      </div>
      {cautions.length > 0 && <p role="note">{cautions.join(' ')}</p>}
    </section>
  );
}
