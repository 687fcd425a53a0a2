import { type Command, InvalidArgumentError, Option } from 'commander';
import { inputError } from '../../core/errors.ts';
import { readBytes } from '../../core/files.ts';
import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Level } from '../../level/index.ts';
import { needsPlan } from '../../level/plan-level.ts';
import {
  type Bake,
  bakeGraph,
  createGrid,
  createPathfinder,
  findPath,
  loadBake,
  type PathResult,
  pathShapes,
  type RouteResult,
} from '../../nav/index.ts';
import { checkOutputs } from '../check-outputs.ts';
import { read } from '../files.ts';
import { graphOptions } from '../level-graph.ts';
import { openLevel, writePicture } from '../levels.ts';
import { type MeshFlags, takeMeshFlags } from '../mesh-flags.ts';
import { pictureOption, point, solidOption, subdivideOption, terrainOption, type TerrainOptions } from '../options.ts';
import { CLEAR_NO, jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';
import { searchStaggered } from '../staggered-path.ts';

interface Options extends JsonOption, TerrainOptions, MeshFlags {
  from: Point;
  to: Point;
  moves: '4' | '6' | '8' | 'any';
  size: number;
  abilities?: string[];
  nearest?: boolean;
  bake?: string;
  picture?: string;
}

interface Answer {
  path: PathResult | RouteResult;
  /** What is in the way, when it can be told. */
  why?: string;
  /** From a point of the path to the centre of the body. */
  shift: number;
  /** What to draw, if the path is not in cells. */
  shapes?: Shape[];
}

const REASONS = {
  'start-blocked': 'the start is blocked',
  'goal-blocked': 'the goal is blocked',
  disconnected: 'nothing joins the start to the goal',
};

function size(text: string): number {
  if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
  throw new InvalidArgumentError('Give a number above 0.');
}

export function addPath(program: Command): void {
  takeMeshFlags(program.command('path'))
    .description(
      'find the shortest path between two cells, counted from 0,0 at the top left, or two points of a 3D level',
    )
    .argument('<level>', 'a Tiled, LDtk, Moving AI, dungeon, text, glTF or OBJ file')
    .requiredOption('--from <x,y>', 'the start', point)
    .requiredOption('--to <x,y>', 'the goal', point)
    .addOption(
      new Option('--moves <moves>', 'directions of a step; always 6 on hexes, unless any')
        .choices(['4', '6', '8', 'any'])
        .default('8'),
    )
    .option('--size <n>', "the body's side in cells", size, 1)
    .addOption(
      new Option(
        '--abilities <list>',
        'route over the graph, minding doors and links, with these, such as door,ladder; or walk',
      )
        .argParser((text) => text.split(/[\s,]+/).filter(Boolean))
        .conflicts('moves'),
    )
    .option('--nearest', 'with no way, go as near as possible')
    .option('--bake <file>', 'use a file from the bake command')
    .addOption(solidOption())
    .addOption(terrainOption())
    .addOption(subdivideOption())
    .addOption(pictureOption())
    .addOption(jsonOption())
    .action(answerPath);
}

function searchGrid(level: Level, bake: Bake | undefined, { from, to, size, nearest, ...options }: Options): Answer {
  const moves = options.moves === 'any' ? 'any' : options.moves === '4' ? 4 : 8;
  const baked = moves === 8 && size === 1 ? bake?.finders[0] : undefined;
  const finder = baked ?? createPathfinder(bake?.grid ?? createGrid(level), { moves, size });
  return { path: findPath(finder, from, to, { nearest }), shift: moves === 'any' && size === 1 ? 0 : size / 2 };
}

function searchGraph(level: Level, bake: Bake | undefined, { size, abilities, nearest, ...options }: Options): Answer {
  const graph = bake?.graph ?? bakeGraph(level, graphOptions(level));
  const [from, to] = [options.from, options.to].map(({ x, y }) => ({ x: Math.floor(x) + 0.5, y: Math.floor(y) + 0.5 }));
  const path = graph.find(from, to, { size, abilities }, { nearest });
  return {
    path,
    why: path.status === 'found' ? undefined : graph.explain(from, to, { size, abilities })?.text,
    shift: 0,
  };
}

async function answerPath(file: string, options: Options): Promise<void> {
  const level = await openLevel(file, options);
  if (level.mesh) return tell(level, (await import('../mesh-path.ts')).searchMesh(level, level.mesh, options), options);
  if (options.from.z !== undefined || options.to.z !== undefined)
    throw inputError(file, 'this is not a 3D level, so give --from and --to as X,Y.');
  if (options.moves === '6' && level.orientation !== 'hexagonal')
    throw inputError(file, '--moves 6 is for hex maps. Give 4, 8 or any.');
  const bake =
    options.bake === undefined
      ? undefined
      : loadBake(await readBytes(read, options.bake), { level, file: options.bake });
  let answer: Answer;
  try {
    answer = needsPlan(level)
      ? { ...searchStaggered(level, bake, options), shift: 0 }
      : (options.abilities ? searchGraph : searchGrid)(level, bake, options);
  } catch (cause) {
    throw cause instanceof RangeError || cause instanceof TypeError
      ? inputError(file, cause.message, { cause })
      : cause;
  }
  return tell(level, answer, options);
}

async function tell(level: Level, answer: Answer, options: Options): Promise<void> {
  const { path, why, shift } = answer;
  checkOutputs([{ flag: '--picture', path: options.picture }]);
  printNotes(level.notes);
  if (path.status !== 'found') process.exitCode = CLEAR_NO;
  const summary =
    path.status === 'none'
      ? `no path: ${why ?? REASONS[path.reason]}`
      : `${path.status === 'found' ? 'a path' : 'a partial path'} of length ${Number(path.length.toFixed(4))}${why ? `: ${why}` : ''}`;
  if (options.picture !== undefined) {
    const offset = options.abilities ? 0.5 : shift;
    const mark = (role: string, { x, y }: Point): Shape => ({
      type: 'circle',
      role,
      x: x + offset,
      y: y + offset,
      radius: 0.4,
    });
    const shapes = answer.shapes ?? [...pathShapes(path, shift), mark('start', options.from), mark('goal', options.to)];
    await writePicture(options.picture, level, { title: `${level.name}: ${summary}`, shapes });
  }
  if (options.json) printJson({ ...path, why });
  else print(path.status === 'none' ? [summary] : [summary, spell(path)]);
}

/** The points, with the type of each leg that is not a walk. */
function spell(path: { points: Point[]; legs?: { type: string }[] }): string {
  const arrow = (type = 'walk'): string => (type === 'walk' ? ' → ' : ` —${type}→ `);
  return path.points
    .map(
      ({ x, y, z }, index) =>
        `${index > 0 ? arrow(path.legs?.[index - 1].type) : ''}${z === undefined ? `${x},${y}` : [x, y, z].map((part) => Number(part.toFixed(3))).join()}`,
    )
    .join('');
}
