import { type ReactNode, useEffect, useRef } from 'react';
import type { Frame } from '../run/frame.ts';
import { look, seek } from '../run/run.ts';

/** What happened on either side of the tick that is shown. */
export function Events({ frame: { happenings, tick: now } }: { frame: Frame }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const latest = happenings.findLastIndex(({ tick }) => tick <= now);
  useEffect(
    () => void list.current?.children[latest]?.scrollIntoView({ block: 'nearest' }),
    [latest, happenings[latest]?.serial],
  );
  return (
    <ol ref={list} className="happenings" aria-label="Events">
      {happenings.length === 0 && <li className="hint">Events will be listed here. Pick one to go back to it.</li>}
      {happenings.map(({ serial, tick, by, text }) => (
        <li key={serial}>
          <button
            className={tick > now ? 'later' : ''}
            title={text}
            aria-current={tick === now}
            onClick={() => (seek(tick), by !== '' && look({ selected: by }))}
          >
            <time>{tick}</time>
            {text}
          </button>
        </li>
      ))}
    </ol>
  );
}
