import { checkScenario } from 'gumption';
import { notify } from '../ui/notices.tsx';
import { removeAt, valueAt } from './edits.ts';
import { nameOf } from './paths.ts';
import { type Member, type Survey, surveyFolder } from './sharers.ts';
import { renameIn, type Section, type Use, usesIn } from './uses.ts';
import { edit, editTexts, hold, useWorkspace } from './workspace.ts';
import { sheetOf } from './yaml/edit-text.ts';

/** Where a name is used. */
export interface Place {
  file: string;
  line: number;
  column: number;
  source: string;
}

/** An expression can name any of these, so no two of them may share a name. */
const NAMED_ALIKE: Record<string, string> = {
  attributes: 'an attribute',
  kinds: 'an object',
  things: 'a thing',
  items: 'an item',
  blackboard: 'an entry of the blackboard',
};

/** Where a name stands, in each file of each scenario that changing it would reach. */
interface Reach {
  survey: Survey;
  members: Member[];
  uses: Map<string, Use[]>;
}

async function reachOf(section: Section, name: string): Promise<Reach> {
  const survey = await surveyFolder();
  const { members: all, textOf } = survey;
  const [members, uses] = [new Set([all[0]]), new Map<string, Use[]>()];
  for (const { main, files, data } of members) {
    for (const file of files) sheetOf(textOf(file), file);
    if (!data) throw new Error(`Mend the text first: ${main}, or a file that it includes, cannot be read.`);
    for (const file of files.filter((one) => !uses.get(one)?.length)) {
      const found = usesIn(textOf(file), section, name, data);
      uses.set(file, found);
      // What a faulty scenario includes is not known, but its text would name the file.
      const shares = (other: Member): boolean =>
        other.files.includes(file) || (!other.data && other.files.some((one) => textOf(one).includes(nameOf(file))));
      if (found.length > 0) for (const other of all.filter(shares)) members.add(other);
    }
  }
  return { survey, members: [...members], uses };
}

function placeOf(file: string, text: string, offset: number): Place {
  const lines = text.slice(0, offset).split('\n');
  const source = text.split('\n')[lines.length - 1].trim();
  return { file, line: lines.length, column: lines[lines.length - 1].length + 1, source };
}

function refuseTaken(section: string, name: string, data: unknown, where = ''): void {
  for (const other of section in NAMED_ALIKE ? Object.keys(NAMED_ALIKE) : [section])
    if (valueAt(data, [other, name]) !== undefined)
      throw new Error(`"${name}" is taken${other === section ? '' : ` by ${NAMED_ALIKE[other]}`}${where}.`);
}

/** A name for a new definition. Throws if it is reserved, or taken in the open scenario. */
export async function checkedName(section: Section, typed: string): Promise<string> {
  const name = typed.trim();
  if (!/^\p{L}[\p{L}\p{M}\p{N}_]*$/u.test(name))
    throw new Error('A name starts with a letter, and has only letters, digits and _.');
  refuseTaken(section, name, useWorkspace.getState().definitions?.data);
  const probes = { things: { kind: `${name}Kind` }, trees: 'idle', tasks: [{ do: [] }] } as Record<string, unknown>;
  const [problem] = await checkScenario({
    kinds: { [`${name}Kind`]: {} },
    [section]: { [name]: probes[section] ?? {} },
  });
  if (problem) throw new Error(problem.message.includes(`"${name}"`) ? problem.message : `"${name}" is reserved.`);
  return name;
}

/** Every line that uses a definition, in every scenario that shares it. */
export async function findUses(section: Section, name: string): Promise<Place[]> {
  const { survey, uses } = await reachOf(section, name);
  return [...uses].flatMap(([file, found]) =>
    found
      .filter(({ isDefinition }) => !isDefinition)
      .map(({ offset }) => placeOf(file, survey.textOf(file), offset))
      .filter(({ line }, index, all) => line !== all[index - 1]?.line),
  );
}

/** Renames a definition and its uses, in every scenario that shares it, as one step. Gives the new name. */
export async function renameDefinition(section: Section, from: string, typed: string): Promise<string> {
  if (typed.trim() === from) return from;
  const to = await checkedName(section, typed);
  const { survey, members, uses } = await reachOf(section, from);
  for (const { main, files, data = {} } of members) {
    refuseTaken(section, to, data, ` in ${main}`);
    // Otherwise two things would have one name, and renaming back could not tell them apart.
    for (const file of files) {
      const [use] = usesIn(survey.textOf(file), section, to, { ...data, [section]: { ...data[section], [to]: {} } });
      if (use)
        throw new Error(
          `"${to}" means something else already, at ${file}:${placeOf(file, survey.textOf(file), use.offset).line}.`,
        );
    }
  }
  const changed = [...uses].filter(([, found]) => found.length > 0);
  for (const [path, file] of survey.fetched) if (uses.get(path)?.length) hold(path, file);
  editTexts(new Map(changed.map(([file, found]) => [file, renameIn(survey.textOf(file), found, from, to)])));
  if (changed.length > 1) notify(`Renamed in ${changed.map(([file]) => file).join(', ')}.`);
  return to;
}

/** Takes a definition from each of the open scenario's files that has it. Its uses stay, to be mended. */
export async function deleteDefinition(section: Section, name: string): Promise<void> {
  const { members, uses } = await reachOf(section, name);
  const holders = members[0].files.filter((file) => uses.get(file)?.some(({ isDefinition }) => isDefinition));
  edit(holders.map((file) => ({ ...removeAt([section, name]), file })));
}
