import { type ReactNode, useEffect, useState } from 'react';
import type { Portrait } from '../run/readings.ts';
import { session } from '../run/run.ts';
import '../style/why.css';

/** The expression as it is written, which follows some reasons in brackets, is set apart. */
function Clauses({ clauses }: { clauses: string[] }): ReactNode {
  return (
    <ul>
      {clauses.map((clause, index) => {
        const [, words = clause, written] = /^(.*?) \[(.*)\]$/.exec(clause) ?? [];
        return (
          <li key={index}>
            {words} {written && <code>{written}</code>}
          </li>
        );
      })}
    </ul>
  );
}

export function Why({
  portrait: { action, reasons, passedOver },
  tick,
}: {
  portrait: Portrait;
  tick: number;
}): ReactNode {
  return (
    <section aria-label="Why" className="why">
      <h3>
        {action ?? (tick === 0 ? 'Not begun' : 'Doing nothing')}{' '}
        {tick > 0 && reasons.length > 0 && <small>because</small>}
      </h3>
      <Clauses clauses={reasons} />
      {passedOver.length > 0 && (
        <div className="passed" role="group" aria-label="Passed over">
          <Clauses clauses={passedOver} />
        </div>
      )}
    </section>
  );
}

export function WhyNot({ portrait }: { portrait: Portrait }): ReactNode {
  const [[chosen, choose], [answer, setAnswer]] = [useState(''), useState('')];
  const branch = portrait.branches.includes(chosen) ? chosen : '';
  useEffect(() => {
    if (branch)
      void session.whyNot(portrait.entity.id, branch).then(setAnswer, (error: Error) => setAnswer(error.message));
  }, [portrait, branch]);
  return (
    <>
      <select aria-label="Why not" value={branch} onChange={({ target }) => (setAnswer(''), choose(target.value))}>
        <option value="">Why not…</option>
        {portrait.branches.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {branch && <p className="answer">{answer}</p>}
    </>
  );
}
