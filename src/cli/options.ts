import { InvalidArgumentError, Option } from 'commander';
import { parseDocument } from 'yaml';
import type { Point } from '../core/geometry.ts';

export function wholeNumber(least: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (Number.isSafeInteger(value) && value >= least) return value;
    throw new InvalidArgumentError(`Give a whole number${least > -Infinity ? ` from ${least}` : ''}.`);
  };
}

export function positiveNumber(example = ''): (text: string) => number {
  return (text) => {
    if (Number(text) > 0 && Number(text) < Infinity) return Number(text);
    throw new InvalidArgumentError(`Give a number above 0${example}.`);
  };
}

export function point(text: string): Point {
  const parts = text.replace(/^\s*\(|\)\s*$/g, '').split(',');
  const [x, y, z] = parts.map((part) => (part.trim() === '' ? NaN : Number(part)));
  if (parts.length === 2 && Number.isFinite(x + y)) return { x, y };
  if (parts.length === 3 && Number.isFinite(x + y + z)) return { x, y, z };
  throw new InvalidArgumentError('Give X,Y, such as 3,4. On a 3D level, give X,Y,Z.');
}

function collect(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export interface TerrainOptions {
  solid?: string[];
  terrain?: string[];
  subdivide?: number;
}

export function solidOption(): Option {
  return new Option(
    '--solid <rule>',
    'which cells are walls, such as layer:Walls; repeat it to combine rules',
  ).argParser(collect);
}

export function subdivideOption(): Option {
  return new Option('--subdivide <n>', 'cut each side of a tile into so many cells').argParser(wholeNumber(1));
}

export function terrainOption(): Option {
  return new Option('--terrain <name=rule>', 'any other terrain, such as ladder=property:ladder').argParser(
    (text, earlier?: string[]) => {
      if (!/^[^=:]+=./.test(text)) throw new InvalidArgumentError('Give NAME=RULE, such as ladder=property:ladder.');
      return collect(text, earlier);
    },
  );
}

export function terrainRules({ solid = [], terrain = [] }: TerrainOptions): Record<string, string[]> | undefined {
  const rules = new Map<string, string[]>(solid.length > 0 ? [['solid', solid]] : []);
  for (const [name, rule] of terrain.map((text) => text.split(/=(.*)/s)))
    rules.set(name, collect(rule, rules.get(name)));
  return rules.size > 0 ? Object.fromEntries(rules) : undefined;
}

export function gameOption(): Option {
  return new Option('--game <file>', "a JavaScript or TypeScript module with the game's own words and rules");
}

export function pictureOption(): Option {
  return new Option('--picture <file.svg>', 'draw it').argParser((path) => {
    if (/\.(png|jpe?g|gif|webp|pdf)$/i.test(path))
      throw new InvalidArgumentError('Pictures are SVG: end the name in .svg.');
    return path;
  });
}

/** Gathers `PATH=VALUE`, where the value is YAML. With `isList`, it is the items of a list. */
export function assignment(
  isList = false,
): (text: string, earlier?: Record<string, unknown>) => Record<string, unknown> {
  return (text, earlier) => {
    const [path, written] = text.split(/=(.*)/s);
    const value = parseDocument(isList ? `[${written}]` : (written ?? ''), { logLevel: 'silent' });
    if (!path || !written?.trim() || value.errors.length > 0)
      throw new InvalidArgumentError(
        `Give PATH=${isList ? 'A,B,C' : 'VALUE'}, such as kinds.ogre.speed=${isList ? '2,3,4' : '4'}.`,
      );
    return { ...earlier, [path.trim()]: value.toJS() };
  };
}
