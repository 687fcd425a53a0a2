import type { Command } from 'commander';
import { counted } from '../../core/plural.ts';
import type { Shape } from '../../core/shapes.ts';
import { type Level, type LevelObject, levelRows, planLevel } from '../../level/index.ts';
import { GROUND_LAYER } from '../../level/mesh-files.ts';
import { checkOutputs } from '../check-outputs.ts';
import { openLevel, writePicture } from '../levels.ts';
import { type MeshFlags, takeMeshFlags } from '../mesh-flags.ts';
import { pictureOption, solidOption, subdivideOption, terrainOption, type TerrainOptions } from '../options.ts';
import { jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';

interface Options extends JsonOption, TerrainOptions, MeshFlags {
  picture?: string;
}

const WIDEST_PRINTED = 200;
const MOST_LISTED = 40;

export function addLevel(program: Command): void {
  takeMeshFlags(program.command('level'))
    .description('show a level as Gumption reads it')
    .argument(
      '<level>',
      'a Tiled, LDtk, Moving AI, dungeon, text, glTF or OBJ file; FILE#Name picks a level, a map or a node',
    )
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(subdivideOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const level = await openLevel(path, options);
      checkOutputs([{ flag: '--picture', path: options.picture }]);
      const { name, format, orientation, width, height, cellWidth, cellHeight, origin, objects, regions, notes } =
        level;
      printNotes(notes);
      if (options.picture !== undefined)
        await writePicture(options.picture, level, { shapes: objectShapes(planLevel(level)) });
      const rows = levelRows(level);
      const mesh = level.mesh && (await import('../../3d/summary.ts')).summarise(level, level.mesh);
      if (options.json) {
        return printJson({
          width,
          height,
          rows,
          objects,
          name,
          format,
          orientation,
          cellWidth,
          cellHeight,
          origin,
          tiling: level.tiling,
          regions,
          notes,
          mesh: mesh?.facts,
        });
      }
      if (mesh) return print(mesh.lines);
      print([
        `${name}: ${width}×${height} cells, ${counted(objects.length, 'object')}, ${counted(regions.length, 'region')}`,
        ...(width <= WIDEST_PRINTED ? rows : ['It is too wide to print. Use --picture or --json.']),
        ...objects.slice(0, MOST_LISTED).map(describe),
        ...(objects.length > MOST_LISTED ? [`and ${objects.length - MOST_LISTED} more; --json lists them all`] : []),
      ]);
    });
}

function nameOf({ type, name, layer }: LevelObject): string {
  return type || name || layer;
}

function describe(object: LevelObject): string {
  const { name, cell, fields } = object;
  const called = name && name !== nameOf(object) ? ` "${name}"` : '';
  const having = Object.keys(fields).map((field) => ` $${field}`);
  return `${nameOf(object)}${called} at ${cell.x},${cell.y}${having.join('')}`;
}

function objectShapes(level: Level): Shape[] {
  // The boxes of a 3D level's floors and walls would hide them.
  const objects = level.objects.filter(({ layer }) => !level.mesh || layer !== GROUND_LAYER);
  const role = 'object';
  const outlines = objects.map(({ shape, x, y, z, w, h, points }): Shape => {
    if (points) return { type: shape === 'polygon' ? 'polygon' : 'line', role, points };
    return w + h === 0
      ? { type: 'circle', role, x, y, z, radius: 0.3 }
      : { type: 'rect', role, x: x - w / 2, y: y - h / 2, z, width: w, height: h };
  });
  const names = objects.map((object): Shape => ({
    type: 'text',
    role,
    x: object.x,
    y: object.y - object.h / 2 - 0.4,
    z: object.z,
    text: nameOf(object),
  }));
  return objects.length > MOST_LISTED ? outlines : [...outlines, ...names];
}
