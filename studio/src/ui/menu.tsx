import { type ReactNode, useRef, useState } from 'react';

/**
 * A menu of commands. Arrows and letters change a shut `select` at once, so what they reach is only shown, and Enter
 * does it.
 */
export function Menu({
  label,
  onPick,
  children,
}: {
  label: string;
  onPick(value: string): void;
  children: ReactNode;
}): ReactNode {
  const [shown, setShown] = useState('');
  const isBrowsing = useRef(false);
  const pick = (value: string): void => {
    setShown('');
    if (value !== '') onPick(value);
  };
  return (
    <select
      aria-label={label}
      className="menu"
      value={shown}
      onKeyDown={(event) => {
        isBrowsing.current = !['Enter', ' ', 'Tab'].includes(event.key) && !event.altKey;
        if (event.key !== 'Enter' || shown === '') return;
        event.preventDefault();
        pick(shown);
      }}
      onKeyUp={() => (isBrowsing.current = false)}
      onChange={({ target }) => (isBrowsing.current ? setShown(target.value) : pick(target.value))}
      onBlur={() => ((isBrowsing.current = false), setShown(''))}
    >
      <option value="">{label}…</option>
      {children}
    </select>
  );
}
