import type { ReactNode } from 'react';
import type { Portrait } from '../run/readings.ts';

/** What a character has found out, and what it believes beside the truth. */
export function Beliefs({ portrait: { lessons, beliefs, beliefCount } }: { portrait: Portrait }): ReactNode {
  if (beliefs.length + lessons.length === 0) return null;
  return (
    <section aria-label="Beliefs" className="beliefs">
      <h3>
        Beliefs{' '}
        {beliefCount > beliefs.length && (
          <small>
            The latest {beliefs.length} of {beliefCount}.
          </small>
        )}
      </h3>
      {lessons.length > 0 && (
        <ul aria-label="Found out by trying">
          {lessons.map((lesson, index) => (
            <li key={index}>Found out: {lesson}</li>
          ))}
        </ul>
      )}
      <table>
        <thead>
          <tr>
            <th>About</th>
            <th />
            <th>It believes</th>
            <th>The truth</th>
          </tr>
        </thead>
        {beliefs.map(({ name, source, age, facts }, index) => (
          <tbody key={index}>
            {facts.map(({ what, believed, truth, verdict }, row) => (
              <tr key={what} className={{ true: '', false: 'wrong', unknown: 'unknown' }[verdict]}>
                {row === 0 && (
                  <th rowSpan={facts.length}>
                    {name}{' '}
                    <small>
                      {source}
                      {age > 0 && `, ${age.toFixed(1)} s ago`}
                    </small>
                  </th>
                )}
                <td>{what}</td>
                <td>{believed}</td>
                <td>{verdict === 'false' ? `≠ ${truth}` : truth}</td>
              </tr>
            ))}
          </tbody>
        ))}
      </table>
    </section>
  );
}
