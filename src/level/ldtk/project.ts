import { inputError, type SourcePosition } from '../../core/errors.ts';
import { listNames, suggest } from '../../core/suggest.ts';
import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import { baseName, type Draft, type Feature, type Layout } from '../draft.ts';
import { checkSize } from '../limits.ts';
import type { Entry } from '../parse/entry.ts';
import { parseJson } from '../parse/json.ts';
import { joinMaps, type WorldPart } from '../world.ts';
import { readEntities } from './entities.ts';
import { entityRules } from './entity-rules.ts';
import { layerFeatures, tileFeature } from './layers.ts';

export interface Listed {
  name: string;
  /** With its world's name, if the project has worlds. */
  fullName: string;
  level: Entry;
  /** The project itself, if it has only one. */
  world: Entry;
}

/** What LDtk calls the world of a project that has only one. */
const ONLY_WORLD = 'World';

export function listLevels(project: Entry): Listed[] {
  return [project, ...project.entries('worlds')].flatMap((world) =>
    world.entries('levels').map((level) => {
      const name = level.text('identifier');
      return { name, fullName: world === project ? name : `${world.text('identifier')}/${name}`, level, world };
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

export async function readLayers(level: Entry, read: ReadFile): Promise<Entry[]> {
  if (level.has('layerInstances') || !level.has('externalRelPath')) return level.entries('layerInstances');
  const path = resolvePath(level.at.file, level.text('externalRelPath'));
  const separate = parseJson(await readText(read, path, level.at), path);
  if (!separate.has('layerInstances')) throw separate.wrong('layerInstances', "a list of the level's layers");
  return separate.entries('layerInstances');
}

async function readLevel(project: Entry, { name, level }: Listed, read: ReadFile): Promise<Draft> {
  const layers = await readLayers(level, read);
  const [definitions, tilesets] = ['layers', 'tilesets'].map((what) => project.entry('defs')?.entries(what) ?? []);
  const gridSizes = new Map<Feature, number>();
  const defined = layers.map((layer) => ({
    layer,
    definition: definitions.find((one) => one.get('identifier') === layer.get('__identifier')),
    tileset: tilesets.find((one) => one.has('uid') && one.get('uid') === layer.get('__tilesetDefUid')),
  }));
  for (const one of defined)
    for (const feature of layerFeatures(one)) gridSizes.set(feature, one.layer.size('__gridSize'));

  const layOut = (walls: readonly Feature[]): Layout => {
    const sizes = walls.flatMap((feature) => gridSizes.get(feature) ?? []);
    const size = sizes.length > 0 ? sizes.reduce((a, b) => Math.min(a, b)) : project.size('defaultGridSize', 16);
    const [width, height] = [Math.ceil(level.size('pxWid') / size), Math.ceil(level.size('pxHei') / size)];
    checkSize(width, height, level.at);
    const [origin, objects] = [{ x: 0, y: 0 }, readEntities(layers, size)];
    return { orientation: 'orthogonal', width, height, cellWidth: size, cellHeight: size, origin, objects };
  };
  const features = [...gridSizes.keys()];
  const hasOffsets = layers.some((layer) => layer.get('__pxTotalOffsetX') || layer.get('__pxTotalOffsetY'));
  return {
    name,
    file: project.at.file,
    format: 'ldtk',
    features,
    artwork: [...features.filter(({ kind }) => kind === 'intgrid'), ...defined.map((one) => tileFeature(one))],
    ...entityRules(layers),
    firstObjects: ({ objects, cellWidth }) => (hasOffsets ? readEntities(layers, cellWidth, false) : objects),
    notes: [],
    layOut,
  };
}

export function worldName(project: Entry, world: Entry): string {
  return world === project ? ONLY_WORLD : world.text('identifier');
}

/** The levels at a world's first depth, and where they lie. In a linear layout they are side by side, in order. */
export function placeLevels(levels: Listed[]): { listed: Listed; x: number; y: number }[] {
  const depthOf = ({ level }: Listed): number => level.number('worldDepth', 0);
  const depth = levels.some((one) => depthOf(one) === 0) ? 0 : depthOf(levels[0]);
  const layout = levels[0].world.text('worldLayout', 'Free');
  const next = { x: 0, y: 0 };
  return levels
    .filter((one) => depthOf(one) === depth)
    .map((listed) => {
      const { level } = listed;
      const place = layout.startsWith('Linear')
        ? { ...next }
        : { x: level.number('worldX', 0), y: level.number('worldY', 0) };
      if (layout === 'LinearVertical') next.y += level.size('pxHei');
      else next.x += level.size('pxWid');
      return { listed, ...place };
    });
}

async function readWorld(project: Entry, levels: Listed[], read: ReadFile, levelNames: string[]): Promise<Draft> {
  const [{ world }] = levels;
  const parts: WorldPart[] = [];
  const others = new Set(levels);
  for (const { listed, ...place } of placeLevels(levels)) {
    parts.push({ draft: await readLevel(project, listed, read), ...place });
    others.delete(listed);
  }
  const names = listNames([...others].map(({ fullName }) => fullName));
  const notes = others.size > 0 ? [`Left out, since they lie above or below the rest: ${names}.`] : [];
  const name = world === project ? baseName(project.at.file) : worldName(project, world);
  return joinMaps(parts, { name, levelNames, notes }, world.at);
}

/** Reads the level or the whole world that is `wanted`, or else the first level. */
export async function readLdtk(
  project: Entry,
  read: ReadFile,
  wanted?: string,
  namedAt?: SourcePosition,
): Promise<Draft> {
  const levels = listLevels(project);
  if (levels.length === 0) throw project.error('this project has no levels.');
  const levelNames = levels.map((one) => one.fullName);
  const inWorld = levels.filter(({ world }) =>
    wanted === '*' ? world === levels[0].world : wanted?.replace(/\/\*?$/, '') === worldName(project, world),
  );
  if (inWorld.length > 0 && !levels.some(({ name }) => name === wanted))
    return readWorld(project, inWorld, read, levelNames);

  const listed = wanted === undefined ? levels[0] : pickLevel(levels, wanted, namedAt ?? project.at.file);
  const notes: string[] = [];
  if (wanted === undefined && levels.length > 1) {
    const others = listNames(levelNames.slice(1));
    notes.push(
      `This is the project's first level, "${listed.fullName}". Add #NAME to the path for another: ${others}. Add #${worldName(project, listed.world)} for all as one.`,
    );
  }
  return { ...(await readLevel(project, listed, read)), levelNames, notes };
}
