import { type Command, Option } from 'commander';
import { inputError } from '../../core/errors.ts';
import { readBytes } from '../../core/files.ts';
import type { Point } from '../../core/geometry.ts';
import { rounded } from '../../core/maths.ts';
import type { Level } from '../../level/index.ts';
import { needsPlan } from '../../level/plan-level.ts';
import { loadBake } from '../../nav/index.ts';
import { checkOutputs } from '../check-outputs.ts';
import { read } from '../files.ts';
import { openLevel, writePicture } from '../levels.ts';
import { type MeshFlags, takeMeshFlags } from '../mesh-flags.ts';
import {
  pictureOption,
  point,
  positiveNumber,
  solidOption,
  subdivideOption,
  terrainOption,
  type TerrainOptions,
} from '../options.ts';
import { CLEAR_NO, jsonOption, type JsonOption, print, printJson, printNotes } from '../output.ts';
import type { Answer, Question } from '../path/question.ts';
import { searchSquares } from '../path/square.ts';
import { searchStaggered } from '../path/staggered.ts';

interface Options extends Question, JsonOption, TerrainOptions, MeshFlags {
  bake?: string;
  picture?: string;
}

const REASONS = {
  'start-blocked': 'the start is blocked',
  'goal-blocked': 'the goal is blocked',
  disconnected: 'nothing joins the start to the goal',
};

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
    .option('--size <n>', "the body's side in cells", positiveNumber(), 1)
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

async function answerPath(file: string, options: Options): Promise<void> {
  const level = await openLevel(file, options);
  if (level.mesh) return tell(level, (await import('../path/mesh.ts')).searchMesh(level, level.mesh, options), options);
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
    answer = (needsPlan(level) ? searchStaggered : searchSquares)(level, bake, options);
  } catch (cause) {
    throw cause instanceof RangeError || cause instanceof TypeError
      ? inputError(file, cause.message, { cause })
      : cause;
  }
  return tell(level, answer, options);
}

async function tell(level: Level, { path, why, shapes }: Answer, options: Options): Promise<void> {
  checkOutputs([{ flag: '--picture', path: options.picture }]);
  printNotes(level.notes);
  if (path.status !== 'found') process.exitCode = CLEAR_NO;
  const summary =
    path.status === 'none'
      ? `no path: ${why ?? REASONS[path.reason]}`
      : `${path.status === 'found' ? 'a path' : 'a partial path'} of length ${rounded(path.length, 4)}${why ? `: ${why}` : ''}`;
  if (options.picture !== undefined)
    await writePicture(options.picture, level, { title: `${level.name}: ${summary}`, shapes });
  if (options.json) printJson({ ...path, why });
  else print(path.status === 'none' ? [summary] : [summary, spell(path)]);
}

/** The points, with the type of each leg that is not a walk. */
function spell(path: { points: Point[]; legs?: { type: string }[] }): string {
  const arrow = (type = 'walk'): string => (type === 'walk' ? ' → ' : ` —${type}→ `);
  return path.points
    .map(
      ({ x, y, z }, index) =>
        `${index > 0 ? arrow(path.legs?.[index - 1].type) : ''}${z === undefined ? `${x},${y}` : [x, y, z].map((part) => rounded(part, 3)).join()}`,
    )
    .join('');
}
