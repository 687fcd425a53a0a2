import { InputError, type Problem } from 'gumption';
import { type Definitions, readDefinitions } from 'gumption/sim';
import { stringify } from 'yaml';
import { create } from 'zustand';
import { notify } from '../ui/notices.tsx';
import { BUNDLED, fetchBytes, fetchFile, fetchNames, type Stored } from './disk.ts';
import { type Edit, type Path, valueAt } from './edits.ts';
import { plain } from '#plain-text';
import { encode, inStyleOf } from './line-ends.ts';
import { ASSET_FILE, folderOf, nameOf } from './paths.ts';
import { editProject, fileOf } from './project.ts';
import type { Files } from './references.ts';
import { type Changed, joined, type Step, stepOf, takenBack, type Texts } from './steps.ts';
import { copyText } from './yaml/copying.ts';

/** The files of the scenario that is open, and any others that have been edited with it. */
export interface Workspace {
  main: string | null;
  /** A bundled scenario becomes the folder's own when it is saved. */
  origin: 'bundled' | 'folder';
  stored: ReadonlyMap<string, Stored>;
  texts: Texts;
  /** Dropped images and 3D levels that the folder does not have yet. */
  assets: Files;
  undos: Step[];
  redos: Step[];
  /** Counts the changes to `texts`. */
  revision: number;
  /** From the latest texts that could be parsed. */
  definitions: Definitions | null;
  problems: readonly Problem[];
  /** The files whose same words have changed both here and on disk, as they are on disk. */
  clashes: ReadonlyMap<string, Stored>;
  /** Why the last Save failed, for each file that it could not write. */
  failures: readonly string[];
  /** Why the folder cannot be reached. */
  outage: string | null;
}

/** What an opened scenario may start with. */
export type Contents = Partial<Pick<Workspace, 'stored' | 'texts' | 'assets' | 'undos' | 'redos'>>;

const BLANK: Omit<Workspace, 'revision'> = {
  main: null,
  origin: 'bundled',
  stored: new Map(),
  texts: new Map(),
  assets: new Map(),
  undos: [],
  redos: [],
  definitions: null,
  problems: [],
  clashes: new Map(),
  failures: [],
  outage: null,
};
const MOST_UNDOS = 500;

export const useWorkspace = create<Workspace>(() => ({ ...BLANK, revision: 0 }));
const { getState, setState } = useWorkspace;

/** Undefined takes the key away. */
export function withEntry<Value>(map: ReadonlyMap<string, Value>, key: string, value?: Value): Map<string, Value> {
  const next = new Map(map);
  if (value === undefined) next.delete(key);
  else next.set(key, value);
  return next;
}

export function unsaved({ texts, stored }: Pick<Workspace, 'texts' | 'stored'> = getState()): string[] {
  const isSaved = (text: string, file?: Stored): boolean => !!file && !file.absence && text === plain(file.raw);
  return [...texts].filter(([path, text]) => !isSaved(text, stored.get(path))).map(([path]) => path);
}

/** An open file as Save would write it. */
export function rawOf(path: string): string {
  const { stored, texts } = getState();
  return inStyleOf(stored.get(path)?.raw ?? '', texts.get(path) ?? '');
}

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof InputError
    ? error.problems
    : [{ file: getState().main ?? '', line: 1, column: 1, message: String(error) }];
}

/** Has a file open, as it is stored, unless it is already. */
export function hold(path: string, file: Stored): void {
  const { stored, texts } = getState();
  if (!texts.has(path))
    setState({ stored: withEntry(stored, path, file), texts: withEntry(texts, path, plain(file.raw)) });
}

/** A file as it is being edited, without opening it. Undefined when there is none. */
export async function peek(path: string): Promise<Uint8Array | undefined> {
  const { texts, assets, origin } = getState();
  if (texts.has(path)) return encode(rawOf(path));
  const bundled = origin === 'bundled' ? BUNDLED.get(path) : undefined;
  return assets.get(path) ?? (bundled === undefined ? fetchBytes(path) : encode(bundled));
}

/** Gives a file as it is being edited, and opens it if it is text. */
export async function read(path: string): Promise<Uint8Array> {
  const { texts, origin, main } = getState();
  if (!texts.has(path) && !ASSET_FILE.test(path)) {
    const raw = origin === 'bundled' ? BUNDLED.get(path) : undefined;
    const file = raw === undefined ? await fetchFile(path) : { raw };
    if (file && getState().main === main) hold(path, file);
  }
  const text = getState().texts.get(path);
  const bytes = text === undefined ? await peek(path) : encode(text);
  if (!bytes) throw new Error('there is no such file.');
  return bytes;
}

read.list = async (folder: string): Promise<string[]> => {
  const open = [...getState().texts.keys()].filter((path) => (folderOf(path) || './') === `${folder}/`);
  return [...new Set([...open.map(nameOf), ...(await fetchNames(folder))])];
};

/** Null closes the scenario. */
export function openScenario(main: string | null, origin: Workspace['origin'] = 'bundled', contents?: Contents): void {
  setState({ ...BLANK, ...contents, main, origin });
  putTexts(new Map());
}

/** Changes texts with no step to undo. */
export function putTexts(changed: Changed): void {
  const { revision, main } = getState();
  const texts = [...changed].reduce((all, [path, text]) => withEntry(all, path, text), getState().texts);
  setState({ texts, revision: revision + 1 });
  const isCurrent = (): boolean => getState().revision === revision + 1;
  if (main !== null)
    readDefinitions(main, { read }).then(
      (definitions) => isCurrent() && setState({ definitions }),
      (error) => isCurrent() && setState({ problems: problemsOf(error) }),
    );
}

let lastEdit = { gesture: '', at: 0 };

/** Edits that follow each other closely under one `gesture`, such as typing, are undone together. */
export function editTexts(changed: Changed, gesture = ''): void {
  const { undos, texts } = getState();
  const [step, last] = [stepOf(texts, changed), undos.at(-1)];
  if (step.size === 0) return;
  const goesOn = gesture !== '' && gesture === lastEdit.gesture && Date.now() - lastEdit.at < 1000;
  const both = goesOn && last ? joined(last, step) : undefined;
  lastEdit = { gesture, at: Date.now() };
  putTexts(changed);
  setState({ redos: [], undos: both ? undos.with(-1, both) : [...undos, step].slice(-MOST_UNDOS) });
}

export function retrace(from: 'undos' | 'redos'): void {
  const to = from === 'undos' ? 'redos' : 'undos';
  const { texts, [from]: steps, [to]: others } = getState();
  const step = steps.at(-1);
  lastEdit.gesture = '';
  if (!step) return;
  const { changed, kept } = takenBack(step, texts);
  const back = stepOf(texts, changed);
  putTexts(changed);
  setState({ [from]: steps.slice(0, -1), [to]: back.size > 0 ? [...others, back] : others });
  if (kept.length > 0) notify(`Another editor has since changed the same words in ${kept.join(', ')}. Those stay.`);
}

/** Makes some edits, in order, as one step. If one cannot be made, it says why, makes none, and gives false. */
export function edit(edits: readonly Edit[], gesture = ''): boolean {
  const { main, texts, definitions } = getState();
  try {
    if (main !== null) editTexts(editProject({ main, texts, definitions }, edits), gesture);
    return main !== null;
  } catch (error) {
    notify((error as Error).message);
    return false;
  }
}

/** The value at a path, with its comments, as the one item of a YAML list. */
export function sourceAt(path: Path): string {
  const { main, texts, definitions } = getState();
  try {
    return copyText(texts.get(fileOf({ main: main ?? '', definitions }, path)) ?? '', path);
  } catch {
    // While its file cannot be read, the forms show what it used to say.
    return stringify([valueAt(definitions?.data, path)]);
  }
}

export function useValue<Value = unknown>(path: Path): Value | undefined {
  return useWorkspace(({ definitions }) => valueAt(definitions?.data, path)) as Value | undefined;
}

export function useNames(...path: Path): string[] {
  return Object.keys(useValue<object>(path) ?? {});
}
