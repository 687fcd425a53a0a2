import type { MachineDefinition, ScenarioDefinition } from 'gumption';
import type { Definitions } from 'gumption/sim';
import { type ReactNode, useMemo, useState } from 'react';
import { setValue } from '../../files/workspace.ts';
import { type Path, valueAt } from '../../files/yaml-edit.ts';
import { type Breakpoint, placeKey } from '../../run/frame.ts';
import { toggleBreakpoint, useRun } from '../../run/run.ts';
import { Entry } from '../../ui/fields.tsx';
import { Graph } from '../../ui/graph.tsx';
import { showInText } from '../desk.ts';
import { StateForm, TransitionForm } from './machine-forms.tsx';
import { NodeForm, OptionForm } from './node-form.tsx';
import { formOf, idOf, machineOutline, type Part, treeOutline } from './outline.ts';

function brainsIn({ kinds, trees }: ScenarioDefinition): { title: string; path: Path }[] {
  return [
    ...Object.keys(kinds ?? {}).flatMap((kind) =>
      ['brain', 'controls']
        .filter((field) => valueAt(kinds, [kind, field]) !== undefined)
        .map((field) => ({ title: `${kind}: ${field}`, path: ['kinds', kind, field] })),
    ),
    ...Object.keys(trees ?? {}).map((name) => ({ title: `stored tree: ${name}`, path: ['trees', name] })),
  ];
}

/** The brain that a kind has, or takes from the kind that it is a sort of. */
function brainOf({ kinds }: ScenarioDefinition, kind: string): Path | undefined {
  const line = new Set([kind]);
  for (const one of line) line.add(kinds?.[one]?.is ?? one);
  const paths = ['brain', 'controls'].flatMap((field) => [...line].map((one) => ['kinds', one, field]));
  return paths.find((path) => valueAt(kinds, path.slice(1)) !== undefined);
}

function Editor({
  definitions,
  root,
  onOpen,
  isFixed,
}: {
  definitions: Definitions;
  root: Path;
  onOpen(path: Path): void;
  isFixed: boolean;
}): ReactNode {
  const { data, locate } = definitions;
  const litPlaces = useRun(({ frame }) => frame?.portrait?.lit.join('\n') ?? '').split('\n');
  const breakpoints = useRun((run) => run.breakpoints);
  const [[pickedId, pick], [openState, setOpenState]] = [useState<string | null>(null), useState<string | null>(null)];
  const [isTreePicked, setTreePicked] = useState(false);
  const machinePath = [...root, 'machine'];
  const machine =
    formOf(valueAt(data, root)) === 'machine'
      ? ((valueAt(data, machinePath) ?? {}) as Partial<MachineDefinition>)
      : null;
  const placeOf = ({ path, nodePath = path, form }: Part): string =>
    placeKey(locate(nodePath, form === 'state' || form === 'option' ? 'key' : undefined));
  const litAmong = (parts: Part[] = []): string[] =>
    parts.filter((part) => litPlaces.includes(placeOf(part))).map(({ id }) => id);

  const states = useMemo(() => machine && machineOutline(machine, machinePath), [machine]);
  const litStates = litAmong(states?.boxes);
  const state =
    [openState, ...litStates].flatMap((id) => states?.boxes.find((one) => one.id === id) ?? [])[0] ?? states?.boxes[0];
  const treeRoot = machine ? state?.path : root;
  const tree = treeRoot && treeOutline(valueAt(data, treeRoot), treeRoot);
  const part = (isTreePicked ? tree?.boxes : states && [...states.boxes, ...states.transitions])?.find(
    ({ id }) => id === pickedId,
  );

  const link = (from: string, to: string): void => {
    const index = machine?.transitions?.length ?? 0;
    setValue([...machinePath, 'transitions', index], { from, to, when: false });
    pick(idOf([...machinePath, 'transitions', index]));
    setTreePicked(false);
  };
  const nameOf = (id: string): string => states?.boxes.find((one) => one.id === id)?.title ?? '';
  const breakpointAt = (one: Part): Breakpoint => {
    if (one.form !== 'transition') return { type: 'node', place: placeOf(one), text: one.title };
    const { from = [], to = '' } = valueAt(data, one.path) as Record<string, string>;
    return { type: 'transition', from: [from].flat(), to, text: `${from} → ${to}` };
  };
  return (
    <>
      {states && (
        <Graph
          label="States"
          plan={{ ...states, direction: 'TB' }}
          lit={litStates}
          picked={isTreePicked ? null : pickedId}
          onPick={(id) => (pick(id), setTreePicked(false), nameOf(id) && setOpenState(id))}
          onLink={isFixed ? undefined : (from, to) => link(nameOf(from), nameOf(to))}
        />
      )}
      {states && (
        <div className="pair">
          <b>Inside {state?.title}</b>
          {openState !== null && (
            <button className="quiet" onClick={() => setOpenState(null)}>
              Follow the running state
            </button>
          )}
          <span className="grow" />
          {!isFixed && (
            <Entry
              label="New state"
              value=""
              placeholder="+ new state"
              onCommit={(name) =>
                !Object.hasOwn(machine?.states ?? {}, name.trim()) &&
                setValue([...machinePath, 'states', name.trim()], 'idle')
              }
            />
          )}
        </div>
      )}
      {tree && (
        <Graph
          label="Tree"
          plan={{ ...tree, direction: 'LR', isOrdered: true }}
          lit={litAmong(tree.boxes)}
          picked={isTreePicked ? pickedId : null}
          onPick={(id) => (pick(id), setTreePicked(true), setOpenState(state?.id ?? null))}
        />
      )}
      <section className="form picked" aria-label="The picked node">
        {part ? (
          <div className="pair">
            <h3 className="grow">{part.form === 'transition' ? breakpointAt(part).text : part.title}</h3>
            {part.form === 'machine' && isTreePicked && <button onClick={() => onOpen(part.path)}>Open</button>}
            <button
              aria-pressed={breakpoints.some(({ text }) => text === breakpointAt(part).text)}
              onClick={() => toggleBreakpoint(breakpointAt(part))}
            >
              Break here
            </button>
            {!isFixed && <button onClick={() => showInText(locate(part.path))}>Show text</button>}
          </div>
        ) : (
          <p className="hint">
            ▶ marks what the picked character is running. Click a node to edit it
            {states && ', or drag from the dot on a state’s right to another’s left to add a transition'}.
          </p>
        )}
        {part && !isFixed && (
          <div key={part.id} className="form">
            {part.form === 'state' ? (
              <StateForm machine={machinePath} name={part.title} onLink={(to) => link(part.title, to)} />
            ) : part.form === 'transition' ? (
              <TransitionForm machine={machinePath} path={part.path} />
            ) : part.form === 'option' ? (
              <OptionForm path={part.path} />
            ) : (
              isTreePicked && <NodeForm part={part} />
            )}
          </div>
        )}
      </section>
    </>
  );
}

/** `isFixed` is for a recording, whose brains can be watched but not edited. */
export function BrainPanel({ definitions, isFixed }: { definitions: Definitions; isFixed: boolean }): ReactNode {
  const kind = useRun(({ frame }) => frame?.portrait?.entity.kind) ?? '';
  const [chosen, choose] = useState<{ kind: string; path: Path }>();
  const brains = brainsIn(definitions.data);
  const isLive = chosen?.kind === kind && valueAt(definitions.data, chosen.path) !== undefined;
  const root = (isLive ? chosen.path : brainOf(definitions.data, kind)) ?? brains[0]?.path;
  if (!root) return <p className="sheet hint">No kind has a brain yet. Give one a brain under Rules.</p>;
  const outer = brains.find(({ path }) => `${idOf(root)}/`.startsWith(`${idOf(path)}/`));
  return (
    <div className="sheet fill">
      <div className="chips">
        <select
          aria-label="Brain"
          value={outer?.title}
          onChange={({ target }) => choose({ kind, path: brains[target.selectedIndex].path })}
        >
          {brains.map(({ title }) => (
            <option key={title}>{title}</option>
          ))}
        </select>
        {outer && outer.path.length < root.length && (
          <button onClick={() => choose({ kind, path: outer.path })}>‹ The whole brain</button>
        )}
      </div>
      <Editor key={idOf(root)} {...{ definitions, root, isFixed }} onOpen={(path) => choose({ kind, path })} />
    </div>
  );
}
