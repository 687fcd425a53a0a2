import type { MachineDefinition } from 'gumption';
import type { ReactNode } from 'react';
import { change, setValue, useValue } from '../../files/workspace.ts';
import { type Change, type Path, renameKey, setAt } from '../../files/yaml-edit.ts';
import { Choice, Entry, Field, Row } from '../../ui/fields.tsx';

/** `machine` is the path of the machine's own fields. */
interface Props {
  machine: Path;
}

export function StateForm({ machine, name, onLink }: Props & { name: string; onLink(to: string): void }): ReactNode {
  const { states = {}, transitions = [], initial } = useValue<Partial<MachineDefinition>>(machine) ?? {};
  const set = (path: Path, value: unknown): [Path, Change] => [machine, setAt([...machine, ...path], value)];
  const rename = (typed: string): void => {
    const to = typed.trim();
    if (to === '' || to.includes('.') || Object.hasOwn(states, to))
      throw new Error('A state needs a name of its own, with no dot.');
    const renamed = (one: string): string => (one.split('.')[0] === name ? to + one.slice(name.length) : one);
    const ends = transitions.flatMap((one, index) =>
      (['from', 'to'] as const).flatMap((end) => {
        const old = one[end] ?? '';
        const next = Array.isArray(old) ? old.map(renamed) : renamed(old);
        return String(next) === String(old) ? [] : [set(['transitions', index, end], next)];
      }),
    );
    change([
      [machine, renameKey([...machine, 'states'], name, to)],
      ...ends,
      ...(initial === undefined ? [] : [set(['initial'], renamed(initial))]),
    ]);
  };
  const remove = (): void => {
    const ways = transitions.flatMap(({ from, to }, index) => {
      const left = [from].flat().filter((one) => one !== name);
      if (to === name || left.length === 0) return [set(['transitions', index], undefined)];
      return left.length < [from].flat().length ? [set(['transitions', index, 'from'], left)] : [];
    });
    change([
      ...ways.reverse(),
      set(['states', name], undefined),
      ...(initial === name ? [set(['initial'], undefined)] : []),
    ]);
  };
  return (
    <>
      <Row label="name">
        <Entry label="State's name" value={name} onCommit={rename} />
      </Row>
      <div className="chips">
        <select aria-label="Add a transition to" value="" onChange={({ target }) => onLink(target.value)}>
          <option value="">Add a transition to…</option>
          {Object.keys(states).map((one) => (
            <option key={one}>{one}</option>
          ))}
        </select>
        <button onClick={() => setValue([...machine, 'initial'], name)}>Start here</button>
        <button onClick={remove}>Remove</button>
      </div>
    </>
  );
}

export function TransitionForm({ machine, path }: Props & { path: Path }): ReactNode {
  const names = Object.keys(useValue<object>([...machine, 'states']) ?? {});
  return (
    <>
      <Field label="when" path={[...path, 'when']} placeholder="a condition" />
      <div className="columns">
        <Field label="from" path={[...path, 'from']} suggestions={[...names, 'any']} />
        <Choice label="to" path={[...path, 'to']} options={names} blank="…" />
        <Field label="on" path={[...path, 'on']} placeholder="a message" />
        <Field label="after" path={[...path, 'after']} placeholder="a time, such as 5s" />
      </div>
      <div>
        <button onClick={() => setValue(path, undefined)}>Remove</button>
      </div>
    </>
  );
}
