import type { WordSummary } from 'gumption';
import type { Curve } from 'gumption/decide';
import type { ReactNode } from 'react';
import { change, setValue, useNames, useValue } from '../../files/workspace.ts';
import { type Path, swapItems } from '../../files/yaml-edit.ts';
import { useRun } from '../../run/run.ts';
import { Choice, Entry, Field, parseValue, printValue, Remove, Row } from '../../ui/fields.tsx';
import { CurveEditor } from './curve.tsx';
import { blankNode, blankTest, type Fields, fieldsOf, LISTS, MODIFIERS, type Part } from './outline.ts';

const NO_WORDS: WordSummary[] = [];

function useWords(): readonly WordSummary[] {
  return useRun(({ setting }) => setting?.words ?? NO_WORDS);
}

function Palette({ label, onPick }: { label: string; onPick(node: unknown): void }): ReactNode {
  const [words, actions] = [useWords(), useNames('actions')];
  const own = useRun(({ setting }) => setting?.ownWords);
  const [ownActions, ownConditions] = [Object.keys(own?.actions ?? {}), Object.keys(own?.conditions ?? {})];
  const pick = (name: string): void =>
    onPick(
      ownConditions.includes(name) && !ownActions.includes(name)
        ? blankTest(name, own?.conditions?.[name]?.params)
        : blankNode(name, words),
    );
  const groups = {
    "The game's actions": ownActions,
    "The game's conditions": ownConditions,
    'Actions of the rules': actions,
    Words: words
      .map(({ name }) => name)
      .filter((name) => !actions.includes(name) && !ownActions.includes(name))
      .sort(),
    Structure: [...Object.keys(LISTS).filter((name) => name !== 'sel'), 'when', 'if', 'con', 'machine', 'utility'],
  };
  return (
    <select aria-label={label} value="" onChange={({ target }) => pick(target.value)}>
      <option value="">{label}…</option>
      {Object.entries(groups)
        .filter(([, names]) => names.length > 0)
        .map(([group, names]) => (
          <optgroup key={group} label={group}>
            {names.map((name) => (
              <option key={name} title={words.find((one) => one.name === name)?.summary ?? LISTS[name]}>
                {name}
              </option>
            ))}
          </optgroup>
        ))}
    </select>
  );
}

function Arguments({ word: { name, parameters, summary }, path }: { word: WordSummary; path: Path }): ReactNode {
  const node = fieldsOf(useValue(path));
  const written = node[name];
  const given: Fields = typeof written === 'object' ? { ...written } : { [parameters[0]?.name]: written };
  const set = (key: string, value: unknown): void => {
    const entries = Object.entries({ ...given, [key]: value }).filter(([, one]) => one !== undefined);
    const isShort = entries.length === 1 && entries[0][0] === parameters[0].name;
    setValue(
      path,
      entries.length === 0 && Object.keys(node).length === 1
        ? name
        : { ...node, [name]: isShort ? entries[0][1] : Object.fromEntries(entries) },
    );
  };
  return (
    <>
      <p className="hint">{summary}</p>
      <div className="columns">
        {parameters.map(({ name: key, required, type, values }) => (
          <Row key={key} label={key}>
            <Entry
              label={key}
              value={printValue(given[key])}
              placeholder={[required && 'needed', type !== 'any' && type].filter(Boolean).join(': ')}
              suggestions={values}
              onCommit={(text) => set(key, parseValue(text))}
            />
          </Row>
        ))}
      </div>
    </>
  );
}

export function OptionForm({ path }: { path: Path }): ReactNode {
  const [written, body] = [useValue([...path, 'score']), useValue([...path, 'do'])];
  const scores = [written ?? []]
    .flatMap((one) => one as unknown[])
    .map((one) => (typeof one === 'object' ? (one as Fields) : { of: one }));
  const put = (index: number, score?: Fields): void =>
    Array.isArray(written)
      ? setValue([...path, 'score', index], score, 'curve')
      : setValue([...path, 'score'], scores.toSpliced(index, 1, ...(score ? [score] : [])), 'curve');
  return (
    <>
      <div className="columns">
        <Field label="weight" path={[...path, 'weight']} placeholder="1" />
        <Choice label="for each" path={[...path, 'targets']} options={useNames('kinds')} blank="no targets" />
      </div>
      {scores.map((score, index) => (
        <div key={index} role="group" aria-label={`Consideration ${index + 1}`}>
          <div className="pair">
            <Entry
              label="Input"
              value={printValue(score.of)}
              onCommit={(text) => put(index, { ...score, of: parseValue(text) })}
            />
            <span>over</span>
            <Entry
              label="Range"
              value={printValue(score.range)}
              placeholder="[0, 1]"
              onCommit={(text) => put(index, { ...score, range: parseValue(text) })}
            />
            <Remove label={`consideration ${index + 1}`} onClick={() => put(index)} />
          </div>
          <CurveEditor curve={score.curve as Curve} onChange={(curve) => put(index, { ...score, curve })} />
        </div>
      ))}
      <Entry
        label="Add consideration"
        value=""
        placeholder="+ a consideration, such as hunger / 100"
        onCommit={(text) => put(scores.length, { of: parseValue(text) })}
      />
      <div className="chips">
        {body === undefined && <Palette label="Do" onPick={(node) => setValue([...path, 'do'], node)} />}
        <button onClick={() => setValue(path, undefined)}>Remove</button>
      </div>
    </>
  );
}

export function NodeForm({ part: { path, form } }: { part: Part }): ReactNode {
  const [node, siblings] = [useValue(path), useValue(path.slice(0, -1))];
  const [word, index] = [useWords().find(({ name }) => name === form), path[path.length - 1]];
  const { onEnter, onExit, final, ...own } = fieldsOf(node);
  const children = own[form];
  const replace = (next: unknown): void =>
    setValue(
      path,
      (onEnter ?? onExit ?? final) === undefined
        ? next
        : { onEnter, onExit, final, ...(typeof next === 'string' ? { do: next } : (next as Fields)) },
    );
  const bare = typeof node === 'string' ? node : own;
  const swap = (from: number, to: number): void => change([[path, swapItems(path.slice(0, -1), from, to)]]);
  return (
    <>
      {Object.hasOwn(LISTS, form) && <p className="hint">{LISTS[form]}</p>}
      {word && <Arguments {...{ word, path }} />}
      {form === 'do' && (
        <>
          <Field label="when" path={[...path, 'when']} />
          <div className="columns">
            {MODIFIERS.slice(1).map((key) => (
              <Field key={key} label={key} path={[...path, key]} />
            ))}
          </div>
        </>
      )}
      {['if', 'con', 'ask', 'subtree'].includes(form) && <Field label={form} path={[...path, form]} />}
      {form === 'utility' && (
        <>
          <Field label="inertia" path={[...path, form, 'inertia']} />
          <Entry
            label="Add option"
            value=""
            placeholder="+ a name for an option"
            onCommit={(name) => setValue([...path, form, 'options', name.trim()], { do: 'idle' })}
          />
        </>
      )}
      <div className="chips">
        {Array.isArray(children) && (
          <Palette label="Add" onPick={(next) => setValue([...path, form, children.length], next)} />
        )}
        <Palette label="Replace with" onPick={replace} />
        {form !== 'do' && <button onClick={() => replace({ when: true, do: bare })}>Add a condition</button>}
        {!Array.isArray(children) && <button onClick={() => replace({ priority: [bare] })}>Put in a list</button>}
        {typeof index === 'number' && Array.isArray(siblings) && (
          <>
            <button disabled={index === 0} onClick={() => swap(index, index - 1)}>
              Earlier
            </button>
            <button disabled={index === siblings.length - 1} onClick={() => swap(index, index + 1)}>
              Later
            </button>
            <button onClick={() => setValue(path, undefined)}>Remove</button>
          </>
        )}
      </div>
    </>
  );
}
