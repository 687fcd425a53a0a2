import { InputError, type Problem } from 'gumption';
import { type Definitions, readDefinitions } from 'gumption/sim';
import { create } from 'zustand';
import { notify } from '../ui/notices.tsx';
import { BUNDLED, fetchBytes, fetchFile, MESH_FILE, plain, type Stored } from './disk.ts';
import { type Change, changeText, type Path, setAt, valueAt } from './yaml-edit.ts';

type Texts = ReadonlyMap<string, string>;

/** The files of the scenario that is open. */
interface Workspace {
  main: string | null;
  /** A bundled scenario becomes the folder's own when it is saved. */
  origin: 'bundled' | 'folder';
  stored: ReadonlyMap<string, Stored>;
  texts: Texts;
  /** Each entry holds the texts to put back. */
  undos: Texts[];
  redos: Texts[];
  /** Counts the changes to `texts`. */
  revision: number;
  /** From the latest texts that could be parsed. */
  definitions: Definitions | null;
  problems: readonly Problem[];
  /** The files that have changed both here and on disk, as they are on disk. */
  clashes: ReadonlyMap<string, Stored>;
}

const BLANK: Workspace = {
  main: null,
  origin: 'bundled',
  stored: new Map(),
  texts: new Map(),
  undos: [],
  redos: [],
  revision: 0,
  definitions: null,
  problems: [],
  clashes: new Map(),
};
const MOST_UNDOS = 500;

export const useWorkspace = create<Workspace>(() => BLANK);
const { getState, setState } = useWorkspace;

export function withEntry<Value>(map: ReadonlyMap<string, Value>, key: string, value: Value): Map<string, Value> {
  return new Map(map).set(key, value);
}

export function unsaved({ texts, stored }: Workspace = getState()): string[] {
  return [...texts]
    .filter(([path, text]) => !stored.has(path) || text !== plain(stored.get(path)?.raw ?? ''))
    .map(([path]) => path);
}

export function problemsOf(error: unknown): readonly Problem[] {
  return error instanceof InputError
    ? error.problems
    : [{ file: getState().main ?? '', line: 1, column: 1, message: String(error) }];
}

/** Gives a file as it is being edited. */
export async function read(path: string): Promise<Uint8Array> {
  const { texts, origin, main } = getState();
  if (texts.has(path)) return new TextEncoder().encode(texts.get(path));
  if (origin === 'folder' && MESH_FILE.test(path)) return fetchBytes(path);
  const raw = BUNDLED.get(path);
  const file = origin === 'folder' ? await fetchFile(path) : raw === undefined ? null : { raw };
  if (!file) throw new Error('there is no such file.');
  if (getState().main === main && !getState().texts.has(path))
    setState((now) => ({
      stored: withEntry(now.stored, path, file),
      texts: withEntry(now.texts, path, plain(file.raw)),
    }));
  return new TextEncoder().encode(file.raw);
}

/** Null closes the scenario. */
export function openScenario(main: string | null, origin: Workspace['origin'] = 'bundled'): void {
  setState({ ...BLANK, main, origin });
  if (main !== null) putTexts(new Map());
}

/** Changes texts without a step to undo. Gives what they were. */
export function putTexts(changed: Texts): Texts {
  const { texts, revision, main } = getState();
  setState({ texts: new Map([...texts, ...changed]), revision: revision + 1 });
  const isCurrent = (): boolean => getState().revision === revision + 1 && getState().main === main;
  if (main !== null)
    readDefinitions(main, { read }).then(
      (definitions) => isCurrent() && setState({ definitions }),
      (error) => isCurrent() && setState({ problems: problemsOf(error) }),
    );
  return new Map([...changed].map(([path, text]) => [path, texts.get(path) ?? text]));
}

let lastEdit = { gesture: '', at: 0 };

/** Edits that follow each other closely under one `gesture`, such as typing, are undone together. */
export function editTexts(changed: Texts, gesture = ''): void {
  const { undos, texts } = getState();
  if ([...changed].every(([path, text]) => texts.get(path) === text)) return;
  const goesOn = gesture !== '' && gesture === lastEdit.gesture && Date.now() - lastEdit.at < 1000 && undos.length > 0;
  lastEdit = { gesture, at: Date.now() };
  const before = putTexts(changed);
  setState({
    redos: [],
    undos: goesOn
      ? [...undos.slice(0, -1), new Map([...before, ...undos[undos.length - 1]])]
      : [...undos, before].slice(-MOST_UNDOS),
  });
}

export function retrace(from: 'undos' | 'redos'): void {
  const to = from === 'undos' ? 'redos' : 'undos';
  const texts = getState()[from].at(-1);
  lastEdit.gesture = '';
  if (texts) setState({ [from]: getState()[from].slice(0, -1), [to]: [...getState()[to], putTexts(texts)] });
}

/** The file that holds a path. A new definition goes in the scenario's own file. */
function fileOf(path: Path): string {
  const { definitions, main } = getState();
  const known = path[0] === 'level' ? path.slice(0, 3) : path.slice(0, 2);
  return definitions && valueAt(definitions.data, known) !== undefined ? definitions.locate(path).file : (main ?? '');
}

/** Makes some changes as one step. Each is made in a named file, or in the one that holds a path. */
export function change(changes: readonly [where: Path | string, change: Change][], gesture = ''): void {
  const changed = new Map<string, string>();
  try {
    for (const [where, one] of changes) {
      const file = typeof where === 'string' ? where : fileOf(where);
      changed.set(file, changeText(changed.get(file) ?? getState().texts.get(file) ?? '', one));
    }
    editTexts(changed, gesture);
  } catch (error) {
    notify((error as Error).message);
  }
}

/** Undefined deletes. */
export function setValue(path: Path, value: unknown, gesture = ''): void {
  if (value !== undefined || valueAt(getState().definitions?.data, path) !== undefined)
    change([[path, setAt(path, value)]], gesture);
}

export function useValue<Value = unknown>(path: Path): Value | undefined {
  return useWorkspace(({ definitions }) => valueAt(definitions?.data, path)) as Value | undefined;
}

export function useNames(...path: Path): string[] {
  return Object.keys(useValue<object>(path) ?? {});
}
