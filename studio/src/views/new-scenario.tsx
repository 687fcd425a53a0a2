import { type ReactNode, useEffect, useState } from 'react';
import { freePath } from '../files/new-files.ts';
import { newScenario } from '../files/opening.ts';
import { filesOf, stemOf, summaryOf, type Template, TEMPLATES } from '../templates/templates.ts';
import { Dialog } from '../ui/dialog.tsx';

/** Asks for a template and a name, and opens the new scenario unsaved. */
export function NewScenario({ onClose }: { onClose(): void }): ReactNode {
  const [template, setTemplate] = useState<Template>('blank');
  const [[name, setName], [offered, setOffered], [fault, setFault]] = [useState(''), useState(''), useState('')];
  const usual = (): Promise<string> => freePath(`${template === 'blank' ? 'scenario' : template}.yaml`).then(stemOf);
  useEffect(() => void usual().then(setOffered, () => undefined), [template]);
  const create = async (): Promise<void> => {
    const stem = name.trim() === '' ? await usual() : stemOf(name);
    await newScenario(`${stem}.yaml`, filesOf(template, `${stem}.yaml`, await freePath(`${stem}.txt`)));
  };
  return (
    <Dialog title="New scenario" onClose={onClose}>
      <form
        className="form"
        onSubmit={(event) => (event.preventDefault(), create().catch((error: Error) => setFault(error.message)))}
      >
        <div className="templates" role="radiogroup" aria-label="Start from">
          {(Object.keys(TEMPLATES) as Template[]).map((one) => (
            <label key={one} className="card">
              <b>
                <input
                  type="radio"
                  name="template"
                  aria-label={TEMPLATES[one]}
                  checked={one === template}
                  onChange={() => setTemplate(one)}
                />
                {TEMPLATES[one]}
              </b>
              <span>{summaryOf(one)}</span>
            </label>
          ))}
        </div>
        <p className="fault" role="alert">
          {fault}
        </p>
        <footer className="pair">
          <label htmlFor="new-name">Name</label>
          <input
            id="new-name"
            value={name}
            placeholder={offered}
            autoComplete="off"
            aria-invalid={fault !== ''}
            onChange={({ target }) => (setName(target.value), setFault(''))}
          />
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary">Create</button>
        </footer>
      </form>
    </Dialog>
  );
}
