import { InputError, inputError, type Problem } from '../../core/errors.ts';
import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import { Entry } from '../../level/parse/entry.ts';
import { parseJsonValue } from '../../level/parse/json.ts';
import { isXml, type XmlElement } from '../../level/parse/xml-element.ts';
import { parseXml } from '../../level/parse/xml.ts';
import { isBehavior3, readBehavior3 } from './behavior3/read.ts';
import { readBtcpp } from './btcpp/read.ts';
import { ImportedTrees, type TreeFormat } from './imported.ts';
import { parseMdsl } from './mistreevous/mdsl.ts';
import { readMistreevous } from './mistreevous/read.ts';
import type { Reading } from './source.ts';

/** Files read at once, with those that they include. */
const MOST_FILES = 1000;

const FORMATS = 'mistreevous (MDSL or JSON), Behavior3 (JSON) or BehaviorTree.CPP (XML)';

const READERS: Record<TreeFormat, (roots: Entry[]) => Reading> = {
  mistreevous: readMistreevous,
  Behavior3: readBehavior3,
  'BehaviorTree.CPP': (roots) => readBtcpp(roots as XmlElement[]),
};

interface Parsed {
  file: string;
  format: TreeFormat;
  roots: Entry[];
}

/** Reads one file's text, whose format is told from its content. `file` names it in faults. */
export function readTrees(text: string, file = '<tree>'): ImportedTrees {
  const parsed = parse(text, file);
  const unread = includesOf(parsed).map(({ at }) => ({ ...at, message: 'only loadTrees follows an include.' }));
  return pool([parsed], unread);
}

/** Reads files of one format, and all that they include. Their trees can use each other. */
export async function loadTrees(
  paths: string | readonly string[],
  { read }: { read: ReadFile },
): Promise<ImportedTrees> {
  const files = new Map<string, Parsed>();
  const notes: Problem[] = [];
  const add = async (file: string, text: string): Promise<void> => {
    if (files.size === MOST_FILES) throw inputError(file, `the trees are in more than ${MOST_FILES} files.`);
    const parsed = parse(text, file);
    files.set(resolvePath('', file), parsed);
    for (const include of includesOf(parsed)) {
      const path = resolvePath(file, include.text('path'));
      if (files.has(resolvePath('', path))) continue;
      const inner = await readIncluded(read, path, include, notes);
      if (inner !== undefined) await add(path, inner);
    }
  };
  for (const path of [paths].flat()) if (!files.has(resolvePath('', path))) await add(path, await readText(read, path));
  if (files.size === 0) throw new RangeError('Give at least one file.');
  return pool([...files.values()], notes);
}

/** A file that cannot be had is a note: its trees are then listed for the game to supply. */
async function readIncluded(
  read: ReadFile,
  path: string,
  include: Entry,
  notes: Problem[],
): Promise<string | undefined> {
  try {
    if (!include.has('ros_pkg')) return await readText(read, path, include.at);
    notes.push({ ...include.at, message: 'this include is in a ROS package. Give its file beside this one.' });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notes.push(...error.problems);
  }
  return undefined;
}

function includesOf({ format, roots }: Parsed): XmlElement[] {
  return format === 'BehaviorTree.CPP' ? (roots[0] as XmlElement).all('include') : [];
}

function parse(written: string, file: string): Parsed {
  const text = written.replace(/^\uFEFF/, '');
  if (isXml(text)) return { file, format: 'BehaviorTree.CPP', roots: [parseXml(text, file)] };
  const start = withoutLeadingComments(text);
  if (start === '') throw inputError(file, 'this file is empty.');
  if (/^[a-z]+\s*([[{]|(while|until|entry|step|exit)\b)/i.test(start))
    return { file, format: 'mistreevous', roots: parseMdsl(text, file) };
  const roots = /^[[{]/.test(start) ? [parseJsonValue(text, file)].flat() : [];
  if (roots.length > 0 && roots.every((root) => root instanceof Entry)) {
    if (isBehavior3(roots[0])) return { file, format: 'Behavior3', roots };
    if (roots[0].has('type')) return { file, format: 'mistreevous', roots };
  }
  throw inputError(file, `this is not a behaviour tree of ${FORMATS}.`);
}

function withoutLeadingComments(text: string): string {
  const blank = /\s+|\/\/.*|\/\*[^]*?\*\//y;
  let offset = 0;
  while (blank.test(text)) offset = blank.lastIndex;
  return text.slice(offset);
}

function pool(files: readonly Parsed[], notes: readonly Problem[]): ImportedTrees {
  const [{ file, format }] = files;
  const odd = files.find((other) => other.format !== format);
  if (odd) throw inputError(odd.file, `this is a ${odd.format} file, and "${file}" is a ${format} one.`);
  const reading = READERS[format](files.flatMap(({ roots }) => roots));
  if (reading.trees.length === 0)
    throw new InputError([...notes, { file, line: 1, column: 1, message: 'there is no tree in this file.' }]);
  return new ImportedTrees(format, { ...reading, notes: [...notes, ...reading.notes] });
}
