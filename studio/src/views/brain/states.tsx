import type { ReactNode } from 'react';
import { Graph } from '../../ui/graph.tsx';
import type { Actions } from './actions.ts';
import type { Outline, Part } from './outline.ts';
import { Row } from './row.tsx';
import { focusPart } from './view.ts';
import { useWalking, walkingKeys } from './walking.ts';

interface Props {
  outline: Outline;
  picked?: Part;
  /** The state whose tree is shown. */
  open?: Part;
  /** For what is picked. A recording has none. */
  actions?: Actions;
  isList: boolean;
  lit: readonly string[];
  classOf(part: Part): string;
  onPick(part: Part): void;
  onLink?(from: Part, to: Part): void;
}

/** A machine's states and transitions, as a graph or a list. Both take the same keys. */
export function States({ outline, picked, open, actions, isList, lit, classOf, onPick, onLink }: Props): ReactNode {
  const { boxes, links, transitions } = outline;
  const linksOf = (transition: Part): Outline['links'] => links.filter(({ id }) => id === transition.id);
  const leaving = (state?: Part): Part[] =>
    transitions.filter((one) => boxes.find(({ id }) => id === linksOf(one)[0]?.from) === state);
  // Each transition comes after the first state that it leaves, and one that leaves none comes last.
  const parts = [...boxes.flatMap((state) => [state, ...leaving(state)]), ...leaving(undefined)];
  const current = picked ?? open ?? parts[0];
  const partOf = (id?: string): Part => parts.find((one) => one.id === id) ?? current;
  const { holder, onKeyDown } = useWalking(picked?.id, isList, {
    ...walkingKeys(parts, current, !!picked, onPick),
    ArrowLeft: () => onPick(partOf(linksOf(current)[0]?.from)),
    ArrowRight: () => (current.form === 'state' ? focusPart('tree') : onPick(partOf(linksOf(current)[0]?.to))),
    ...{ 'Alt+ArrowUp': actions?.earlier, 'Alt+ArrowDown': actions?.later },
    ...{ Delete: actions?.remove, Backspace: actions?.remove },
  });
  return (
    <div ref={holder} className="states" onKeyDown={onKeyDown}>
      {isList ? (
        <div role="tree" aria-label="States" className="outline">
          {parts.map((part) => (
            <Row
              key={part.id}
              {...{ part, onPick, depth: Number(part.form === 'transition'), className: classOf(part) }}
              {...{ isCurrent: part === current, isPicked: part === picked, isLit: lit.includes(part.id) }}
            />
          ))}
        </div>
      ) : (
        <Graph
          label="States"
          plan={outline}
          {...{ lit, picked: picked?.id, follow: current?.id }}
          classOf={(id) => classOf(partOf(id))}
          onPick={(id) => onPick(partOf(id))}
          onLink={onLink && ((from, to) => onLink(partOf(from), partOf(to)))}
        />
      )}
    </div>
  );
}
