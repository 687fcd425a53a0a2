import type { ReactNode } from 'react';
import type { Frame, Setting } from '../run/frame.ts';
import type { TimelineView } from '../run/readings.ts';
import { goTo, hasGame, look, perform, placeOfRun, seek, session, takeBranch, useRun } from '../run/run.ts';
import '../style/timeline.css';
import { Check } from '../ui/fields.tsx';
import { Breakpoints } from './breakpoints.tsx';
import { Events } from './events.tsx';
import { Lanes } from './lanes.tsx';

const ZOOMS = [100, 400, 2000, 10_000];

function changeView(change: Partial<TimelineView>): void {
  look({ timeline: { ...useRun.getState().timeline, ...change } });
}

/** The futures that were left, and whether what is shown was played by older files. */
function Branches({ timeline: { branches, outdated } }: Pick<Frame, 'timeline'>): ReactNode {
  const [latest] = branches;
  if (!latest && !outdated) return null;
  return (
    <div className={`branches chips ${outdated ? 'outdated' : ''}`} role="group" aria-label="Branches">
      <span>
        {outdated === 'level'
          ? 'This was played before you changed the level or its start.'
          : outdated
            ? 'This tick was played before your edit, by the old rules.'
            : `This is a branch. ${branches.length > 1 ? `${branches.length} other futures are` : 'The other future is'} kept.`}
      </span>
      {outdated === 'rules' && (
        <button onClick={() => perform(() => session.useLatestRules())}>Use the new rules from here</button>
      )}
      {latest && (
        <button title={latest.text} onClick={() => takeBranch(latest.id)}>
          Back to the other future
        </button>
      )}
      {branches.length > 1 && (
        <select aria-label="Other futures" value="" onChange={({ target }) => takeBranch(Number(target.value))}>
          <option value="">All…</option>
          {branches.map(({ id, text }) => (
            <option key={id} value={id}>
              {text}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}

/** The values that a link has put in place of the written ones. */
function Overrides(): ReactNode {
  // The game's module is worth a word only when it is left out.
  const set = useRun((run) => run.set).filter(
    (one) => !one.startsWith('--game=') || (one === '--game=false' && hasGame()),
  );
  return (
    set.length > 0 && (
      <div className="branches outdated chips" role="group" aria-label="Set values">
        <span>
          This run has <code>{set.join(', ')}</code> in place of what the files say.
        </span>
        <button onClick={() => goTo({ ...placeOfRun(), set: [] })}>Play it as written</button>
      </div>
    )
  );
}

export function Timeline({ frame, setting }: { frame: Frame; setting: Setting }): ReactNode {
  const { tick, firstTick, lastTick, timeline, outcome } = frame;
  const [view, selected] = [useRun((run) => run.timeline), useRun((run) => run.selected)];
  const time = frame.round === null ? `${(tick / setting.hz).toFixed(1)} s` : `rd ${frame.round}`;
  return (
    <>
      <Overrides />
      <Branches timeline={timeline} />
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
          <Lanes {...{ timeline, tick }} />
          <div className="scale">
            <select
              aria-label="Time shown"
              value={view.ticks ?? ''}
              onChange={({ target }) => changeView({ ticks: Number(target.value) || null })}
            >
              <option value="">Whole run</option>
              {ZOOMS.map((ticks) => (
                <option key={ticks} value={ticks}>
                  {ticks} ticks
                </option>
              ))}
            </select>
            <small>{timeline.from}</small>
            <small>{timeline.laneCount > 4 && `${timeline.laneCount} characters`}</small>
            <small>{timeline.to}</small>
          </div>
        </div>
        <div className="log">
          <div className="chips">
            <Breakpoints />
            {selected && (
              <Check
                label="only its events"
                checked={view.isOwnEvents}
                onToggle={() => changeView({ isOwnEvents: !view.isOwnEvents })}
              />
            )}
          </div>
          <Events frame={frame} />
        </div>
      </section>
    </>
  );
}
