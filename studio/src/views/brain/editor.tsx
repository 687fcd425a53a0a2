import type { MachineDefinition } from 'gumption';
import type { Definitions } from 'gumption/sim';
import { type KeyboardEvent, type ReactNode, useMemo, useState } from 'react';
import { isWithin, type Path, valueAt } from '../../files/edits.ts';
import { type Breakpoint, placeKey } from '../../run/frame.ts';
import { isSameBreakpoint } from '../../run/readings.ts';
import { toggleBreakpoint, useRun } from '../../run/run.ts';
import { Entry } from '../../ui/fields.tsx';
import { listOf } from '../../ui/values.ts';
import { showInText } from '../desk.ts';
import { idOf } from '../form/hints.ts';
import { awaitField, useFaults } from '../form/state.ts';
import { machineActions, nodeActions, optionActions } from './actions.ts';
import { addState, addTransition } from './machine-commands.ts';
import { StateForm, TransitionForm } from './machine-forms.tsx';
import { NodeBar } from './node-bar.tsx';
import { NodeForm, OptionForm } from './node-form.tsx';
import { ancestorsOf, formOf, machineOutline, type Part, treeOutline } from './outline.ts';
import { findParts, type Match, Search } from './search.tsx';
import { useSelection } from './selection.ts';
import { States } from './states.tsx';
import { Tree } from './tree.tsx';
import { focusPart, openBrain, useBrainView } from './view.ts';

/** The most parts, and levels below the root, that fit in the panel as a graph. A larger brain opens as a list. */
const [GRAPH_PARTS, GRAPH_DEPTH] = [12, 3];

function fitsAsGraph(parts: readonly Part[] = []): boolean {
  return parts.length <= GRAPH_PARTS && parts.every((part) => ancestorsOf(part).length <= GRAPH_DEPTH);
}

interface Props {
  definitions: Definitions;
  root: Path;
  isFixed: boolean;
  /** What starts its top line. */
  children: ReactNode;
}

/** One brain: its states if it is a machine, a tree, and the form of what is picked. */
export function Editor({ definitions: { data, locate }, root, isFixed, children }: Props): ReactNode {
  const litPlaces = useRun(({ frame }) => frame?.portrait?.lit.join('\n') ?? '').split('\n');
  const [breakpoints, faults] = [useRun((run) => run.breakpoints), useFaults(root)];
  const [selection, [query, setQuery]] = [useSelection(root), useState('')];
  const { picked, pick, run } = selection;
  const machine = [...root, 'machine'];
  const states = useMemo(
    () =>
      formOf(valueAt(data, root)) === 'machine'
        ? machineOutline((valueAt(data, machine) ?? {}) as Partial<MachineDefinition>, machine)
        : null,
    [data],
  );
  const places = useMemo(() => new WeakMap<Part, string>(), [data]);
  const placeOf = (one: Part): string => {
    const { path, nodePath = path, form } = one;
    const place =
      places.get(one) ?? placeKey(locate(nodePath, form === 'state' || form === 'option' ? 'key' : undefined));
    return (places.set(one, place), place);
  };
  const litAmong = (parts: Part[] = []): string[] =>
    parts.filter((one) => litPlaces.includes(placeOf(one))).map(({ id }) => id);
  const stateOf = (id: string): Part | undefined => states?.boxes.find((one) => one.id === id && one.form === 'state');
  const litStates = litAmong(states?.boxes);
  const state = [idOf(selection.state ?? []), ...litStates].flatMap((id) => stateOf(id) ?? [])[0] ?? states?.boxes[0];
  const treeRoot = states ? state?.path : root;
  const tree = useMemo(() => treeRoot && treeOutline(valueAt(data, treeRoot), treeRoot), [data, state?.id]);
  const machineParts = states ? [...states.boxes, ...states.transitions] : [];
  const [startsAsList] = useState(() => !fitsAsGraph(tree?.boxes) || !fitsAsGraph(machineParts));
  const isList = (useBrainView((view) => view.style) ?? (startsAsList ? 'list' : 'graph')) === 'list';
  const part = (picked?.isInTree ? tree?.boxes : machineParts)?.find(({ id }) => picked && id === idOf(picked.path));
  const isInTree = picked?.isInTree === true;
  const actions =
    !part || isFixed
      ? undefined
      : !isInTree
        ? machineActions(data, machine, part, selection)
        : part.form === 'option'
          ? optionActions(data, part, selection)
          : nodeActions(data, treeRoot ?? root, part, selection);

  const find = (text: string): Match[] => findParts(data, root, states, text);
  const found = useMemo(() => new Set(find(query).map((one) => `${one.isInTree} ${one.part.id}`)), [data, query]);
  const classOf = ({ id, path }: Part, isOfTree = true): string => {
    const inside = faults.filter((one) => isWithin(one.path, path));
    const isOwn = inside.some(
      (one) => !isOfTree || tree?.boxes.findLast((other) => isWithin(one.path, other.path))?.id === id,
    );
    const isHiding = inside.length > 0 && selection.folded.some((one) => idOf(one) === id);
    return `${found.has(`${isOfTree} ${id}`) ? 'found' : ''} ${isOwn || isHiding ? 'faulty' : ''}`;
  };
  const link = (from: string, to: string): void => {
    const path = [...machine, 'transitions', listOf(valueAt(data, [...machine, 'transitions'])).length];
    run(addTransition(data, machine, from, to), path, false);
    awaitField([...path, 'when']);
  };
  const newState = (name: string): void =>
    run(addState(data, machine, name), [...machine, 'states', name.trim()], false);
  const breakpointAt = (one: Part): Breakpoint => {
    if (one.form !== 'transition') return { type: 'node', place: placeOf(one), text: one.title };
    const { from = 'any', to = '' } = valueAt(data, one.path) as Record<string, string>;
    return { type: 'transition', from: [from].flat(), to, place: placeOf(one), text: `${from} → ${to}` };
  };
  const backToNode = ({ key, defaultPrevented }: KeyboardEvent): void => {
    if (key === 'Escape' && !defaultPrevented) focusPart(isInTree ? 'tree' : 'states');
  };
  const foldable = tree?.boxes.filter((one) => one.parent && tree.links.some(({ from }) => from === one.id)) ?? [];
  const foldAll = (): void => {
    const top = picked?.isInTree ? foldable.find(({ path }) => isWithin(picked.path, path)) : undefined;
    selection.change({
      folded: foldable.map(({ path }) => path),
      ...(top && { picked: { path: top.path, isInTree: true } }),
    });
  };
  return (
    <div className="brain">
      <div className="pair top">
        {children}
        <Search
          {...{ query, find }}
          onQuery={setQuery}
          onLeave={() => focusPart(picked?.isInTree === false ? 'states' : 'tree')}
          onShow={(match) => pick(match.part.path, match.isInTree, match.state)}
        />
        <button onClick={selection.folded.length > 0 ? () => selection.change({ folded: [] }) : foldAll}>
          {selection.folded.length > 0 ? 'Unfold all' : 'Fold all'}
        </button>
        <button onClick={() => useBrainView.setState({ style: isList ? 'graph' : 'list' })}>
          {isList ? 'As a graph' : 'As a list'}
        </button>
      </div>
      <div className="drawings">
        {states && (
          <>
            <States
              {...{ isList, outline: states, lit: litStates, open: state }}
              actions={isInTree ? undefined : actions}
              picked={isInTree ? undefined : part}
              classOf={(one) => classOf(one, false)}
              onPick={(one) => pick(one.path, false, stateOf(one.id)?.path)}
              onLink={
                isFixed
                  ? undefined
                  : (from, to) => to.form === 'state' && link(from.form === 'state' ? from.title : 'any', to.title)
              }
            />
            <div className="pair">
              <b>Inside {state?.title}</b>
              {selection.state && (
                <button className="quiet" onClick={() => selection.change({ state: null })}>
                  Follow the running state
                </button>
              )}
              <span className="grow" />
              {!isFixed && <Entry label="New state" value="" placeholder="+ new state" onCommit={newState} />}
            </div>
          </>
        )}
        {tree && treeRoot && (
          <Tree
            {...{ data, selection, isFixed, isList, classOf }}
            actions={isInTree ? actions : undefined}
            root={treeRoot}
            outline={tree}
            lit={litAmong(tree.boxes)}
            onPick={(one) => pick(one.path, true, state?.path)}
          />
        )}
      </div>
      <section className={`form picked ${isInTree ? '' : 'low'}`} aria-label="The picked node" onKeyDown={backToNode}>
        {part ? (
          <div className="pair">
            <h3 className="grow">{part.title}</h3>
            {part.form === 'machine' && isInTree && <button onClick={() => openBrain(part.path)}>Open</button>}
            <button
              aria-pressed={breakpoints.some((one) => isSameBreakpoint(one, breakpointAt(part)))}
              onClick={() => toggleBreakpoint(breakpointAt(part))}
            >
              Break here
            </button>
            {!isFixed && <button onClick={() => showInText(locate(part.path))}>Show text</button>}
          </div>
        ) : (
          <p className="hint">
            Pick a character on the stage, and ▶ marks what it is running.
            {!isFixed && ' Click a node to edit it, and drag it to move it.'}
            {!isFixed && states && ' Drag from the dot on a state’s right to another’s left to add a transition.'}
          </p>
        )}
        {part && actions && isInTree && (
          <>
            {part.form === 'option' ? (
              <OptionForm path={part.path} run={run} />
            ) : (
              <NodeForm key={part.form} part={part} />
            )}
            <NodeBar {...{ part, actions }} />
          </>
        )}
        {actions && part?.form === 'state' && (
          <StateForm {...{ machine, actions, run }} path={part.path} onLink={(to) => link(part.title, to)} />
        )}
        {actions && part?.form === 'transition' && <TransitionForm {...{ machine, actions }} path={part.path} />}
      </section>
    </div>
  );
}
