import { type ReactNode, useEffect, useRef, useState } from 'react';
import { HAS_FOLDER } from '../files/disk.ts';
import { openFiles } from '../files/dropping.ts';
import { freePath } from '../files/new-files.ts';
import { type Copying, planCopies, saveAs } from '../files/save-as.ts';
import { save } from '../files/saving.ts';
import { retrace, useWorkspace } from '../files/workspace.ts';
import { Dialog } from '../ui/dialog.tsx';

/** `isFolder` picks a whole folder. */
export function OpenButton({ label = 'Open…', isFolder }: { label?: string; isFolder?: boolean }): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const open = async (picker: HTMLInputElement): Promise<void> => {
    await openFiles(new Map(Array.from(picker.files ?? [], (file) => [file.webkitRelativePath || file.name, file])));
    picker.value = '';
  };
  const title = isFolder
    ? 'A folder of scenarios or levels'
    : 'A scenario, a zip, a recording, a save, or a level with its side files';
  return (
    <>
      <button title={title} onClick={() => input.current?.click()}>
        {label}
      </button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        {...(isFolder && { webkitdirectory: '' })}
        onChange={({ target }) => open(target)}
      />
    </>
  );
}

function SaveAs({ name, onClose }: { name: string; onClose(): void }): ReactNode {
  const [typed, setTyped] = useState(name);
  const [plan, setPlan] = useState<Copying | Error>();
  useEffect(() => {
    let isCurrent = true;
    const show = (found: Copying | Error): unknown => isCurrent && setPlan(found);
    planCopies(typed).then(show, show);
    return () => void (isCurrent = false);
  }, [typed]);
  const accept = (): Promise<void> => planCopies(typed).then((latest) => (onClose(), saveAs(latest)), setPlan);
  return (
    <Dialog title="Save as" onClose={onClose}>
      <form className="save-as" onSubmit={(event) => (event.preventDefault(), accept())}>
        <input
          aria-label="The copy’s name"
          value={typed}
          spellCheck={false}
          onFocus={({ target }) => target.select()}
          onChange={({ target }) => setTyped(target.value)}
        />
        {plan instanceof Error ? (
          <p role="alert" className="fault">
            {plan.message}
          </p>
        ) : (
          <p className="hint">
            {plan && `This makes ${[...plan.copies.values()].join(', ')}. `}
            The original stays as it was last saved. Files that you have not edited stay shared.
          </p>
        )}
        <footer>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
          <button className="primary">Save the copy</button>
        </footer>
      </form>
    </Dialog>
  );
}

export function FileButtons(): ReactNode {
  const { main, undos, redos, origin } = useWorkspace();
  const [copyName, setCopyName] = useState<string | null>(null);
  const hint = !HAS_FOLDER
    ? 'Download the files'
    : origin === 'bundled'
      ? 'Copy the files into your folder'
      : 'Write the files';
  const ask = (path: string): Promise<void> => freePath(path).then(setCopyName, () => setCopyName(path));
  return (
    <div>
      <button disabled={undos.length === 0} onClick={() => retrace('undos')}>
        Undo
      </button>
      <button disabled={redos.length === 0} onClick={() => retrace('redos')}>
        Redo
      </button>
      <OpenButton />
      <button disabled={main === null} title={`${hint} (Ctrl+S)`} onClick={save}>
        Save
      </button>
      <button disabled={main === null} onClick={() => ask(main ?? '')}>
        Save as…
      </button>
      {copyName !== null && <SaveAs name={copyName} onClose={() => setCopyName(null)} />}
    </div>
  );
}
