import type { Command } from 'commander';
import type { Shape } from '../../core/shapes.ts';
import { type Level, type LevelObject, levelRows, loadLevel } from '../../level/index.ts';
import { drawPicture } from '../../sim/picture.ts';
import { checkOutputs } from '../check-outputs.ts';
import { read, write } from '../files.ts';
import { pictureOption, solidOption, terrainOption, type TerrainOptions, terrainRules } from '../options.ts';
import { counted, jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';

interface Options extends JsonOption, TerrainOptions {
  picture?: string;
}

const WIDEST_PRINTED = 200;
const MOST_LISTED = 40;

export function addLevel(program: Command): void {
  program
    .command('level')
    .description('show a level as Gumption reads it')
    .argument('<level>', 'a Tiled, LDtk, Moving AI, dungeon or text file; FILE#Name picks an LDtk level')
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(async (path: string, options: Options) => {
      const level = await loadLevel(path, { read, terrain: terrainRules(options) });
      checkOutputs([{ flag: '--picture', path: options.picture }]);
      const { name, format, orientation, width, height, cellWidth, cellHeight, origin, objects, regions, notes } =
        level;
      printNotes(notes);
      if (options.picture !== undefined) write(options.picture, drawPicture(level, { shapes: objectShapes(level) }));
      const rows = levelRows(level);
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
          regions,
          notes,
        });
      }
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

function objectShapes({ objects }: Level): Shape[] {
  const role = 'object';
  const outlines = objects.map(({ shape, x, y, w, h, points }): Shape => {
    if (points) return { type: shape === 'polygon' ? 'polygon' : 'line', role, points };
    return w + h === 0
      ? { type: 'circle', role, x, y, radius: 0.3 }
      : { type: 'rect', role, x: x - w / 2, y: y - h / 2, width: w, height: h };
  });
  const names = objects.map((object): Shape => ({
    type: 'text',
    role,
    x: object.x,
    y: object.y - object.h / 2 - 0.4,
    text: nameOf(object),
  }));
  return objects.length > MOST_LISTED ? outlines : [...outlines, ...names];
}
