import type { ReactNode } from 'react';
import type { Body } from '../../run/frame.ts';
import { look, useRun } from '../../run/run.ts';
import { Badge } from './legend.tsx';
import { useStage } from './view.ts';

/** A name that picks its thing, and points it out on the stage. */
function Who({ id, bodies }: { id?: string; bodies: readonly Body[] }): ReactNode {
  const body = bodies.find((one) => one.id === String(id));
  if (!body) return id;
  return (
    <button
      className="who"
      onClick={() => look({ selected: body.id })}
      onPointerEnter={() => useStage.setState({ hovered: body.id })}
      onPointerLeave={() => useStage.setState({ hovered: null })}
    >
      <Badge {...body} />
      {body.name}
    </button>
  );
}

/** Whose turn it is, who comes next in this round, and their action points. */
export function TurnOrder(): ReactNode {
  const { turns, round, bodies = [] } = useRun((run) => run.frame) ?? {};
  return (
    <ol className="turns" aria-label="Turn order">
      <li>
        <b>Round {Math.max(1, round ?? 1)}</b>
      </li>
      {turns?.map(({ id, points, isNow }) => (
        <li key={id} aria-current={isNow}>
          <Who {...{ id, bodies }} />
          {isNow && <small>{points === 1 ? '1 point' : `${Math.round(points * 10) / 10} points`}</small>}
        </li>
      ))}
    </ol>
  );
}

function amounts(verb: string, items?: Record<string, number>): string[] {
  return Object.entries(items ?? {}).map(([item, count]) => `${verb} ${count} ${item}`);
}

export function WorkLists(): ReactNode {
  const frame = useRun((run) => run.frame);
  if (!frame || frame.work.jobCount + frame.work.claimCount === 0) return null;
  const { work, bodies } = frame;
  const heading = (title: string, shown: number, count: number): ReactNode => (
    <caption>{shown < count ? `The first ${shown} of ${count} ${title.toLowerCase()}` : title}</caption>
  );
  return (
    <div className="work" role="region" aria-label="Jobs and claims">
      {work.jobCount > 0 && (
        <table>
          {heading('Jobs', work.jobs.length, work.jobCount)}
          <tbody>
            {work.jobs.map(({ id, name, target, status, by, why }) => (
              <tr key={id} className={status}>
                <td>
                  {name} <Who id={target} bodies={bodies} />
                </td>
                <td>{by === undefined ? `${status}${why ? `: ${why}` : ''}` : <Who id={by} bodies={bodies} />}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {work.claimCount > 0 && (
        <table>
          {heading('Claims', work.claims.length, work.claimCount)}
          <tbody>
            {work.claims.map(({ thing, by, waits, all, take, put }, index) => (
              <tr key={index}>
                <td>
                  <Who id={thing} bodies={bodies} />
                </td>
                <td>
                  <Who id={by} bodies={bodies} />{' '}
                  {waits ? 'queues' : all ? 'has all' : [...amounts('takes', take), ...amounts('puts', put)].join(', ')}
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </div>
  );
}

/** A count of the jobs and the claims, which opens their lists. */
export function WorkCount({ isOpen, onToggle }: { isOpen: boolean; onToggle(): void }): ReactNode {
  const summary = useRun(({ frame }) =>
    Object.entries({ job: frame?.work.jobCount, claim: frame?.work.claimCount })
      .flatMap(([what, count]) => (count ? `${count} ${what}${count === 1 ? '' : 's'}` : []))
      .join(', '),
  );
  return (
    summary !== '' && (
      <button className="work-count" aria-expanded={isOpen} onClick={onToggle}>
        {summary} {isOpen ? '▴' : '▾'}
      </button>
    )
  );
}
