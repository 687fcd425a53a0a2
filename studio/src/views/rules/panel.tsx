import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { checkedName, renameDefinition } from '../../files/definitions.ts';
import { type Path, removeAt, setAt, valueAt } from '../../files/edits.ts';
import { edit, useNames } from '../../files/workspace.ts';
import { Entry } from '../../ui/fields.tsx';
import { createKept } from '../../ui/kept.ts';
import { Tabs } from '../../ui/tabs.tsx';
import { keysOf } from '../../ui/values.ts';
import { addEntry, renameEntry } from '../form/commands.ts';
import { Explained, FaultMark } from '../form/frames.tsx';
import { schemaAt } from '../form/shape.ts';
import { useData, useSchema } from '../form/state.ts';
import { type Beside, Writes } from '../writes.tsx';
import { Deletion } from './deletion.tsx';
import { ActionForm, AttributeForm, JobForm, KindForm, WorldForm } from './forms.tsx';
import { completed, keyOf, SECTIONS, TOPICS } from './layout.ts';
import { Fields } from './sheet.tsx';
import { TryIt } from './try-it.tsx';

type Section = keyof typeof SECTIONS;
type Tab = Section | 'scenario';

const FORMS = { attributes: AttributeForm, kinds: KindForm, actions: ActionForm, world: WorldForm, jobs: JobForm };
const TABS = {
  ...Object.fromEntries(Object.entries(SECTIONS).map(([key, { title }]) => [key, title])),
  scenario: 'Scenario',
} as Record<Tab, string>;

/** A reload, or a visit to a brain, comes back to the same form. */
const usePlace = createKept<{ tab: Tab } & Partial<Record<Tab, string>>>('rules', { tab: 'actions' });

/** Tab stops once in it, and the arrows go through it. */
function Pages({
  tab,
  pages,
  current,
  children,
}: {
  tab: Tab;
  pages: Record<string, Path[]>;
  current?: string;
  children?: ReactNode;
}): ReactNode {
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const { previousElementSibling: up, nextElementSibling: down } = event.currentTarget;
    const next = event.key === 'ArrowUp' ? up : event.key === 'ArrowDown' ? down : null;
    if (!(next instanceof HTMLButtonElement)) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  return (
    <nav aria-label={TABS[tab]}>
      {Object.entries(pages).map(([name, paths]) => (
        <button
          key={name}
          className="quiet"
          aria-pressed={name === current}
          tabIndex={name === current ? 0 : -1}
          onKeyDown={onKeyDown}
          onClick={() => usePlace.setState({ [tab]: name })}
        >
          {name}
          <FaultMark paths={paths} />
        </button>
      ))}
      {children}
    </nav>
  );
}

/** What a definition's form writes outside that definition. */
function besideOf(data: unknown, section: Section, name: string): Beside[] {
  if (section === 'kinds') return [['how many', ['place', name]]];
  return section === 'actions'
    ? keysOf(valueAt(data, ['kinds'])).map((kind) => ['done by', ['kinds', kind, 'can']])
    : [];
}

function Definitions({ section }: { section: Section }): ReactNode {
  const [data, schema, names, picked] = [
    useData(),
    useSchema(),
    useNames(section),
    usePlace((place) => place[section]),
  ];
  const [isDeleting, setDeleting] = useState(false);
  // With none picked, the form must not turn to a definition that another editor puts first.
  const shown = useRef<string>(undefined);
  const name = [picked, shown.current].find((one) => one !== undefined && names.includes(one)) ?? names.at(0);
  useEffect(() => void (shown.current = name));
  const [Form, { noun }] = [FORMS[section], SECTIONS[section]];
  const pick = (one: string): void => usePlace.setState({ [section]: one.trim() });
  // Nothing in a scenario refers to a job by its name.
  const add = async (typed: string): Promise<void> => {
    edit(
      section === 'jobs'
        ? addEntry(data, [section], typed, { ...schemaAt(schema, [section, '']), required: ['do'] })
        : [setAt([section, await checkedName(section, typed)], {})],
    );
    pick(typed);
  };
  const rename = async (typed: string, from: string): Promise<void> => {
    if (section === 'jobs') edit(renameEntry(data, [section], from, typed));
    else await renameDefinition(section, from, typed);
    pick(typed);
  };
  return (
    <div className="rules">
      <Pages tab={section} current={name} pages={Object.fromEntries(names.map((one) => [one, [[section, one]]]))}>
        <Entry label={`New ${noun}`} value="" placeholder={`+ new ${noun}`} onCommit={add} />
      </Pages>
      {name === undefined ? (
        <p className="hint">
          {schemaAt(schema, [section])?.description} Type a name on the left to make the first {noun}.
        </p>
      ) : (
        <Explained label={`The ${noun} ${name}`}>
          <div className="pair title">
            <Entry label="Name" value={name} onCommit={(typed) => rename(typed, name)} />
            {section === 'jobs' ? (
              <button onClick={() => edit([removeAt([section, name])])}>Delete</button>
            ) : (
              <button onClick={() => setDeleting(true)}>Delete…</button>
            )}
          </div>
          <Writes path={[section, name]} beside={besideOf(data, section, name)} />
          <Form key={name} name={name} />
        </Explained>
      )}
      {isDeleting && section !== 'jobs' && name !== undefined && (
        <Deletion {...{ section, name }} onClose={() => setDeleting(false)} />
      )}
    </div>
  );
}

/** All that has no tab of its own. */
function Topics(): ReactNode {
  const [data, schema, picked] = [useData(), useSchema(), usePlace((place) => place.scenario)];
  const keys = [...new Set([schema.properties, data].flatMap(keysOf))].filter(
    (key) => key !== '$schema' && !Object.hasOwn(SECTIONS, key),
  );
  const topics = completed(TOPICS, keys);
  const topic = picked !== undefined && picked in topics ? picked : 'General';
  const pathsOf = (name: string): Path[] => topics[name].map((field) => [keyOf(field)]);
  return (
    <div className="rules">
      <Pages
        tab="scenario"
        current={topic}
        pages={Object.fromEntries(Object.keys(topics).map((name) => [name, pathsOf(name)]))}
      />
      <Explained key={topic} label={topic}>
        {topics[topic].length === 1 && <p className="hint">{schemaAt(schema, pathsOf(topic)[0])?.description}</p>}
        <Writes path={pathsOf(topic)[0]} beside={pathsOf(topic).map((path) => [String(path[0]), path])} />
        <div className="fields">
          <Fields path={[]} fields={topics[topic]} />
        </div>
      </Explained>
    </div>
  );
}

export function RulesPanel(): ReactNode {
  const tab = usePlace((place) => place.tab);
  return (
    <div className="sheet fill">
      <Tabs label="Rules" tabs={TABS} current={tab} onPick={(next) => usePlace.setState({ tab: next })} />
      {tab === 'scenario' ? <Topics /> : <Definitions key={tab} section={tab} />}
      <TryIt />
    </div>
  );
}
