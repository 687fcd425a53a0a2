import { type MouseEvent, type ReactNode, useEffect, useRef } from 'react';
import type { Span, Timeline } from '../run/readings.ts';
import { look, seek, useRun } from '../run/run.ts';

const SHADES = ['#cfe3f7', '#fbdcc6', '#d3ecd9', '#ecd9ee', '#fdf0c2', '#d5ecec', '#e0dcf8', '#f8d7de', '#e4e7ee'];
const LANE_PIXELS = 21;
/** A span with less of the lane than this has no room for its name. */
const LEAST_NAMED = 0.03;

function saySpan({ from, to, doing, mixed }: Span): string {
  if (!mixed) return `${doing}, from tick ${from} to ${to}`;
  return `From tick ${from} to ${to}, by turns: ${mixed.map((one) => one || 'nothing').join(', ')}. Show less time to see each.`;
}

/** A lane for each character. Only those in view are fetched and drawn. */
export function Lanes({ timeline, tick }: { timeline: Timeline; tick: number }): ReactNode {
  const { from, to, lanes, firstLane, laneCount, marks } = timeline;
  const [selected, list] = [useRun((run) => run.selected), useRef<HTMLDivElement>(null)];
  const ticks = to - from + 1;
  const share = (count: number): string => `${(100 * count) / ticks}%`;
  const shades = useRef(new Map<string, string>()).current;
  const shadeOf = (doing: string): string | undefined =>
    (shades.has(doing) ? shades : shades.set(doing, SHADES[shades.size % SHADES.length])).get(doing);
  const onScroll = (): void => {
    const [view, first] = [
      useRun.getState().timeline,
      Math.max(0, Math.floor((list.current?.scrollTop ?? 0) / LANE_PIXELS) - 1),
    ];
    if (first !== view.firstLane) look({ timeline: { ...view, firstLane: first } });
  };
  const tickAt = ({ currentTarget, clientX }: MouseEvent): number => {
    const { left, width } = currentTarget.getBoundingClientRect();
    return from + Math.floor(((clientX - left) / width) * ticks);
  };
  // The selected character's lane comes first.
  useEffect(() => void list.current?.scrollTo(0, 0), [selected]);
  return (
    <div ref={list} className="lanes" role="group" aria-label={`${laneCount} characters`} onScroll={onScroll}>
      <div style={{ height: laneCount * LANE_PIXELS, paddingTop: firstLane * LANE_PIXELS }}>
        {lanes.map(({ id, name, spans }) => (
          <div key={id} className="lane" style={{ height: LANE_PIXELS }}>
            <button
              className="quiet"
              title={name}
              aria-current={id === selected}
              onClick={() => look({ selected: id })}
            >
              {name}
            </button>
            <div className="spans" onClick={(event) => (seek(tickAt(event)), look({ selected: id }))}>
              {spans.map((span) => (
                <span
                  key={span.from}
                  className={span.mixed && 'mixed'}
                  title={saySpan(span)}
                  style={{
                    left: share(span.from - from),
                    width: share(span.to - span.from + 1),
                    background: span.mixed ? undefined : shadeOf(span.doing),
                  }}
                  onClick={(event) => {
                    if (span.mixed) return;
                    event.stopPropagation();
                    seek(span.from);
                    look({ selected: id });
                  }}
                >
                  {(span.to - span.from + 1) / ticks > LEAST_NAMED && span.doing}
                </span>
              ))}
              {marks.map((mark, index) => (
                <b
                  key={index}
                  title={`At tick ${mark.tick} you ${mark.text}`}
                  style={{ left: share(mark.tick - from + 1) }}
                />
              ))}
              <i style={{ left: share(tick - from + 0.5) }} />
            </div>
          </div>
        ))}
      </div>
    </div>
  );
}
