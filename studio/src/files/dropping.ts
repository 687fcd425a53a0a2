import ON_A_LEVEL from '../templates/on-a-level.yaml?raw';
import { notify } from '../ui/notices.tsx';
import { useDesk } from '../views/desk.ts';
import { fetchBytes } from './disk.ts';
import { removeAt, setAt } from './edits.ts';
import { gather, type Gathered } from './gather.ts';
import { plain } from '#plain-text';
import { decode, encode, glimpse } from './line-ends.ts';
import { folderListings, isScenario } from './listings.ts';
import { addFiles, asContents, freeFolder, freePath } from './new-files.ts';
import { borrow, openRecording, openSave, show } from './opening.ts';
import { ASSET_FILE, folderOf, IMAGE_FILE, nameOf, PROJECT_FILE, referenceTo, stemOf } from './paths.ts';
import { type Files, referencesIn } from './references.ts';
import { unpack } from './unpack.ts';
import { useWorkspace } from './workspace.ts';
import { editText } from './yaml/edit-text.ts';

/** The likelier first. */
const LEVEL_FILES = [/\.world$/i, /\.(tmx|tmj|ldtk)$/i, /\.(glb|gltf|obj)$/i, /\.(map|txt|hex|xml)$/i, /\.json$/i];

/** What has been drawn on one level means nothing on another. */
const DRAWN = ['areas', 'links', 'changes'];

/** A file of rules alone counts when there is nothing better. */
export function scenariosAmong(dropped: Files): string[] {
  const found = [...dropped].filter(([path, bytes]) => !ASSET_FILE.test(path) && isScenario(path, glimpse(bytes)));
  const loose = [...dropped.keys()].filter((path) => /^[^/]+\.ya?ml$/i.test(path));
  return found.length > 0 ? found.map(([path]) => path) : loose;
}

/** Those that could be a level, and are not another's side file. */
export function levelsAmong(dropped: Files): string[] {
  const named = new Set(
    [...dropped].flatMap(([path, bytes]) => referencesIn(path, bytes).map((one) => nameOf(one.path))),
  );
  const isLevel = ([path, bytes]: [string, Uint8Array]): boolean =>
    !named.has(nameOf(path)) && (!/\.json$/i.test(path) || /"(layers|levels|maps)"\s*:/.test(glimpse(bytes)));
  const paths = [...dropped].filter(isLevel).map(([path]) => path);
  const unknown = paths.filter((path) => !PROJECT_FILE.test(path));
  return [...LEVEL_FILES.flatMap((ending) => paths.filter((path) => ending.test(path))), ...unknown];
}

export function isWorld(path: string): boolean {
  return /\.world$/i.test(path);
}

/** A level with its side files. `file` is its own path among them. */
export async function gatherLevel(path: string, dropped: Files): Promise<Gathered & { file: string }> {
  const file = nameOf(path).replaceAll('#', '-') + (PROJECT_FILE.test(path) ? '' : '.txt');
  // A world's patterns name any of the maps beside it.
  const hasPatterns = isWorld(path) && /"regexp"/.test(glimpse(dropped.get(path) ?? encode('')));
  const maps = [...dropped.keys()].filter(
    (one) => hasPatterns && folderOf(one) === folderOf(path) && /\.(tm[xj]|json)$/i.test(one),
  );
  if (hasPatterns && maps.length === 0) throw new Error(`${file} names its maps by a pattern. Drop them here too.`);
  return {
    ...(await gather(new Map([[path, file], ...maps.map((one) => [one, nameOf(one)] as const)]), dropped)),
    file,
  };
}

/** Gives the open scenario a copy of a level, or starts a scenario on it. `solid` says what its walls are. */
export async function takeLevel(files: Files, file: string, solid?: string | string[]): Promise<void> {
  const { main } = useWorkspace.getState();
  const scenario = main ?? (await freePath(`${stemOf(file.replace(/#.*/, '')).replaceAll('.', '-')}.yaml`));
  const folder = await freeFolder(files, (number) => `${folderOf(scenario)}levels${number > 1 ? `-${number}` : ''}/`);
  const edits = [
    { ...setAt(['level', 'file'], referenceTo(folder + file, scenario)), file: scenario },
    { ...setAt(['level', 'terrain', 'solid'], solid), file: scenario },
  ];
  if (main !== null) addFiles(files, folder, [...DRAWN.map((key) => removeAt(['level', key])), ...edits]);
  else {
    const text = edits.reduce((before, one) => editText(before, one), ON_A_LEVEL);
    const placed = [...files].map(([path, bytes]) => [folder + path, bytes] as const);
    await show({ path: scenario, origin: 'folder' }, asContents(new Map([[scenario, encode(text)], ...placed])));
    useDesk.setState({ panel: 'level' });
  }
  useDesk.setState({ dropped: null });
}

/** Every dropped scenario, with what it names. */
export function gatherScenarios(dropped: Files): Promise<Gathered> {
  return gather(new Map(scenariosAmong(dropped).map((path) => [path, path])), dropped, borrow);
}

/** Opens one of some dropped scenarios. Save will put them all in the folder, where they replace nothing. */
export async function takeScenarios(files: Files, main: string): Promise<void> {
  if (!(await show(null))) return;
  const folder = await freeFolder(files, (number) => (number === 1 ? '' : `${stemOf(main)}-${number}/`));
  await show({ path: folder + main, origin: 'folder' }, asContents(files, folder));
}

/** The folder's own scenario, if that is what was dropped. */
async function ownListing(path: string, bytes: Uint8Array): Promise<string | undefined> {
  for (const listing of (await folderListings()).listings.filter((one) => nameOf(one.path) === path)) {
    const there = await fetchBytes(listing.path);
    if (there && glimpse(there) === glimpse(bytes)) return listing.path;
  }
  return undefined;
}

async function take(files: Files): Promise<unknown> {
  const [[name, bytes] = ['', new Uint8Array()]] = files;
  const sort = /^\s*\{\s*"gumption(Recording|Save)"/.exec(glimpse(bytes.subarray(0, 200)))?.[1];
  if (sort && folderOf(name) === '')
    return (sort === 'Save' ? openSave : openRecording)(JSON.parse(plain(decode(bytes))), name);
  // While a dialog asks for side files, a drop adds to what it has.
  const dropped = new Map([...(useDesk.getState().dropped ?? []), ...files]);
  const scenarios = scenariosAmong(dropped);
  if (scenarios.length + levelsAmong(dropped).length === 0) throw new Error('there is no scenario or level in it.');
  const own = dropped.size === 1 && scenarios.length === 1 ? await ownListing(name, bytes) : undefined;
  if (own) return show({ path: own, origin: 'folder' });
  if (scenarios.length === 1) {
    const gathered = await gatherScenarios(dropped);
    if ([...gathered.borrowed, ...gathered.missing].every((path) => IMAGE_FILE.test(path)))
      return takeScenarios(gathered.files, scenarios[0]);
  }
  return useDesk.setState({ dropped });
}

/** A recording, a save, a level with its side files, a scenario, or a folder or a zip of those, by their paths. */
export async function openFiles(given: ReadonlyMap<string, File> | Promise<ReadonlyMap<string, File>>): Promise<void> {
  let name = 'That';
  try {
    const files = await given;
    if (files.size === 0) return;
    [name] = [...files.keys()][0].split('/');
    await take(await unpack(files));
  } catch (error) {
    notify(`${name} cannot be opened: ${(error as Error).message}`);
  }
}
