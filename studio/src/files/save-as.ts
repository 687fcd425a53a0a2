import { plain } from '#plain-text';
import { decode } from './line-ends.ts';
import { freePath, isTaken } from './new-files.ts';
import { inTurn } from './outside-edits.ts';
import { ASSET_FILE, folderOf, isOutside, nameOf, resolve, stemOf } from './paths.ts';
import { type Files, filesFrom, referencesIn, relocated } from './references.ts';
import { save } from './saving.ts';
import type { Step } from './steps.ts';
import { peek, putTexts, unsaved, useWorkspace } from './workspace.ts';

const { getState, setState } = useWorkspace;

export interface Copying {
  files: Files;
  /** Each new path by the old one, the scenario's own first. */
  copies: ReadonlyMap<string, string>;
}

async function checkedPath(typed: string, main: string): Promise<string> {
  const [name, ending] = [typed.trim(), /\.\w+$/.exec(main)?.[0] ?? '.yaml'];
  const path = resolve('', /\.(ya?ml|json)$/i.test(name) ? name : name + ending);
  if (stemOf(path) === '' || /[<>:"|?*#]/.test(path) || /(^|\/)\.(?!\.\/)/.test(path))
    throw new Error('Type a file’s name, with none of < > : " | ? * # and no dot at its start.');
  if (isOutside(path)) throw new Error('It must be inside the studio’s folder.');
  if (/\.json$/i.test(path) && !/\.json$/i.test(main))
    throw new Error(`It is YAML, so its name must end in ${ending}.`);
  if (await isTaken(path)) throw new Error(`${path} is there already.`);
  return path;
}

/** What Save as would copy, so that the scenario that it came from stays as it is. Throws for a name that will not do. */
export async function planCopies(typed: string): Promise<Copying> {
  const { stored } = getState();
  const main = getState().main ?? '';
  const target = await checkedPath(typed, main);
  const files = await filesFrom([main], (path) => peek(path).catch(() => undefined));
  const isOld = (path: string): boolean => stored.has(path) && stored.get(path)?.absence !== 'new';
  const copied = new Set([main, ...unsaved().filter((path) => files.has(path) && isOld(path))]);
  const named = [...files].map(([path, bytes]) => [path, referencesIn(path, bytes)] as const);
  for (const path of copied)
    for (const [other, references] of named) if (references.some((one) => one.path === path)) copied.add(other);
  const copies = new Map([[main, target]]);
  for (const path of [...copied].slice(1)) {
    const clashes = [...copied].filter((other) => nameOf(other) === nameOf(path)).length > 1;
    const name = clashes ? path.replaceAll('/', '-') : nameOf(path);
    copies.set(path, await freePath(`${folderOf(target)}${stemOf(target)}.${name}`));
  }
  return { files, copies };
}

/** Goes on with the copies in place of the originals, and saves them. */
export async function saveAs({ files, copies }: Copying): Promise<void> {
  const placeOf = (path: string): string => copies.get(path) ?? path;
  const moved = (step: Step): Step => new Map([...step].map(([path, texts]) => [placeOf(path), texts]));
  await inTurn(async () => {
    const { main, undos, redos, texts } = getState();
    const stored = new Map(getState().stored);
    // Edits to other scenarios, as by a rename, belong with the originals, which stay as they were.
    const others = [...texts.keys()].filter((path) => !files.has(path) && stored.get(path)?.absence !== 'new');
    const changed = new Map<string, string | undefined>([...others, ...copies.keys()].map((path) => [path, undefined]));
    for (const [path, bytes] of files) {
      if (!copies.has(path) || ASSET_FILE.test(path)) continue;
      const raw = decode(relocated(path, placeOf(path), bytes, placeOf));
      stored.set(placeOf(path), { raw, absence: 'new' });
      changed.set(placeOf(path), plain(raw));
    }
    setState({
      main: placeOf(main ?? ''),
      stored,
      undos: undos.map(moved),
      redos: redos.map(moved),
      clashes: new Map(),
    });
    putTexts(changed);
  });
  await save();
}
