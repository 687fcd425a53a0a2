import { type ReactNode, useId, useState } from 'react';
import { parse, stringify } from 'yaml';
import { change, setValue, useValue, useWorkspace } from '../files/workspace.ts';
import { type Path, renameKey } from '../files/yaml-edit.ts';
import { notify } from './notices.tsx';

/** Numbers, switches, lists and maps are read as in a file. All else is text, and nothing is undefined. */
export function parseValue(typed: string): unknown {
  const text = typed.trim();
  return text === '' ? undefined : /^(-?\d*\.?\d+$|true$|false$|null$|[[{])/.test(text) ? parse(text) : text;
}

export function printValue(value: unknown): string {
  return typeof value === 'object' && value !== null
    ? stringify(value, { collectionStyle: 'flow', lineWidth: 0 }).trim()
    : String(value === undefined ? '' : value);
}

interface EntryProps {
  label: string;
  value: string;
  onCommit(text: string): void;
  placeholder?: string;
  suggestions?: readonly string[];
  isFaulty?: boolean;
}

/** A text box whose text counts on Enter, or on leaving it. */
export function Entry({ label, value, onCommit, placeholder, suggestions, isFaulty }: EntryProps): ReactNode {
  const [draft, setDraft] = useState<string | null>(null);
  const list = useId();
  const commit = (): void => {
    setDraft(null);
    try {
      if (draft !== null && draft !== value) onCommit(draft);
    } catch (error) {
      notify((error as Error).message);
    }
  };
  return (
    <>
      <input
        {...{ placeholder, list: suggestions && list, spellCheck: false, autoComplete: 'off' }}
        aria-label={label}
        aria-invalid={isFaulty}
        value={draft ?? value}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={commit}
        onKeyDown={({ key }) => (key === 'Enter' ? commit() : key === 'Escape' && setDraft(null))}
      />
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** The fault that lies at a path, if there is one. */
function useFault(path: Path): string | undefined {
  const exists = useValue(path) !== undefined;
  return useWorkspace(({ definitions, problems }) => {
    const at = exists && problems.length > 0 ? definitions?.locate(path, 'key') : undefined;
    return problems.find(({ file, line, column }) => file === at?.file && line === at.line && column >= at.column)
      ?.message;
  });
}

type ValueProps = { label: string; path: Path } & Pick<EntryProps, 'placeholder' | 'suggestions'>;

/** A box for the value at a path of the scenario. */
export function ValueEntry({ path, ...rest }: ValueProps): ReactNode {
  return (
    <Entry
      {...rest}
      value={printValue(useValue(path))}
      isFaulty={useFault(path) !== undefined}
      onCommit={(text) => setValue(path, parseValue(text))}
    />
  );
}

export function Row({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <div className="row">
      <span>{label}</span>
      <div>{children}</div>
    </div>
  );
}

export function Field(props: ValueProps): ReactNode {
  return (
    <Row label={props.label}>
      <ValueEntry {...props} />
    </Row>
  );
}

/** `blank` names the choice of leaving it out. */
export function Choice({
  label,
  path,
  options,
  blank,
}: {
  label: string;
  path: Path;
  options: readonly (string | boolean)[];
  blank: string;
}): ReactNode {
  return (
    <Row label={label}>
      <select
        aria-label={label}
        value={printValue(useValue(path))}
        onChange={({ target }) => setValue(path, parseValue(target.value))}
      >
        <option value="">{blank}</option>
        {options.map(String).map((one) => (
          <option key={one}>{one}</option>
        ))}
      </select>
    </Row>
  );
}

export function Check({ label, checked, onToggle }: { label: string; checked: boolean; onToggle(): void }): ReactNode {
  return (
    <label className="chip">
      <input type="checkbox" checked={checked} onChange={onToggle} />
      {label}
    </label>
  );
}

export function toggled<Item>(list: readonly Item[], item: Item): Item[] {
  return list.includes(item) ? list.filter((one) => one !== item) : [...list, item];
}

/** Some of a set of names. */
export function Picks({ label, path, options }: { label: string; path: Path; options: readonly string[] }): ReactNode {
  const written = useValue<string | string[]>(path) ?? [];
  const picked = written === 'all' ? options : [written].flat();
  const toggle = (name: string): void =>
    setValue(path, picked.length === 1 && picked[0] === name ? undefined : toggled(picked, name));
  return (
    <Row label={label}>
      <div role="group" aria-label={label} className="chips">
        {options.map((name) => (
          <Check key={name} label={name} checked={picked.includes(name)} onToggle={() => toggle(name)} />
        ))}
      </div>
    </Row>
  );
}

export function Remove({ label, onClick }: { label: string; onClick(): void }): ReactNode {
  return (
    <button className="quiet" aria-label={`Remove ${label}`} title="Remove" onClick={onClick}>
      ×
    </button>
  );
}

interface PairsProps {
  /** What one entry is, such as "effect". */
  noun: string;
  path: Path;
  keys?: readonly string[];
  hint: string;
  /** The value that a new entry starts with. */
  blank(key: string): unknown;
}

/** A map, as a row for each entry. */
export function Pairs({ noun, path, keys, hint, blank }: PairsProps): ReactNode {
  const names = Object.keys(useValue<object>(path) ?? {});
  const add = (name: string): void =>
    void (!names.includes(name.trim()) && setValue([...path, name.trim()], blank(name.trim())));
  return (
    <>
      {names.map((name) => (
        <div key={name} className="pair">
          <Entry
            label={`Name of ${noun} ${name}`}
            value={name}
            suggestions={keys}
            onCommit={(to) => change([[[...path, name], renameKey(path, name, to.trim())]])}
          />
          <span aria-hidden>=</span>
          <ValueEntry label={`${noun} ${name}`} path={[...path, name]} />
          <Remove label={`${noun} ${name}`} onClick={() => setValue([...path, name], undefined)} />
        </div>
      ))}
      <Entry label={`Add ${noun}`} value="" placeholder={`+ ${hint}`} suggestions={keys} onCommit={add} />
    </>
  );
}
