import { type Command, Option } from 'commander';
import { inputError } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import { loadLevel } from '../../level/index.ts';
import { createGrid, createPathfinder, type PathResult } from '../../nav/index.ts';
import { drawPicture } from '../../sim/picture.ts';
import { read, write } from '../files.ts';
import {
  pictureOption,
  point,
  solidOption,
  terrainOption,
  type TerrainOptions,
  terrainRules,
  wholeNumber,
} from '../options.ts';
import { CLEAR_NO, jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';

interface Options extends JsonOption, TerrainOptions {
  from: Point;
  to: Point;
  moves: '4' | '8' | 'any';
  size: number;
  nearest?: boolean;
  picture?: string;
}

const REASONS = {
  'start-blocked': 'the start is blocked',
  'goal-blocked': 'the goal is blocked',
  disconnected: 'nothing joins the start to the goal',
};

export function addPath(program: Command): void {
  program
    .command('path')
    .description('find the shortest path between two cells, counted from 0,0 at the top left')
    .argument('<level>', 'a Tiled, LDtk, Moving AI, dungeon or text file')
    .requiredOption('--from <x,y>', 'the start', point)
    .requiredOption('--to <x,y>', 'the goal', point)
    .addOption(new Option('--moves <moves>', 'directions of a step').choices(['4', '8', 'any']).default('8'))
    .option('--size <n>', "the body's side in cells", wholeNumber(1), 1)
    .option('--nearest', 'with no way, go as near as possible')
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(findPath);
}

async function findPath(file: string, options: Options): Promise<void> {
  const { from, to, size, nearest } = options;
  const level = await loadLevel(file, { read, terrain: terrainRules(options) });
  const moves = options.moves === 'any' ? 'any' : options.moves === '4' ? 4 : 8;
  let path: PathResult;
  try {
    path = createPathfinder(createGrid(level), { moves, size }).find(from, to, { nearest });
  } catch (cause) {
    throw cause instanceof RangeError || cause instanceof TypeError
      ? inputError(file, cause.message, { cause })
      : cause;
  }
  printNotes(level.notes);
  if (path.status !== 'found') process.exitCode = CLEAR_NO;
  const summary =
    path.status === 'none'
      ? `no path: ${REASONS[path.reason]}`
      : `${path.status === 'found' ? 'a path' : 'a partial path'} of length ${Number(path.length.toFixed(4))}`;
  const points = path.status === 'none' ? [] : path.points;
  if (options.picture !== undefined) {
    const offset = moves === 'any' ? 0 : size / 2;
    const centre = ({ x, y }: Point): Point => ({ x: x + offset, y: y + offset });
    const shapes = [
      { type: 'line', role: 'path', points: points.map(centre) },
      { type: 'circle', role: 'start', ...centre(from), radius: 0.4 },
      { type: 'circle', role: 'goal', ...centre(to), radius: 0.4 },
    ] satisfies Shape[];
    write(options.picture, drawPicture(level, { title: `${level.name}: ${summary}`, shapes }));
  }
  if (options.json) printJson(path);
  else print([summary, ...(points.length > 0 ? [points.map(({ x, y }) => `${x},${y}`).join(' → ')] : [])]);
}
