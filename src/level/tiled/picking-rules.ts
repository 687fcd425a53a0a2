import { suggest } from '../../core/suggest.ts';
import type { Feature, PickingRules, RuleMatch } from '../draft.ts';
import type { FieldValue, LevelObject } from '../level.ts';
import { type Drawn, drawObject, objectMarks } from './draw-objects.ts';
import { type Tile, type Tileset, tilesetOf } from './tilesets.ts';

/** Gives a feature's `mark` and `draw` for the tiles whose global ids pass a test or, with none, for the cells that have no tile. */
export type MarkTiles = (isWanted?: (id: number) => boolean) => Pick<Feature, 'mark' | 'draw'>;

/** A test for the numbers in a list such as `5,6,9-24`. Undefined when the text is no such list. */
function readRanges(list: string): ((id: number) => boolean) | undefined {
  const parts = list.split(',').map((part) => /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(part));
  const ranges = parts.map((part) => [Number(part?.[1]), Number(part?.[2] ?? part?.[1])]);
  if (!ranges.every(([first, last]) => first <= last)) return undefined;
  return (id) => ranges.some(([first, last]) => id >= first && id <= last);
}

const plain = (name: string): string => name.trim().normalize();

/** For `NAME=VALUE`, or `NAME` for one that is true: the property's name, and a test for its value, in any case. */
function readProperty(argument: string): [name: string, isWanted: (value?: FieldValue) => boolean] {
  const [, name, wanted = 'true'] = /^([^=]*)(?:=(.*))?$/s.exec(argument) as RegExpExecArray;
  const fold = (value: string | number | boolean): string => plain(String(value)).toLowerCase();
  return [plain(name), (value) => value !== undefined && typeof value !== 'object' && fold(value) === fold(wanted)];
}

/** The rules that pick a Tiled map's cells by the tiles and the objects that are there. */
export function pickingRules(
  tilesets: readonly Tileset[],
  markTiles: MarkTiles,
  drawn: readonly Drawn[],
  isSlanted: boolean,
): PickingRules {
  const allTiles = (): Tile[] => tilesets.flatMap(({ tiles }) => [...tiles.values()]);
  const distinct = (names: string[]): string[] => [...new Set(names)].map(plain).filter(Boolean);
  const classes = (): string[] =>
    distinct([...allTiles(), ...drawn.map(({ object }) => object)].map(({ type }) => type));
  const tilesetNames = distinct(tilesets.map(({ name }) => name));

  const tilesWhere = (test: (tileset: Tileset, id: number) => boolean): ReturnType<MarkTiles> =>
    markTiles((id) => {
      const tileset = tilesetOf(tilesets, id);
      return tileset !== undefined && test(tileset, id - tileset.firstId);
    });
  /** Those that become things are left out. */
  const objectsWhere = (test: (object: LevelObject, tile?: Tile) => boolean): ReturnType<MarkTiles> => {
    const some = drawn.filter(({ object, tile }) => test(object, tile));
    const { mark, draw } = objectMarks(some, isSlanted);
    return { mark, draw: draw && ((pen) => some.forEach((one) => pen.isThing(one.object) || drawObject(one, pen))) };
  };

  const match: PickingRules['match'] = (kind, argument) => {
    const matched = (...ways: ReturnType<MarkTiles>[]): RuleMatch => ({
      status: 'matched',
      features: ways.map((one) => ({ kind, name: argument.trim(), ...one })),
    });
    const lacks = (what: string, name: string, names: string[]): RuleMatch => ({
      status: 'unmatched',
      message: `this level has no ${what} "${name}". ${suggest(name, names)}`,
    });
    switch (kind) {
      case 'empty':
        return matched(markTiles());
      case 'tiles': {
        const isWanted = readRanges(argument);
        if (!isWanted) return { status: 'malformed', message: 'write the global tile ids as in "tiles:5,6,9-24".' };
        if (isWanted(0))
          return { status: 'malformed', message: 'global tile ids start at 1. For no tile, use "empty".' };
        return matched(markTiles(isWanted));
      }
      case 'tileset': {
        const equals = tilesetNames.includes(plain(argument)) ? -1 : argument.lastIndexOf('=');
        const name = plain(equals < 0 ? argument : argument.slice(0, equals));
        const isListed = equals < 0 ? (): boolean => true : readRanges(argument.slice(equals + 1));
        if (!isListed) return { status: 'malformed', message: `write the tiles' ids as in "tileset:${name}=0,4-7".` };
        if (!tilesetNames.includes(name)) return lacks('tileset', name, tilesetNames);
        return matched(tilesWhere((tileset, id) => plain(tileset.name) === name && isListed(id)));
      }
      case 'class': {
        const name = plain(argument);
        if (!classes().includes(name)) return lacks('tile or object of the class', name, classes());
        const isOf = (one?: { type: string }): boolean => plain(one?.type ?? '') === name;
        return matched(
          tilesWhere(({ tiles }, id) => isOf(tiles.get(id))),
          objectsWhere(isOf),
        );
      }
      case 'property': {
        const [name, isWanted] = readProperty(argument);
        const names = distinct(allTiles().flatMap(({ properties }) => [...properties.keys()]));
        if (!names.includes(name)) return lacks('tile property', name, names);
        return matched(
          tilesWhere(({ tiles }, id) => isWanted(tiles.get(id)?.properties.get(name))),
          objectsWhere(({ fields }, tile) => tile !== undefined && isWanted(fields[name])),
        );
      }
      case 'object-property': {
        const [name, isWanted] = readProperty(argument);
        const names = distinct(drawn.flatMap(({ object }) => Object.keys(object.fields)));
        if (!names.includes(name)) return lacks('object property', name, names);
        return matched(objectsWhere(({ fields }) => isWanted(fields[name])));
      }
    }
  };
  return {
    match,
    choices: () => [...classes().map((name) => `class:${name}`), ...tilesetNames.map((name) => `tileset:${name}`)],
  };
}
