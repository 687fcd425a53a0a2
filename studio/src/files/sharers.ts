import type { ScenarioDefinition } from 'gumption';
import { readDefinitions } from 'gumption/sim';
import { fetchFile, type Stored } from './disk.ts';
import { plain } from '#plain-text';
import { encode } from './line-ends.ts';
import { folderListings, isScenario } from './listings.ts';
import { useWorkspace } from './workspace.ts';

/** A scenario of the folder, as it is being edited. */
export interface Member {
  main: string;
  /** Its own and its includes; or, if it has a fault, those that were reached. */
  files: string[];
  /** Undefined if one of them cannot be read. */
  data?: ScenarioDefinition;
}

export interface Survey {
  /** The open one first. */
  members: Member[];
  textOf(file: string): string;
  /** The files that are not open. */
  fetched: ReadonlyMap<string, Stored>;
}

/** Every scenario of the folder, with what each is made of. */
export async function surveyFolder(): Promise<Survey> {
  const { listings } = await folderListings();
  const fetched = new Map<string, Stored>();
  const textOf = (file: string): string =>
    useWorkspace.getState().texts.get(file) ?? plain(fetched.get(file)?.raw ?? '');
  const memberOf = async (main: string): Promise<Member> => {
    const files: string[] = [];
    const read = async (path: string): Promise<Uint8Array> => {
      if (!useWorkspace.getState().texts.has(path) && !fetched.has(path)) {
        const file = await fetchFile(path);
        if (!file) throw new Error('there is no such file.');
        fetched.set(path, file);
      }
      files.push(path);
      return encode(textOf(path));
    };
    const definitions = await readDefinitions(main, { read }).catch(() => undefined);
    return { main, files, data: definitions?.data };
  };
  const { main, texts } = useWorkspace.getState();
  const open = [...texts].filter(([path, text]) => isScenario(path, text)).map(([path]) => path);
  const mains = new Set([main ?? '', ...open, ...listings.map(({ path }) => path)]);
  return { members: await Promise.all([...mains].map(memberOf)), textOf, fetched };
}
