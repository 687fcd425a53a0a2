import type { TrialPlan } from 'gumption';
import { type ReactNode, useEffect, useState } from 'react';
import { parse } from 'yaml';
import { renameIn, type Section, type Use, usesIn } from '../../files/uses.ts';
import { change, editTexts, setValue, useNames, useWorkspace } from '../../files/workspace.ts';
import { setAt, valueAt } from '../../files/yaml-edit.ts';
import { session, useRun } from '../../run/run.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Entry } from '../../ui/fields.tsx';
import { Tabs } from '../../ui/tabs.tsx';
import { CharacterPicker } from '../character.tsx';
import { showInText } from '../desk.ts';
import { ActionForm, AttributeForm, KindForm, WorldForm } from './forms.tsx';

const SECTIONS = { attributes: 'Attributes', kinds: 'Objects', actions: 'Actions', world: 'World' };
const NOUNS = { attributes: 'attribute', kinds: 'object', actions: 'action', world: 'world attribute' };
const FORMS = { attributes: AttributeForm, kinds: KindForm, actions: ActionForm, world: WorldForm };

function usesOf(section: Section, name: string): { file: string; text: string; uses: Use[] }[] {
  const { definitions, texts } = useWorkspace.getState();
  return (definitions?.files ?? []).map((file) => {
    const text = texts.get(file) ?? '';
    return { file, text, uses: usesIn(text, section, name, definitions?.data ?? {}) };
  });
}

function checkedName(typed: string, taken: readonly string[]): string {
  const name = typed.trim();
  if (!/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name))
    throw new Error('A name starts with a letter, and has only letters, digits and _.');
  if (taken.includes(name)) throw new Error(`"${name}" is taken.`);
  return name;
}

function Deletion({ section, name, onClose }: { section: Section; name: string; onClose(): void }): ReactNode {
  const files = usesOf(section, name);
  const places = files.flatMap(({ file, text, uses }) =>
    uses
      .filter(({ isDefinition }) => !isDefinition)
      .map(({ offset }) => {
        const lines = text.slice(0, offset).split('\n');
        return {
          file,
          line: lines.length,
          column: lines[lines.length - 1].length + 1,
          source: text.split('\n')[lines.length - 1].trim(),
        };
      }),
  );
  const remove = (): void => {
    const holders = files.filter(({ text }) => valueAt(parse(text), [section, name]) !== undefined);
    change(holders.map(({ file }) => [file, setAt([section, name], undefined)]));
    onClose();
  };
  return (
    <Dialog title={`Delete ${name}?`} onClose={onClose}>
      <p>{places.length > 0 ? 'These use it, and will need mending:' : 'Nothing uses it.'}</p>
      <ul className="uses">
        {places.map((place, index) => (
          <li key={index}>
            <button className="quiet" onClick={() => showInText(place)}>
              {place.file}:{place.line}
            </button>
            <code>{place.source}</code>
          </li>
        ))}
      </ul>
      <footer>
        <button onClick={onClose}>Cancel</button>
        <button className="primary" onClick={remove}>
          Delete
        </button>
      </footer>
    </Dialog>
  );
}

function TryIt(): ReactNode {
  const { frame, selected, setting } = useRun();
  const [[goal, setGoal], [result, setResult]] = [
    useState(''),
    useState<Pick<TrialPlan, 'steps' | 'why'> | null>(null),
  ];
  const id = selected ?? frame?.bodies.find(({ isCharacter }) => isCharacter)?.id;
  useEffect(() => {
    if (goal === '' || id === undefined) return setResult(null);
    session.tryGoal(id, goal).then(
      (found) => setResult(found.status === 'found' ? found : { steps: [], why: `No plan: ${found.why}` }),
      (error: Error) => setResult({ steps: [], why: error.message.replace(/^\S+\s+/, '') }),
    );
  }, [goal, id, setting]);
  return (
    <section className="try" aria-label="Try it">
      <div className="pair">
        <b>Try it</b>
        {frame && <CharacterPicker frame={frame} />}
        <Entry label="Goal" value={goal} placeholder="a goal, such as hunger < 10" onCommit={setGoal} />
      </div>
      {result && (
        <p>
          {result.steps.length > 0 && <b>{result.steps.join(' → ')}. </b>}
          {result.why}
        </p>
      )}
    </section>
  );
}

export function RulesPanel(): ReactNode {
  const [section, setSection] = useState<Section>('actions');
  const [[picked, pick], [isDeleting, setDeleting]] = [useState(''), useState(false)];
  const names = useNames(section);
  const name = names.includes(picked) ? picked : names[0];
  const [Form, noun] = [FORMS[section], NOUNS[section]];
  const add = (typed: string): void => {
    setValue([section, checkedName(typed, names)], {});
    pick(typed.trim());
  };
  const rename = (typed: string): void => {
    const to = checkedName(typed, names);
    editTexts(new Map(usesOf(section, name).map(({ file, text, uses }) => [file, renameIn(text, uses, name, to)])));
    pick(to);
  };
  return (
    <div className="sheet fill">
      <Tabs label="Rules" tabs={SECTIONS} current={section} onPick={setSection} />
      <div className="rules">
        <nav aria-label={SECTIONS[section]}>
          {names.map((one) => (
            <button key={one} className="quiet" aria-pressed={one === name} onClick={() => pick(one)}>
              {one}
            </button>
          ))}
          <Entry label={`New ${noun}`} value="" placeholder={`+ new ${noun}`} onCommit={add} />
        </nav>
        {name !== undefined && (
          <section key={section + name} className="form" aria-label={`The ${noun} ${name}`}>
            <div className="pair title">
              <Entry label="Name" value={name} onCommit={rename} />
              <button onClick={() => setDeleting(true)}>Delete…</button>
            </div>
            <Form name={name} />
          </section>
        )}
      </div>
      <TryIt />
      {isDeleting && <Deletion {...{ section, name }} onClose={() => setDeleting(false)} />}
    </div>
  );
}
