import { type KeyboardEvent, type ReactNode, useEffect, useMemo, useRef } from 'react';
import type { Path } from '../../files/edits.ts';
import { Graph } from '../../ui/graph.tsx';
import { idOf } from '../form/hints.ts';
import { moveNode, type Side, spotBy } from './commands.ts';
import { useDragging } from './dragging.ts';
import { cutPath, type NodeActions } from './node-actions.ts';
import type { Outline, Part } from './outline.ts';
import { pathAfter } from './paths.ts';
import type { Selecting } from './selection.ts';

interface Props {
  data: unknown;
  root: Path;
  outline: Outline;
  selection: Selecting;
  /** For the picked node. A recording has none. */
  actions?: NodeActions;
  isFixed: boolean;
  isList: boolean;
  lit: readonly string[];
  /** Such as `found` and `faulty`. */
  classOf(part: Part): string;
  onPick(part: Part): void;
}

function ancestorsOf({ parent }: Part): Part[] {
  return parent ? [...ancestorsOf(parent), parent] : [];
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
  const [holder, keepsFocus] = [useRef<HTMLDivElement>(null), useRef(false)];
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

  const moving = (id: string, onto: string, side: Side): ReturnType<typeof moveNode> => {
    const spot = spotBy(data, root, parts.get(onto)?.path ?? [], side);
    return spot ? moveNode(data, parts.get(id)?.path ?? [], spot) : [];
  };
  const [drag, dragHandlers] = useDragging({
    canDrag: (id) => !isFixed && parts.get(id)?.parent !== undefined && parts.get(id)?.form !== 'option',
    landingOn(dragged, id, height) {
      const part = parts.get(id);
      if (!part) return undefined;
      const takesChildren = spotBy(data, part.path, part.path, 'inside') !== undefined;
      const isMiddle = !part.parent || (height > 0.3 && (height < 0.7 || (isList && isOpen(part) === true)));
      const item = [...ancestorsOf(part), part].findLast(({ path }) => typeof path.at(-1) === 'number');
      const over =
        takesChildren && isMiddle
          ? { id, side: 'inside' as const }
          : item && { id: item.id, side: item === part && height < 0.5 ? ('before' as const) : ('after' as const) };
      return over && moving(dragged, over.id, over.side).length > 0 ? over : undefined;
    },
    onDrop({ id, over }) {
      const edits = moving(id, over.id, over.side);
      keepsFocus.current = true;
      selection.run(edits, pathAfter(parts.get(id)?.path ?? [], edits));
    },
  });

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, altKey, ctrlKey, metaKey } = event;
    if (!(event.target as HTMLElement).matches('[data-part]')) return;
    const go = (to: Part | undefined) => () => onPick(picked ? (to ?? current) : current);
    const [at, fold] = [shown.indexOf(current), (): void => selection.toggleFold(current.path)];
    const commands: Record<string, (() => unknown) | undefined> = altKey
      ? { ArrowUp: actions?.earlier, ArrowDown: actions?.later }
      : ctrlKey || metaKey
        ? { d: actions?.duplicate }
        : {
            ...{ ArrowUp: go(shown[at - 1]), ArrowDown: go(shown[at + 1]), Home: go(shown[0]), End: go(shown.at(-1)) },
            ...{ PageUp: go(shown[Math.max(0, at - 10)]), PageDown: go(shown[at + 10] ?? shown.at(-1)) },
            ArrowLeft: isOpen(current) ? fold : go(current.parent),
            ArrowRight: isOpen(current) === false ? fold : go(isOpen(current) ? shown[at + 1] : current),
            ...{ Delete: actions?.remove, Backspace: actions?.remove, ' ': go(current) },
            Enter: picked
              ? () => document.querySelector<HTMLElement>('.picked .fields :is(input, select)')?.focus()
              : go(current),
          };
    keepsFocus.current = true;
    if (commands[key]) event.preventDefault();
    commands[key]?.();
  };

  const elementOf = (part: Part): HTMLElement | null | undefined =>
    holder.current?.querySelector(`[data-part="${CSS.escape(part.id)}"]`);
  useEffect(
    () => void (isList && picked && elementOf(picked)?.scrollIntoView({ block: 'nearest' })),
    [picked?.id, isList],
  );
  useEffect(() => {
    if (keepsFocus.current && picked) elementOf(picked)?.focus({ preventScroll: true });
    const isHere = (): boolean => holder.current?.contains(document.activeElement) === true;
    const onLeave = ({ type }: Event): unknown => (type === 'pointerdown' || !isHere()) && (keepsFocus.current = false);
    // Browsers differ in where they send these when no text has the focus, but all reach the document.
    const onClipboard = (event: ClipboardEvent): void => {
      if (!isHere() || !actions) return;
      event.preventDefault();
      if (event.type === 'paste') actions.paste(event.clipboardData?.getData('text/plain'));
      else event.clipboardData?.setData('text/plain', actions.copy(event.type === 'cut'));
    };
    const listening = new AbortController();
    for (const type of ['focusin', 'pointerdown'])
      document.addEventListener(type, onLeave, { signal: listening.signal });
    for (const type of ['copy', 'cut', 'paste'] as const)
      document.addEventListener(type, onClipboard, { signal: listening.signal });
    return () => listening.abort();
  });

  const cut = idOf(cutPath() ?? []);
  const classes = (part: Part): string =>
    [
      classOf(part),
      (drag?.id === part.id || cut === part.id) && 'lifted',
      drag?.over?.id === part.id && `drop-${drag.over.side}`,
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
            <div
              key={part.id}
              role="treeitem"
              className={classes(part)}
              style={{ marginLeft: 16 * ancestorsOf(part).length }}
              data-part={part.id}
              tabIndex={part === current ? 0 : -1}
              aria-label={[part.title, part.detail].join(' ').trim()}
              {...{
                'aria-level': ancestorsOf(part).length + 1,
                'aria-expanded': isOpen(part),
                'aria-selected': part === picked,
              }}
              onClick={() => onPick(part)}
            >
              {folder(part) || <span className="folder" />}
              {Number.isNaN(Number(part.role)) && <small>{part.role}</small>}
              <span className={`box ${part.look}`} aria-current={lit.includes(part.id)}>
                <b>{part.title}</b> {part.detail && <small>{part.detail}</small>}
              </span>
            </div>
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
