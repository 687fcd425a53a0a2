import { inputError, type SourcePosition } from '../core/errors.ts';
import { type ReadFile, readText } from '../core/files.ts';
import type { Draft } from './draft.ts';
import { finishLevel, type LevelOptions } from './finish.ts';
import type { Level } from './level.ts';
import { NEEDS_3D, splitMeshPath } from './mesh-files.ts';
import { readMovingAi } from './moving-ai.ts';
import { isXml } from './parse/xml-element.ts';
import { readHexText, readTextLevel } from './text.ts';

export interface LoadOptions extends LevelOptions {
  read: ReadFile;
  /** Where the path was written, for errors. */
  namedAt?: SourcePosition;
}

const EXTENSION = /\.(tmx|tmj|json|ldtk|map|xml|txt|hex|world)$/i;
const FORMATS =
  'A level is a Tiled (.tmx, .tmj, .json, .world), LDtk (.ldtk), Moving AI (.map), dungeon (.xml) or text (.txt, .hex) file. A 3D one is a .glb, .gltf or .obj file.';

/** A `#` starts a level's name only when it follows a level file's extension, and the path ends in no other. */
export function splitPath(path: string): { file: string; levelName?: string } {
  const [, world, map] = /^(.*\.world)#(.*)$/is.exec(path) ?? [];
  if (world) return { file: world, levelName: map || undefined };
  const mark = path.lastIndexOf('#');
  if (mark < 0 || EXTENSION.test(path) || !EXTENSION.test(path.slice(0, mark))) return { file: path };
  return { file: path.slice(0, mark), levelName: path.slice(mark + 1) || undefined };
}

/** Readers and parsers are imported here, so that a game fetches only those of its own levels. */
export async function readDraft(
  file: string,
  levelName: string | undefined,
  { read, namedAt }: LoadOptions,
): Promise<Draft> {
  const extension = EXTENSION.exec(file)?.[1].toLowerCase();
  if (extension === undefined) {
    if (splitMeshPath(file)) throw inputError(namedAt ?? file, `"${file}" ${NEEDS_3D}`);
    const hint = /\.ldtkl$/i.test(file) ? 'Name its project instead, as in "game.ldtk#Level_0".' : FORMATS;
    throw inputError(namedAt ?? file, `"${file}" is not a kind of level that can be read. ${hint}`);
  }
  const text = await readText(read, file, namedAt);
  if (text.trim() === '') throw inputError(file, 'this file is empty.');
  if (extension === 'map' || /^\s*type\s+octile\s/.test(text)) return readMovingAi(text, file);
  if (extension === 'hex') return readHexText(text, file);
  if (extension === 'txt') return readTextLevel(text, file);
  if (isXml(text) || extension === 'xml' || (extension === 'tmx' && !/^\s*\{/.test(text))) {
    const root = (await import('./parse/xml.ts')).parseXml(text, file);
    if (root.tag === 'Game') return (await import('./dungeon.ts')).readDungeon(root);
    if (root.tag === 'map') return (await import('./tiled/map.ts')).readTmx(root, read);
    throw root.error(`<${root.tag}> is not a level. A Tiled map starts with <map>, and a dungeon with <Game>.`);
  }
  const root = (await import('./parse/json.ts')).parseJson(text, file);
  if (root.has('levels') || root.has('worlds'))
    return (await import('./ldtk/project.ts')).readLdtk(root, read, levelName, namedAt);
  if (root.has('layers')) return (await import('./tiled/map.ts')).readTiled(root, read);
  if (extension === 'world' || root.has('maps') || root.has('patterns'))
    return (await import('./tiled/world.ts')).readWorld(root, read, levelName, namedAt);
  throw root.error('this JSON is not a level. A Tiled map has "layers", and an LDtk project has "levels".');
}

/**
 * Reads a level of any format. `path` may end in `#Name` to pick one map of a Tiled world, or one level or world of an
 * LDtk project.
 */
export async function loadLevel(path: string, options: LoadOptions): Promise<Level> {
  if (typeof path !== 'string') throw new TypeError(`A level's path must be text, but got ${typeof path}.`);
  if (typeof options?.read !== 'function') {
    throw new TypeError("loadLevel needs { read }: a function that gives a file's bytes from its path.");
  }
  const { file, levelName } = splitPath(path);
  const draft = await readDraft(file, levelName, options);
  if (levelName !== undefined && !draft.levelNames) {
    throw inputError(
      options.namedAt ?? file,
      `only an LDtk project or a Tiled world holds several levels. Remove "#${levelName}".`,
    );
  }
  const isFromEditor = draft.format === 'tiled' || draft.format === 'ldtk';
  return finishLevel(draft, options, isFromEditor ? await import('./guess/guesswork.ts') : undefined);
}
