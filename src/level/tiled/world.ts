import { inputError, type SourcePosition } from '../../core/errors.ts';
import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import type { Point } from '../../core/geometry.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import { baseName, type Draft } from '../draft.ts';
import { MOST_MAPS, MOST_TILES } from '../limits.ts';
import type { Entry } from '../parse/entry.ts';
import { XmlElement } from '../parse/xml-element.ts';
import { joinMaps, type WorldPart } from '../world.ts';
import { parseTiledFile } from './file.ts';
import { readTiled } from './map.ts';
import { LinkedFiles } from './tilesets.ts';

interface Listed extends Point {
  /** Its path from the world's folder, with and without its extension. */
  fileName: string;
  name: string;
  at: SourcePosition;
}

/** A pattern in which a group repeats, or that has many repeats, can take for ever to match. */
const ENDLESS = /\)[*+{]|([*+{][^*+{]*){7}/;

function listed(path: string, { x, y }: Point, at: SourcePosition): Listed {
  const fileName = resolvePath('', path);
  return { fileName, name: fileName.replace(/\.\w+$/, ''), x, y, at };
}

function matching(pattern: Entry, fileNames: readonly string[]): Listed[] {
  const source = pattern.text('regexp');
  let expression: RegExp;
  try {
    expression = new RegExp(source);
  } catch {
    throw pattern.wrong('regexp', 'a regular expression');
  }
  if (source.length > 200 || ENDLESS.test(source)) throw pattern.wrong('regexp', 'simpler: no group may repeat');
  return fileNames.flatMap((fileName) => {
    const [x, y] = expression.exec(fileName)?.slice(1).map(Number) ?? [];
    if (!Number.isFinite(x + y)) return [];
    const place = {
      x: x * pattern.number('multiplierX', 1) + pattern.number('offsetX', 0),
      y: y * pattern.number('multiplierY', 1) + pattern.number('offsetY', 0),
    };
    return [listed(fileName, place, pattern.at)];
  });
}

export async function listMaps(
  world: Entry,
  read: ReadFile,
  wanted: string | undefined,
  notes: string[],
): Promise<Listed[]> {
  const maps = world
    .entries('maps')
    .map((map) => listed(map.text('fileName'), { x: map.number('x', 0), y: map.number('y', 0) }, map.at));
  const patterns = world.entries('patterns');
  if (patterns.length === 0) return maps;
  const inFolder = await read.list?.(resolvePath(world.at.file, '.') || '.');
  if (!inFolder && wanted === undefined) {
    const cause = 'its patterns need the names of the files in its folder, and "read" has no "list"';
    if (maps.length === 0) throw patterns[0].error(`${cause}. Give it one, or add #FILE to the path for one map.`);
    notes.push(`Only the maps that the world names are read: ${cause}.`);
  }
  const named = new Set(maps.map(({ fileName }) => fileName));
  const fileNames = [...(inFolder ?? (wanted === undefined ? [] : [wanted]))].filter(
    (name) => !named.has(name) && /\.(tmx|tmj|json|xml)$/i.test(name),
  );
  return [...maps, ...patterns.flatMap((pattern) => matching(pattern, fileNames.sort()))];
}

function pickMap(maps: Listed[], wanted: string, at: SourcePosition | string): Listed {
  const path = resolvePath('', wanted);
  const exact = maps.find(({ name, fileName }) => name === path || fileName === path);
  const isCalled = ({ fileName, name }: Listed): boolean =>
    fileName.endsWith(`/${path}`) || name.split('/').includes(path);
  const found = exact ? [exact] : maps.filter(isCalled);
  if (found.length === 1) return found[0];
  const names = (found.length > 0 ? found : maps).map(({ name }) => name);
  if (found.length > 1) throw inputError(at, `several maps are called "${wanted}". Choose from ${listNames(names)}.`);
  throw inputError(at, `this world has no map "${wanted}". ${suggest(path, names)}`);
}

async function openMap(world: Entry, { fileName, at }: Listed, read: ReadFile): Promise<Entry> {
  const path = resolvePath(world.at.file, fileName);
  const text = await readText(read, path, at);
  const root = await parseTiledFile(text, path);
  if (root instanceof XmlElement ? root.tag !== 'map' : !root.has('layers'))
    throw inputError(at, `"${path}" is not a Tiled map.`);
  return root;
}

/** Reads all the maps of a Tiled world as one level, or the one that is `wanted`. */
export async function readWorld(
  world: Entry,
  read: ReadFile,
  wanted?: string,
  namedAt?: SourcePosition,
): Promise<Draft> {
  const notes: string[] = [];
  const maps = await listMaps(world, read, wanted, notes);
  if (maps.length === 0) throw world.error('this world has no maps.');
  const levelNames = maps.map(({ name }) => name);
  const files = new LinkedFiles(read);
  if (wanted !== undefined) {
    const map = pickMap(maps, wanted, namedAt ?? world.at.file);
    return { ...(await readTiled(await openMap(world, map, read), read, files)), levelNames };
  }
  if (maps.length > MOST_MAPS) throw world.error(`this world has ${maps.length} maps. The limit is ${MOST_MAPS}.`);
  const parts: WorldPart[] = [];
  const prefixes = new Set<string>();
  let cells = 0;
  for (const map of maps) {
    const draft = await readTiled(await openMap(world, map, read), read, files);
    const { orientation, width, height } = draft.layOut([], []);
    const hint = `Add #NAME to the path for one: ${listNames(levelNames)}.`;
    if (orientation !== 'orthogonal')
      throw inputError(map.at, `"${map.name}" is ${orientation}, and only orthogonal maps are joined. ${hint}`);
    if ((cells += width * height) > MOST_TILES)
      throw inputError(map.at, `these maps have over ${MOST_TILES} cells. ${hint}`);
    const prefix = prefixes.has(map.name) ? `${map.name}-${parts.length + 1}` : map.name;
    prefixes.add(prefix);
    parts.push({ draft, x: map.x, y: map.y, prefix: `${prefix}:` });
    notes.push(...draft.notes.map((note) => `${map.name}: ${note}`));
  }
  return joinMaps(parts, { name: baseName(world.at.file), levelNames, notes }, world.at);
}
