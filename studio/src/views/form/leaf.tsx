import type { ReactNode } from 'react';
import { type Path, valueAt } from '../../files/edits.ts';
import { edit } from '../../files/workspace.ts';
import { Check, Entry } from '../../ui/fields.tsx';
import { parseValue, printValue } from '../../ui/values.ts';
import { namesAt, setField, toggleName } from './commands.ts';
import type { Fault } from './faults.ts';
import type { Hint } from './hints.ts';
import { effectiveAt, giverOf, isJoined, listerOf } from './inheritance.ts';
import { isTextOnly, menuOf, type Shape } from './shape.ts';
import { completeExpression, focusIfAwaited, useData, useFaults } from './state.ts';

export interface Slot {
  path: Path;
  shape: Shape;
  hint: Hint;
  /** What a screen reader calls it. */
  name: string;
  /** How many keys of the path stay when it is cleared. */
  floor: number;
}

export function Faults({ faults }: { faults: readonly Fault[] }): ReactNode {
  return [...new Set(faults.map(({ message }) => message))].map((message) => (
    <p key={message} className="fault">
      {message}
    </p>
  ));
}

export function Inherited({ path }: { path: Path }): ReactNode {
  const data = useData();
  const giver = giverOf(data, path);
  return (
    giver !== undefined && effectiveAt(data, path) !== undefined && <small className="inherited">from {giver}</small>
  );
}

function parseAs(shape: Shape, typed: string): unknown {
  if (isTextOnly(shape)) return typed.trim() || undefined;
  return parseValue(shape.isTuple && /^[-\d.\s]+(,[-\d.\s]+)+$/.test(typed) ? `[${typed}]` : typed);
}

export function isExpression({ shape: { scalars }, hint }: Pick<Slot, 'shape' | 'hint'>): boolean {
  return hint.isExpression ?? (scalars.includes('string') && scalars.includes('number') && !scalars.includes('point'));
}

/** One box, or one menu. */
export function Leaf({ path, shape, hint, name, floor }: Slot): ReactNode {
  const [data, isFaulty] = [useData(), useFaults(path).length > 0];
  const value = effectiveAt(data, path);
  const set = (next: unknown): unknown => edit(setField(data, path, next, floor));
  const [menu, names] = [menuOf(shape), hint.names?.(data, path) ?? []];
  const description = hint.help ?? shape.description;
  const words = [...names, ...shape.choices.map(String)];
  if (menu)
    return (
      <select
        ref={focusIfAwaited(path)}
        {...{ 'aria-label': name, 'aria-description': description, 'aria-invalid': isFaulty }}
        value={printValue(value)}
        onChange={({ target }) => set(menu.find((one) => String(one) === target.value))}
      >
        <option value="">{hint.placeholder ?? '–'}</option>
        {[...new Set([...menu, value ?? menu[0]])].map(printValue).map((one) => (
          <option key={one} value={one}>
            {one === 'true' ? 'yes' : one === 'false' ? 'no' : one}
          </option>
        ))}
      </select>
    );
  return (
    <Entry
      {...{ description, isFaulty, label: name, ref: focusIfAwaited(path) }}
      value={printValue(value)}
      placeholder={hint.placeholder ?? (shape.isTuple && !shape.scalars.includes('boolean') ? '[1, 2]' : undefined)}
      suggestions={words.length > 0 ? words : undefined}
      complete={
        isExpression({ shape, hint }) && names.length === 0 ? (before) => completeExpression(before, words) : undefined
      }
      onCommit={(text) => set(names.includes(text.trim()) ? text.trim() : parseAs(shape, text))}
    />
  );
}

/** One name in a list of them, ticked or not. */
export function Pick({
  path,
  floor,
  label,
  name,
  every,
}: {
  path: Path;
  floor?: number;
  label: string;
  name: string;
  every: readonly string[];
}): ReactNode {
  const data = useData();
  const isOwn = namesAt(data, path, every).includes(name);
  const fixedBy = isOwn ? undefined : listerOf(data, path, name);
  return (
    <Check
      {...{ label, fixedBy }}
      checked={isOwn || fixedBy !== undefined}
      onToggle={() => edit(toggleName(data, path, name, every, floor))}
    />
  );
}

/** Some of a set of names. */
export function Picks({ path, name: label, floor, every }: Slot & { every: readonly string[] }): ReactNode {
  const data = useData();
  const names = [...new Set([...every, ...namesAt(data, path, every)])];
  const isAll = valueAt(data, path) === 'all';
  return (
    <div role="group" aria-label={label} className="chips">
      {names.map((name) => (
        <Pick key={name} label={name} {...{ path, floor, name, every }} />
      ))}
      {isJoined(path) && path[2] === 'can' && names.length > 0 && (
        <Check
          label="all, and any new one"
          checked={isAll}
          onToggle={() => edit(setField(data, path, isAll ? every : 'all'))}
        />
      )}
      {names.length === 0 && <small>There are none to pick yet.</small>}
      {!isJoined(path) && <Inherited path={path} />}
    </div>
  );
}
