import type { WordSummary } from 'gumption';
import type { ReactNode } from 'react';
import { type Edit, type Path, valueAt } from '../../files/edits.ts';
import { edit, useNames } from '../../files/workspace.ts';
import { Entry } from '../../ui/fields.tsx';
import { Menu } from '../../ui/menu.tsx';
import { isMap, keysOf } from '../../ui/values.ts';
import { addEntry, setField } from '../form/commands.ts';
import { Field, Parts } from '../form/field.tsx';
import { Line } from '../form/frames.tsx';
import { hintAt } from '../form/hints.ts';
import { Faults } from '../form/leaf.tsx';
import { EXPRESSION, schemaAt, shapeOf } from '../form/shape.ts';
import { awaitField, SCHEMA, useData, useFaults } from '../form/state.ts';
import { Box } from './box.tsx';
import { argumentsOf, changeList, setArgument, setBeside } from './commands.ts';
import { renameOption } from './option-commands.ts';
import { fieldsOf, LISTS, MODIFIERS, modifiersOf, type Part } from './outline.ts';
import { Palette, useWords } from './palette.tsx';

const EXPRESSIONS = { type: 'object', additionalProperties: EXPRESSION };
const CLAIM = schemaAt(SCHEMA.$defs.brain, ['claim']);
const OPTION = schemaAt(SCHEMA.$defs.brain, ['utility', 'options', '']);

function Arguments({ word: { name, parameters }, path }: { word: WordSummary; path: Path }): ReactNode {
  const [data, kinds, actions] = [useData(), useNames('kinds'), useNames('actions')];
  const [node, first] = [valueAt(data, path), parameters[0]?.name];
  const given = argumentsOf(node, name, first);
  const isShort = !isMap(fieldsOf(node)[name]);
  const strays = keysOf(given).filter((key) => !parameters.some((one) => one.name === key));
  const all: WordSummary['parameters'] = [...parameters, ...strays.map((key) => ({ name: key, required: false }))];
  return all.map(({ name: key, required, type, values }) => (
    <Box
      key={key}
      label={key}
      path={isShort && key === first ? [...path, name] : [...path, name, key]}
      value={given[key]}
      placeholder={[required && 'needed', type !== 'any' && type].filter(Boolean).join(': ')}
      names={values ?? (type === 'kind' ? kinds : type === 'action' ? actions : undefined)}
      onSet={(value) => edit(setArgument(data, path, name, first, key, value))}
    />
  ));
}

/** `run` makes edits, and keeps what is picked in step with them. */
export function OptionForm({ path, run }: { path: Path; run(edits: Edit[]): void }): ReactNode {
  const [data, name] = [useData(), String(path.at(-1))];
  const rename = (typed: string): void => run(renameOption(data, path, typed));
  return (
    <div className="fields">
      <Line title="Name">
        <Entry label="Option's name" value={name} onCommit={rename} />
      </Line>
      <Parts
        key={name}
        isTop
        path={path}
        floor={path.length}
        shape={shapeOf(OPTION)}
        hint={{}}
        name="option"
        omit={['do']}
      />
      {valueAt(data, [...path, 'do']) === undefined && (
        <div className="wide">
          <Palette label="Do" onPick={(node) => edit(setField(data, [...path, 'do'], node))} />
        </div>
      )}
    </div>
  );
}

function Modifiers({ path }: { path: Path }): ReactNode {
  const data = useData();
  const node = fieldsOf(valueAt(data, path));
  const keys = [...new Set(['when', ...modifiersOf(node)])];
  const add = (key: string): void => (
    awaitField([...path, key]),
    void edit(setBeside(data, path, key, MODIFIERS[key].blank))
  );
  return (
    <>
      {keys.map((key) =>
        key === 'claim' ? (
          <Field key={key} path={[...path, key]} schema={CLAIM} hint={{ label: key }} />
        ) : (
          <Box
            key={key}
            label={key}
            path={[...path, key]}
            value={node[key]}
            help={MODIFIERS[key]?.help}
            isWide={typeof MODIFIERS[key]?.blank === 'boolean'}
            onSet={(value) => edit(setBeside(data, path, key, value))}
          />
        ),
      )}
      <div>
        <Menu label="Add a limit" onPick={add}>
          {Object.entries(MODIFIERS).map(
            ([key, { help }]) =>
              !keys.includes(key) && (
                <option key={key} title={help}>
                  {key}
                </option>
              ),
          )}
        </Menu>
      </div>
    </>
  );
}

/** The fields of one node of a tree. */
export function NodeForm({ part: { path, form, parent } }: { part: Part }): ReactNode {
  const [data, faults, trees] = [useData(), useFaults(path), useNames('trees')];
  const [node, word] = [fieldsOf(valueAt(data, path)), useWords().find(({ name }) => name === form)];
  const isList = Object.hasOwn(LISTS, form);
  const beside = (key: string, more: Partial<Parameters<typeof Box>[0]> = {}): ReactNode => (
    <Box
      label={key}
      path={[...path, key]}
      value={node[key]}
      onSet={(value) => edit(setBeside(data, path, key, value))}
      {...more}
    />
  );
  const at = [...path, form];
  return (
    <div className="fields">
      <p className="hint wide">{isList ? LISTS[form] : word?.summary}</p>
      <Faults faults={faults.filter((one) => one.path.length === path.length)} />
      {isList && (
        <Line title="sort">
          <select
            aria-label="Sort of list"
            value={form}
            onChange={({ target }) => edit(changeList(data, path, target.value))}
          >
            {Object.keys(LISTS).map((name) => (name !== 'sel' || form === name) && <option key={name}>{name}</option>)}
          </select>
        </Line>
      )}
      {word && form !== 'schedule' && form !== 'set' && <Arguments {...{ word, path }} />}
      {form === 'set' && (
        <Parts path={at} floor={at.length} shape={shapeOf(EXPRESSIONS)} hint={hintAt(at)} name={form} />
      )}
      {form === 'do' && <Modifiers path={path} />}
      {(form === 'if' || form === 'con') && beside(form, { isWide: true })}
      {form === 'if' && !('else' in node) && (
        <Palette label="Else" onPick={(next) => edit(setBeside(data, path, 'else', next))} />
      )}
      {form === 'ask' && beside(form, { names: keysOf(valueAt(data, [...path.slice(0, 2), 'body'])) })}
      {form === 'subtree' && beside(form, { names: trees })}
      {form === 'subtree' && (
        <Field path={[...path, 'with']} schema={EXPRESSIONS} hint={{ label: 'with', noun: 'argument' }} />
      )}
      {form === 'utility' && (
        <>
          <Field
            path={[...at, 'inertia']}
            schema={schemaAt(SCHEMA.$defs.brain, [form, 'inertia'])}
            hint={{ label: 'inertia' }}
          />
          <Entry
            label="Add option"
            value=""
            placeholder="+ a name for an option"
            onCommit={(name) => edit(addEntry(data, [...at, 'options'], name, { ...OPTION, required: ['do'] }))}
          />
        </>
      )}
      {parent?.form === 'random' && beside('weight', { placeholder: '1' })}
      {word && beside('as', { names: [], placeholder: 'optional', help: 'Its name in traces.' })}
      {beside('label', {
        names: [],
        placeholder: 'optional',
        help: 'Names it in drawings, and for "Why not".',
      })}
    </div>
  );
}
