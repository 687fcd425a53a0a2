import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type Path, valueAt } from '../../files/edits.ts';
import { printValue } from '../../ui/values.ts';
import { type Outline, type Part, treeOutline } from './outline.ts';

export interface Match {
  part: Part;
  isInTree: boolean;
  /** The state that holds it. */
  state?: Path;
}

/** The parts of a brain that hold every word, in each of its states and whether or not they are folded. */
export function findParts(data: unknown, root: Path, states: Outline | null, query: string): Match[] {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  if (words.length === 0) return [];
  const inTree = (path: Path, state?: Path): Match[] =>
    treeOutline(valueAt(data, path), path).boxes.map((part) => ({ part, isInTree: true, state }));
  const all = states
    ? [
        ...states.boxes
          .filter(({ form }) => form === 'state')
          .flatMap((part) => [{ part, isInTree: false, state: part.path }, ...inTree(part.path, part.path)]),
        ...states.transitions.map((part) => ({ part, isInTree: false })),
      ]
    : inTree(root);
  return all.filter(({ part: { title, detail = '', form, path } }) => {
    const text = `${title} ${form === 'machine' ? printValue(valueAt(data, path)) : detail}`.toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

interface Props {
  query: string;
  onQuery(query: string): void;
  find(query: string): Match[];
  onShow(match: Match): void;
  onLeave(): void;
}

/** Enter goes to the next match, Shift+Enter to the one before, and Escape to the node itself. */
export function Search({ query, onQuery, find, onShow, onLeave }: Props): ReactNode {
  const [[index, count], setPlace] = useState([0, 0]);
  const box = useRef<HTMLInputElement>(null);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== 'f' || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      box.current?.focus();
      box.current?.select();
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);
  const show = (text: string, wanted: number): void => {
    const matches = find(text);
    const next = matches.length === 0 ? 0 : (wanted + matches.length) % matches.length;
    setPlace([next, matches.length]);
    if (matches[next]) onShow(matches[next]);
  };
  return (
    <>
      <input
        ref={box}
        type="search"
        aria-label="Find in the brain"
        placeholder="Find (Ctrl+F)"
        value={query}
        onChange={({ target }) => (onQuery(target.value), show(target.value, 0))}
        onKeyDown={({ key, shiftKey }) => {
          if (key === 'Enter') show(query, index + (shiftKey ? -1 : 1));
          if (key === 'Escape') onLeave();
        }}
      />
      <small aria-live="polite">{query.trim() !== '' && (count === 0 ? 'none' : `${index + 1} of ${count}`)}</small>
    </>
  );
}
