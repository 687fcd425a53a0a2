import { inputError, type SourcePosition } from '../../core/errors.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import type { Draft, Feature, Layout } from '../draft.ts';
import { checkSize } from '../limits.ts';
import type { Entry } from '../parse/entry.ts';
import { parseJson } from '../parse/json.ts';
import { readEntities } from './entities.ts';
import { layerFeatures } from './layers.ts';

interface Listed {
  name: string;
  /** With its world's name, if the project has worlds. */
  fullName: string;
  level: Entry;
}

/** What LDtk calls the world of a project that has only one. */
const ONLY_WORLD = 'World';

function listLevels(project: Entry): Listed[] {
  return [project, ...project.entries('worlds')].flatMap((world) =>
    world.entries('levels').map((level) => {
      const name = level.text('identifier');
      return { name, fullName: world === project ? name : `${world.text('identifier')}/${name}`, level };
    }),
  );
}

function pickLevel(levels: Listed[], wanted: string, at: SourcePosition | string): Listed {
  const path = wanted.replace('\\', '/');
  const found = levels.filter(({ name, fullName }) => [name, fullName, `${ONLY_WORLD}/${fullName}`].includes(path));
  if (found.length === 1) return found[0];
  if (found.length > 1) {
    const choices = listNames(found.map(({ fullName }) => fullName));
    throw inputError(at, `several worlds have a level "${wanted}". Choose from ${choices}.`);
  }
  const names = levels.map(({ name, fullName }) => (path.includes('/') ? fullName : name));
  throw inputError(at, `this project has no level "${wanted}". ${suggest(path, names)}`);
}

async function readLayers(level: Entry, read: ReadFile): Promise<Entry[]> {
  if (level.has('layerInstances') || !level.has('externalRelPath')) return level.entries('layerInstances');
  const path = resolvePath(level.at.file, level.text('externalRelPath'));
  const separate = parseJson(await readText(read, path, level.at), path);
  if (!separate.has('layerInstances')) throw separate.wrong('layerInstances', "a list of the level's layers");
  return separate.entries('layerInstances');
}

export async function readLdtk(
  project: Entry,
  read: ReadFile,
  levelName?: string,
  namedAt?: SourcePosition,
): Promise<Draft> {
  const { file } = project.at;
  const levels = listLevels(project);
  if (levels.length === 0) throw project.error('this project has no levels.');
  const { name, fullName, level } = levelName === undefined ? levels[0] : pickLevel(levels, levelName, namedAt ?? file);
  const notes: string[] = [];
  if (levelName === undefined && levels.length > 1) {
    const others = listNames(levels.slice(1).map((other) => other.fullName));
    notes.push(`This is the project's first level, "${fullName}". Add #NAME to the path for another: ${others}.`);
  }

  const layers = await readLayers(level, read);
  const definitions = project.entry('defs')?.entries('layers') ?? [];
  const gridSizes = new Map<Feature, number>();
  for (const layer of layers) {
    const definition = definitions.find((one) => one.get('identifier') === layer.get('__identifier'));
    for (const feature of layerFeatures(layer, definition)) gridSizes.set(feature, layer.size('__gridSize'));
  }

  const layOut = (walls: readonly Feature[]): Layout => {
    const sizes = walls.flatMap((feature) => gridSizes.get(feature) ?? []);
    const size = sizes.length > 0 ? sizes.reduce((a, b) => Math.min(a, b)) : project.size('defaultGridSize', 16);
    const [width, height] = [Math.ceil(level.size('pxWid') / size), Math.ceil(level.size('pxHei') / size)];
    checkSize(width, height, level.at);
    const [origin, objects] = [{ x: 0, y: 0 }, readEntities(layers, size)];
    return { orientation: 'orthogonal', width, height, cellWidth: size, cellHeight: size, origin, objects };
  };
  return {
    name,
    file,
    format: 'ldtk',
    levelNames: levels.map((one) => one.fullName),
    features: [...gridSizes.keys()],
    notes,
    layOut,
  };
}
