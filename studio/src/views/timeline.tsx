import { type ReactNode, useEffect, useRef } from 'react';
import type { Frame, Setting } from '../run/frame.ts';
import { look, seek, toggleBreakpoint, useRun } from '../run/run.ts';
import { Entry, Remove } from '../ui/fields.tsx';

const SHADES = ['#cfe3f7', '#fbdcc6', '#d3ecd9', '#ecd9ee', '#fdf0c2', '#d5ecec', '#e0dcf8', '#e4e7ee'];

function Breakpoints(): ReactNode {
  const [breakpoints, self] = [useRun((run) => run.breakpoints), useRun((run) => run.selected)];
  return (
    <div className="chips">
      {breakpoints.map((one) => (
        <span key={one.text} className="badge">
          ⏸ {one.text}
          <Remove label={`breakpoint ${one.text}`} onClick={() => toggleBreakpoint(one)} />
        </span>
      ))}
      <Entry
        label="Break when"
        value=""
        placeholder="Break when an expression holds…"
        onCommit={(text) => toggleBreakpoint({ type: 'expression', text, self })}
      />
    </div>
  );
}

function Happenings({ frame: { happenings, tick: now } }: { frame: Frame }): ReactNode {
  const list = useRef<HTMLOListElement>(null);
  const latest = happenings.findLastIndex(({ tick }) => tick <= now);
  useEffect(
    () => void list.current?.children[latest]?.scrollIntoView({ block: 'nearest' }),
    [latest, happenings[latest]?.tick],
  );
  return (
    <ol ref={list} className="happenings" aria-label="Events">
      {happenings.length === 0 && <li className="hint">Events will be listed here. Pick one to go back to it.</li>}
      {happenings.map(({ serial, tick, by, text }) => (
        <li key={serial}>
          <button
            className={tick > now ? 'later' : ''}
            aria-current={tick === now}
            onClick={() => (seek(tick), look({ selected: by }))}
          >
            <time>{tick}</time>
            {text}
          </button>
        </li>
      ))}
    </ol>
  );
}

export function Timeline({ frame, setting }: { frame: Frame; setting: Setting }): ReactNode {
  const { tick, firstTick, lastTick, lanes, outcome } = frame;
  const time = frame.round === null ? `${(tick / setting.hz).toFixed(1)} s` : `rd ${frame.round}`;
  const share = (ticks: number): string => `${(100 * ticks) / Math.max(1, lastTick - firstTick)}%`;
  const shades = useRef(new Map<string, string>()).current;
  const shadeOf = (doing: string): string | undefined =>
    (shades.has(doing) ? shades : shades.set(doing, SHADES[shades.size % SHADES.length])).get(doing);
  return (
    <section className="timeline" aria-label="Timeline">
      <div className="tracks">
        <div className="lane">
          <output aria-label="Tick">
            <b>{tick}</b> {outcome === 'running' ? time : outcome}
          </output>
          <input
            type="range"
            aria-label="Go to tick"
            min={firstTick}
            max={lastTick}
            value={tick}
            onChange={({ target }) => seek(Number(target.value))}
          />
        </div>
        <div className="lanes">
          {lanes.map(({ id, name, spans }) => (
            <div key={id} className="lane">
              <button className="quiet" onClick={() => look({ selected: id })}>
                {name}
              </button>
              <div className="spans">
                {spans
                  .filter(({ doing }) => doing !== '')
                  .map(({ from, to, doing }) => (
                    <span
                      key={from}
                      title={`${doing}, from tick ${from}`}
                      style={{ left: share(from - firstTick), width: share(to - from), background: shadeOf(doing) }}
                      onClick={() => (seek(from), look({ selected: id }))}
                    >
                      {(to - from) / (lastTick - firstTick) > 0.03 && doing}
                    </span>
                  ))}
                <i style={{ left: share(tick - firstTick) }} />
              </div>
            </div>
          ))}
        </div>
      </div>
      <div className="log">
        <Breakpoints />
        <Happenings frame={frame} />
      </div>
    </section>
  );
}
