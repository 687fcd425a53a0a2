import type { KeyboardEvent, ReactNode } from 'react';

interface Props<Name extends string> {
  label: string;
  /** The title of each. */
  tabs: Record<Name, string>;
  current: Name;
  onPick(name: NoInfer<Name>): void;
}

export function Tabs<Name extends string>({ label, tabs, current, onPick }: Props<Name>): ReactNode {
  const names = Object.keys(tabs) as Name[];
  const onKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    const move = Number(key === 'ArrowRight') - Number(key === 'ArrowLeft');
    const next = (names.indexOf(current) + move + names.length) % names.length;
    if (move !== 0) onPick(names[next]);
    if (move !== 0) (currentTarget.children[next] as HTMLElement).focus();
  };
  return (
    <div role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          role="tab"
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          onClick={() => onPick(name)}
        >
          {tabs[name]}
        </button>
      ))}
    </div>
  );
}
