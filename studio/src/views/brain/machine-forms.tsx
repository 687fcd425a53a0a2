import type { ReactNode } from 'react';
import { type Edit, type Path, valueAt } from '../../files/edits.ts';
import { edit, useNames } from '../../files/workspace.ts';
import { Check, Command, Entry } from '../../ui/fields.tsx';
import { Menu } from '../../ui/menu.tsx';
import { setField } from '../form/commands.ts';
import { Line } from '../form/frames.tsx';
import { Faults } from '../form/leaf.tsx';
import { useData, useFaults } from '../form/state.ts';
import type { Actions } from './actions.ts';
import { Box } from './box.tsx';
import { setBeside } from './commands.ts';
import { renameState, setTransition, startAt } from './machine-commands.ts';
import { fieldsOf } from './outline.ts';
import { Palette } from './palette.tsx';

interface Props {
  /** The path of the machine's own fields. */
  machine: Path;
  path: Path;
  actions: Actions;
}

interface StateProps extends Props {
  /** Makes edits, and keeps what is picked in step with them. */
  run(edits: Edit[]): void;
  onLink(to: string): void;
}

export function StateForm({ machine, path, actions, run, onLink }: StateProps): ReactNode {
  const [data, names, name] = [useData(), useNames(...machine, 'states'), String(path.at(-1))];
  const [state, history] = [fieldsOf(valueAt(data, path)), [...machine, 'history']];
  const isFirst = name === (valueAt(data, [...machine, 'initial']) ?? names[0]);
  return (
    <>
      <Line title="name" isWide>
        <Entry label="State's name" value={name} onCommit={(typed) => run(renameState(data, machine, name, typed))} />
      </Line>
      <div className="chips">
        <Menu label="Add a transition to" onPick={onLink}>
          {names.map((one) => (
            <option key={one}>{one}</option>
          ))}
        </Menu>
        <Command label="Start here" run={!isFirst && (() => edit(startAt(machine, name)))} />
        <Command label="Remove" title="Delete" run={actions.remove} />
        {Object.entries({ onEnter: 'On entering', onExit: 'On leaving' }).map(
          ([key, label]) =>
            !(key in state) && (
              <Palette key={key} label={label} onPick={(node) => edit(setBeside(data, path, key, node))} />
            ),
        )}
        <Check
          label="never left"
          checked={state.final === true}
          onToggle={() => edit(setBeside(data, path, 'final', state.final ? undefined : true))}
        />
        <Check
          label="the machine resumes after an interruption"
          checked={valueAt(data, history) === true}
          onToggle={() => edit(setField(data, history, valueAt(data, history) ? undefined : true))}
        />
      </div>
    </>
  );
}

export function TransitionForm({ machine, path, actions }: Props): ReactNode {
  const [data, names] = [useData(), useNames(...machine, 'states')];
  const faults = useFaults(path).filter((one) => one.path.length === path.length);
  const written = fieldsOf(valueAt(data, path));
  const set = (key: string, value: unknown): unknown => edit(setTransition(data, path, key, value));
  const box = (key: string, more: Partial<Parameters<typeof Box>[0]>): ReactNode => (
    <Box label={key} path={[...path, key]} value={written[key]} onSet={(value) => set(key, value)} {...more} />
  );
  return (
    <>
      <div className="fields">
        <Faults faults={faults} />
        {box('when', { isWide: true, placeholder: 'a condition', help: 'All of its triggers must hold at once.' })}
        {box('after', { placeholder: 'such as 5s', help: 'A time since the state was entered.' })}
        {box('on', { names: [], placeholder: 'a message' })}
        {box('done', {
          names: ['success', 'failure', 'true'],
          help: 'How the state’s tree ended: true for either way.',
        })}
        {box('from', { names: [...names, 'any'], help: 'A state, "any", or several, such as [A, B].' })}
        {box('to', { names })}
      </div>
      <div className="chips">
        <Command label="Earlier" title="Alt+Up. An earlier transition is tried first." run={actions.earlier} />
        <Command label="Later" title="Alt+Down" run={actions.later} />
        <Command label="Remove" title="Delete" run={actions.remove} />
        {Object.entries({ push: 'push this state', pop: 'pop to the last pushed' }).map(([key, label]) => (
          <Check
            key={key}
            label={label}
            checked={written[key] === true}
            onToggle={() => set(key, written[key] ? undefined : true)}
          />
        ))}
      </div>
    </>
  );
}
