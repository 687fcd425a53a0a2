import type { RunSummary } from '#mirror';
import type { ReactNode } from 'react';
import '../style/live.css';
import { useLive, watch } from './watching.ts';

const STATES = { attached: 'running', gone: 'gone', reloaded: 'before it loaded a save' };

/** Two tabs of one game have the same title. */
export function nameOf(run: RunSummary, runs: readonly RunSummary[]): string {
  const twins = runs.filter(({ title, state }) => title === run.title && state === run.state);
  const number = twins.findIndex(({ id }) => id === run.id) + 1;
  return `${run.title}${twins.length > 1 ? ` ${number}` : ''}${run.state === 'attached' ? '' : ` (${STATES[run.state]})`}`;
}

/** The gallery's list of attached games, and the line that attaches one. */
export function Games(): ReactNode {
  const [address, runs] = [useLive((live) => live.address), useLive((live) => live.runs)];
  if (address === null) return null;
  return (
    <section className="games" aria-label="Your games">
      {runs.length > 0 && (
        <>
          <h2>Your games</h2>
          <p className="chips">
            {runs.toReversed().map((run) => (
              <button key={run.id} className={run.state} onClick={() => watch(run)}>
                {nameOf(run, runs)}
              </button>
            ))}
          </p>
        </>
      )}
      <details>
        <summary>Watch {runs.length > 0 ? 'another' : 'your own'} game as it runs</summary>
        <pre>{`import { attach } from 'gumption/attach';\nattach(cast, '${address}');`}</pre>
      </details>
    </section>
  );
}
