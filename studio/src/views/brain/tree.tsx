import { type ReactNode, useEffect, useMemo } from 'react';
import type { Path } from '../../files/edits.ts';
import { Graph } from '../../ui/graph.tsx';
import { idOf } from '../form/hints.ts';
import type { Actions } from './actions.ts';
import { cutPath } from './clipboard.ts';
import { useDragging } from './dragging.ts';
import { landingOf } from './landing.ts';
import { ancestorsOf, type Outline, type Part } from './outline.ts';
import { pathAfter } from './paths.ts';
import { Row } from './row.tsx';
import type { Selecting } from './selection.ts';
import { useWalking, walkingKeys } from './walking.ts';

interface Props {
  data: unknown;
  root: Path;
  outline: Outline;
  selection: Selecting;
  /** For the picked node. A recording has none. */
  actions?: Actions;
  isFixed: boolean;
  isList: boolean;
  lit: readonly string[];
  /** Such as `found` and `faulty`. */
  classOf(part: Part): string;
  onPick(part: Part): void;
}

/** A tree, as a graph or a list. Both take the same drags and keys. */
export function Tree({
  data,
  root,
  outline,
  selection,
  actions,
  isFixed,
  isList,
  lit,
  classOf,
  onPick,
}: Props): ReactNode {
  const { parts, sizes } = useMemo(() => {
    const counts = new Map<Part, number>();
    for (const one of outline.boxes.flatMap(ancestorsOf)) counts.set(one, (counts.get(one) ?? 0) + 1);
    return { parts: new Map(outline.boxes.map((part) => [part.id, part])), sizes: counts };
  }, [outline]);
  const folded = new Set(selection.folded.map(idOf));
  const shown = outline.boxes.filter((part) => !ancestorsOf(part).some(({ id }) => folded.has(id)));
  const picked = selection.picked?.isInTree ? parts.get(idOf(selection.picked.path)) : undefined;
  const current = picked ?? shown[0];
  const isOpen = (part: Part): boolean | undefined => (sizes.has(part) ? !folded.has(part.id) : undefined);

  const [keys, fold] = [walkingKeys(shown, current, !!picked, onPick), () => selection.toggleFold(current.path)];
  const { holder, onKeyDown, keepFocus } = useWalking(picked?.id, isList, {
    ...keys,
    ArrowLeft: isOpen(current) ? fold : () => onPick(current.parent ?? current),
    ArrowRight: isOpen(current) === false ? fold : keys[isOpen(current) ? 'ArrowDown' : ' '],
    ...{ 'Alt+ArrowUp': actions?.earlier, 'Alt+ArrowDown': actions?.later, 'Ctrl+d': actions?.duplicate },
    ...{ Delete: actions?.remove, Backspace: actions?.remove },
  });
  const [drag, dragHandlers] = useDragging({
    canDrag: (id) => !isFixed && parts.get(id)?.parent !== undefined,
    landingOn(draggedId, id, height) {
      const [dragged, part] = [parts.get(draggedId), parts.get(id)];
      return (
        dragged && part && landingOf(data, root, dragged, { part, height, isAboveChildren: isList && !!isOpen(part) })
      );
    },
    onDrop({ id, over: { edits } }) {
      keepFocus();
      selection.run(edits, pathAfter(parts.get(id)?.path ?? [], edits));
    },
  });
  useEffect(() => {
    // Browsers differ in where they send these when no text has the focus, but all reach the document.
    const onClipboard = (event: ClipboardEvent): void => {
      if (!holder.current?.contains(document.activeElement) || !actions?.copy || !actions.paste) return;
      event.preventDefault();
      if (event.type === 'paste') actions.paste(event.clipboardData?.getData('text/plain'));
      else event.clipboardData?.setData('text/plain', actions.copy(event.type === 'cut'));
    };
    const listening = new AbortController();
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, onClipboard, { signal: listening.signal });
    return () => listening.abort();
  });

  const cut = idOf(cutPath() ?? []);
  const classes = (part: Part): string =>
    [
      classOf(part),
      (drag?.id === part.id || cut === part.id) && 'lifted',
      drag?.over?.part.id === part.id && `drop-${drag.over.side}`,
    ]
      .filter(Boolean)
      .join(' ');
  const folder = (part: Part): ReactNode =>
    sizes.has(part) && (
      <button
        className="folder nopan"
        tabIndex={-1}
        aria-label={`${isOpen(part) ? 'Fold' : 'Unfold'} ${part.title}`}
        onClick={(event) => (event.stopPropagation(), selection.toggleFold(part.path))}
      >
        {isOpen(part) ? '−' : sizes.get(part)}
      </button>
    );
  const withPart =
    <Result,>(use: (part: Part) => Result) =>
    (id: string): Result =>
      use(parts.get(id) ?? current);
  return (
    <div ref={holder} className={`tree ${drag ? 'dragging' : ''}`} onKeyDown={onKeyDown} {...dragHandlers}>
      {isList ? (
        <div role="tree" aria-label="Tree" className="outline">
          {shown.map((part) => (
            <Row
              key={part.id}
              {...{ part, onPick, depth: ancestorsOf(part).length, className: classes(part), isOpen: isOpen(part) }}
              {...{ isCurrent: part === current, isPicked: part === picked, isLit: lit.includes(part.id) }}
            >
              {folder(part) || <span className="folder" />}
              {Number.isNaN(Number(part.role)) && <small>{part.role}</small>}
            </Row>
          ))}
        </div>
      ) : (
        <Graph
          label="Tree"
          plan={{ boxes: shown, links: outline.links, direction: 'LR', isOrdered: true }}
          {...{ lit, picked: picked?.id, follow: current.id }}
          {...{ onPick: withPart(onPick), classOf: withPart(classes), badgeOf: withPart(folder) }}
        />
      )}
    </div>
  );
}
