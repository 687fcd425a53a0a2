import type { Definitions } from 'gumption/sim';
import { isMap } from '../ui/values.ts';
import { type DataEdit, type Edit, type Path, setAt, valueAt } from './edits.ts';
import { isSame } from './meaning.ts';
import { editText, moveBetween, sheetOf } from './yaml/edit-text.ts';

/** A scenario's files, as they are being edited. */
export interface Project {
  main: string;
  texts: ReadonlyMap<string, string>;
  definitions: Definitions | null;
}

/** Files are merged down to a definition's fields. Below that, one file holds the whole value. */
const MERGED_DEPTH = 3;

/** The file that holds a path. A new definition goes in the scenario's own file. */
export function fileOf({ definitions, main }: Pick<Project, 'definitions' | 'main'>, path: Path): string {
  const known = path.slice(0, path[0] === 'level' ? 3 : 2);
  return definitions && valueAt(definitions.data, known) !== undefined ? definitions.locate(path).file : main;
}

/** An edit as edits of single files, since what several files are merged into cannot be written back as one value. */
function split(project: Project, edit: DataEdit): DataEdit[] {
  const { definitions, texts } = project;
  const { path, file = fileOf(project, path) } = edit;
  const old = valueAt(definitions?.data, path);
  if (edit.file !== undefined || edit.op === 'move' || !definitions) return [{ ...edit, file }];
  const isShallow = path.length < MERGED_DEPTH;
  const holders = definitions.files.filter(
    (one) => isShallow && valueAt(sheetOf(texts.get(one) ?? '', one).data, path) !== undefined,
  );
  if (holders.length < 2) return [{ ...edit, file }];
  if (edit.op !== 'set' || edit.value === undefined) return holders.map((one) => ({ ...edit, file: one }));
  const { value } = edit;
  if (!isMap(old) || !isMap(value)) return [{ ...edit, file }];
  return Object.keys({ ...old, ...value })
    .filter((key) => !isSame(valueAt(old, [key]), valueAt(value, [key])))
    .flatMap((key) => split(project, setAt([...path, key], valueAt(value, [key]))));
}

/** `level: FILE` is short for `level: { file: FILE }`. */
function editFile(text: string, edit: DataEdit, file: string): string {
  const [section, field] = edit.path;
  const level = section === 'level' && field !== undefined && valueAt(sheetOf(text, file).data, ['level']);
  if (typeof level !== 'string') return editText(text, edit, file);
  if (edit.op === 'set' && field === 'file') return editText(text, setAt(['level'], edit.value), file);
  if (edit.op === 'set' && edit.value === undefined) return text;
  return editText(editText(text, setAt(['level'], { file: level }), file), edit, file);
}

/** The new texts of the files that some edits change, made in order. Throws, and gives none, if one cannot be made. */
export function editProject(project: Project, edits: readonly Edit[]): Map<string, string> {
  const changed = new Map<string, string>();
  const textOf = (file: string): string => changed.get(file) ?? project.texts.get(file) ?? '';
  // While a file cannot be read, the forms show what it used to say.
  if (edits.some(({ op }) => op !== 'write'))
    for (const file of project.definitions?.files ?? []) sheetOf(textOf(file), file);
  for (const edit of edits) {
    const ends = edit.op === 'move' && !edit.file ? [fileOf(project, edit.path), fileOf(project, edit.to)] : [];
    if (edit.op === 'write') changed.set(edit.file, edit.text);
    else if (edit.op === 'move' && ends[0] !== ends[1])
      moveBetween(textOf(ends[0]), edit.path, textOf(ends[1]), edit.to).forEach((text, end) =>
        changed.set(ends[end], text),
      );
    else
      for (const { file = project.main, ...one } of split(project, edit))
        changed.set(file, editFile(textOf(file), one, file));
  }
  return changed;
}
