import { sayScore } from 'gumption/decide';
import { type ReactNode, useMemo } from 'react';
import { type Frame, type Portrait, type Setting, showValue } from '../run/frame.ts';
import { intervene, look, useRun } from '../run/run.ts';
import { Entry, parseValue, Row } from '../ui/fields.tsx';
import { Beliefs } from './beliefs.tsx';
import { Why, WhyNot } from './why.tsx';

export function CharacterPicker({ frame }: { frame: Frame }): ReactNode {
  const selected = useRun((run) => run.selected);
  const bodies = frame.bodies.filter(({ id, isCharacter }) => id === selected || isCharacter);
  // A crowd's list is drawn again only when someone comes or goes.
  const options = useMemo(
    () =>
      bodies.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      )),
    [bodies.map(({ id }) => id).join()],
  );
  return (
    <select
      aria-label="Character"
      value={selected ?? ''}
      onChange={({ target }) => look({ selected: target.value || null })}
    >
      <option value="">Pick a character…</option>
      {options}
    </select>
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
  const isFixed = useRun(({ setting }) => setting?.sort === 'recording');
  const set = (name: string, value: unknown): void => void onChange({ [name]: value });
  const rows = Object.entries(values).map(([name, value]) => (
    <Row key={name} label={name}>
      {isFixed ? (
        showValue(value)
      ) : typeof value === 'boolean' ? (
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
          {title} {!isFixed && <small>Change one, and play on from here.</small>}
        </h3>
        <div className="columns">{rows}</div>
      </>
    )
  );
}

/** Full when the motive is met, and empty at its limit. */
function Motives({ motives }: Pick<Portrait, 'motives'>): ReactNode {
  return motives.map(({ name, attribute, level, stop, start, limit }) => {
    const shareOf = (value: number): number => (limit - value) / (limit - stop);
    return (
      <Row key={name} label={name}>
        <meter aria-label={name} value={shareOf(level)} low={shareOf(start)} optimum={1} />
        <small>
          {attribute} is {showValue(level)}; it acts by {showValue(start)}, to keep it {limit > stop ? 'under' : 'over'}{' '}
          {limit}
        </small>
      </Row>
    );
  });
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
  const { entity, scores, plan, motives, branches } = portrait;
  return (
    <div className="sheet">
      <div className="chips">
        <CharacterPicker frame={frame} />
        <span className="hint">{entity.kind}</span>
        {entity.state && <span className="badge">{entity.state}</span>}
      </div>
      <Why {...{ portrait, tick }} />
      {branches.length > 0 && <WhyNot key={entity.kind} portrait={portrait} />}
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
      <Motives motives={motives} />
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
      <Beliefs portrait={portrait} />
    </div>
  );
}
