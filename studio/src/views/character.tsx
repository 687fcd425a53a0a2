import { sayScore } from 'gumption/decide';
import { type ReactNode, useEffect, useState } from 'react';
import { type Frame, type Portrait, type Setting, showValue } from '../run/frame.ts';
import { intervene, look, session, useRun } from '../run/run.ts';
import { Entry, parseValue, Row } from '../ui/fields.tsx';

export function CharacterPicker({ frame }: { frame: Frame }): ReactNode {
  const selected = useRun((run) => run.selected);
  const bodies = frame.bodies.filter(({ id, isCharacter }, index) => id === selected || (isCharacter && index < 300));
  return (
    <select
      aria-label="Character"
      value={selected ?? ''}
      onChange={({ target }) => look({ selected: target.value || null })}
    >
      <option value="">Pick a character…</option>
      {bodies.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
    </select>
  );
}

function WhyNot({ portrait, tick }: { portrait: Portrait; tick: number }): ReactNode {
  const [[branch, setBranch], [answer, setAnswer]] = [useState(''), useState('')];
  const { id } = portrait.entity;
  useEffect(
    () =>
      void (
        branch &&
        session
          .whyNot(id, branch)
          .then(setAnswer, (error: Error) => setAnswer(tick === 0 ? 'Take a step first.' : error.message))
      ),
    [id, branch, tick],
  );
  return (
    <>
      <select aria-label="Why not" value={branch} onChange={({ target }) => setBranch(target.value)}>
        <option value="">Why not…</option>
        {portrait.branches.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {branch && <p className="answer">{answer}</p>}
    </>
  );
}

interface ValuesProps {
  title: string;
  values: Record<string, unknown>;
  choices?: Setting['choices'];
  /** Is given the one that was changed. */
  onChange(changed: Record<string, unknown>): unknown;
}

function Values({ title, values, choices, onChange }: ValuesProps): ReactNode {
  const set = (name: string, value: unknown): void => void onChange({ [name]: value });
  const rows = Object.entries(values).map(([name, value]) => (
    <Row key={name} label={name}>
      {typeof value === 'boolean' ? (
        <input type="checkbox" aria-label={name} checked={value} onChange={() => set(name, !value)} />
      ) : Array.isArray(value) ? (
        showValue(value)
      ) : (
        <Entry
          label={name}
          value={showValue(value)}
          suggestions={choices?.[name]}
          onCommit={(text) => set(name, parseValue(text) ?? null)}
        />
      )}
    </Row>
  ));
  return (
    rows.length > 0 && (
      <>
        <h3>
          {title} <small>Change one, and play on from here.</small>
        </h3>
        <div className="columns">{rows}</div>
      </>
    )
  );
}

function Beliefs({ beliefs }: Pick<Portrait, 'beliefs'>): ReactNode {
  return (
    <table aria-label="Beliefs">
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
          {facts.map(({ what, believed, truth }, row) => (
            <tr key={what} className={believed === truth ? '' : 'wrong'}>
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
              <td>{believed === truth ? truth : `≠ ${truth}`}</td>
            </tr>
          ))}
        </tbody>
      ))}
    </table>
  );
}

export function Character({ frame, setting }: { frame: Frame; setting: Setting }): ReactNode {
  const { portrait, tick } = frame;
  const selected = useRun((run) => run.selected);
  const world = (
    <Values title="The world" values={frame.world} onChange={(changed) => intervene('setWorld', changed)} />
  );
  if (!portrait)
    return (
      <div className="sheet">
        <CharacterPicker frame={frame} />
        <p className="hint">
          {selected
            ? `${selected} does not exist at this tick.`
            : 'Click a character to see what it is doing and why, what it plans, and what it believes.'}
        </p>
        {world}
      </div>
    );
  const { entity, action, reasons, scores, plan, motives, beliefs, branches } = portrait;
  return (
    <div className="sheet">
      <div className="chips">
        <CharacterPicker frame={frame} />
        <span className="hint">{entity.kind}</span>
        {entity.state && <span className="badge">{entity.state}</span>}
      </div>
      <section aria-label="Why" className="why">
        <h3>{action ?? 'Doing nothing'}</h3>
        <ul>
          {reasons.map((reason, index) => (
            <li key={index}>{reason}</li>
          ))}
        </ul>
      </section>
      {branches.length > 0 && <WhyNot key={entity.kind} {...{ portrait, tick }} />}
      {scores.length > 0 && <h3>Scores</h3>}
      {scores.map((score, index) => (
        <Row key={index} label={[score.option, score.target].join(' ')}>
          <meter value={score.score} max={Math.max(1, scores[0].score)} />
          <small>{sayScore(score, true).replace(/^.* scored /, '')}</small>
        </Row>
      ))}
      {plan.length > 0 && (
        <>
          <h3>Plan</h3>
          <ol aria-label="Plan">
            {plan.map((step, index) => (
              <li key={index}>{step}</li>
            ))}
          </ol>
        </>
      )}
      {motives.length > 0 && <h3>Motives</h3>}
      {motives.map(({ name, attribute, level, stop, start, limit }) => (
        <Row key={name} label={name}>
          <meter value={(level - stop) / (limit - stop)} />
          <small>
            {attribute} {showValue(level)}; acts by {showValue(start)}, limit {limit}
          </small>
        </Row>
      ))}
      <Values
        title="Attributes"
        values={entity.attributes}
        choices={setting.choices}
        onChange={(attributes) => intervene('observe', entity.id, { attributes })}
      />
      <Values
        title="Blackboard"
        values={portrait.blackboard}
        onChange={(entries) => intervene('setBlackboard', entity.id, entries)}
      />
      {world}
      {beliefs.length > 0 && (
        <>
          <h3>Beliefs</h3>
          <Beliefs beliefs={beliefs} />
        </>
      )}
    </div>
  );
}
