import { suggest } from '../../core/suggest.ts';
import type { Feature, RuleMatch, TileRuleKind, TileRules } from '../draft.ts';
import { type Tileset, tilesetOf } from './tilesets.ts';

/** Gives a feature's `mark` and `draw` for the tiles whose global ids pass a test or, with none, for the cells that have no tile. */
export type MarkTiles = (isWanted?: (id: number) => boolean) => Pick<Feature, 'mark' | 'draw'>;

/** A test for the numbers in a list such as `5,6,9-24`. Undefined when the text is no such list. */
function readRanges(list: string): ((id: number) => boolean) | undefined {
  const parts = list.split(',').map((part) => /^\s*(\d+)\s*(?:[-–]\s*(\d+)\s*)?$/.exec(part));
  const ranges = parts.map((part) => [Number(part?.[1]), Number(part?.[2] ?? part?.[1])]);
  if (!ranges.every(([first, last]) => first <= last)) return undefined;
  return (id) => ranges.some(([first, last]) => id >= first && id <= last);
}

/** The rules that pick a Tiled map's cells by which tiles they hold. */
export function tileRules(tilesets: readonly Tileset[], markTiles: MarkTiles): TileRules {
  const plain = (name: string): string => name.trim().normalize();
  const classes = [...new Set(tilesets.flatMap(({ tiles }) => [...tiles.values()].map(({ type }) => plain(type))))];
  const names = { class: classes.filter(Boolean), tileset: tilesets.map(({ name }) => plain(name)).filter(Boolean) };
  const match = (kind: TileRuleKind, argument: string): RuleMatch => {
    const matched = (ways: ReturnType<MarkTiles>): RuleMatch => ({
      status: 'matched',
      features: [{ kind, name: argument.trim(), ...ways }],
    });
    if (kind === 'empty') return matched(markTiles());
    if (kind === 'tiles') {
      const isWanted = readRanges(argument);
      if (!isWanted) return { status: 'malformed', message: 'write the global tile ids as in "tiles:5,6,9-24".' };
      if (isWanted(0)) return { status: 'malformed', message: 'global tile ids start at 1. For no tile, use "empty".' };
      return matched(markTiles(isWanted));
    }
    const equals = kind === 'tileset' && !names.tileset.includes(plain(argument)) ? argument.lastIndexOf('=') : -1;
    const name = plain(equals < 0 ? argument : argument.slice(0, equals));
    const isListed = equals < 0 ? (): boolean => true : readRanges(argument.slice(equals + 1));
    if (!isListed) return { status: 'malformed', message: `write the tiles' ids as in "tileset:${name}=0,4-7".` };
    if (!names[kind].includes(name)) {
      const noun = kind === 'class' ? 'tile of the class' : 'tileset';
      return { status: 'unmatched', message: `this level has no ${noun} "${name}". ${suggest(name, names[kind])}` };
    }
    return matched(
      markTiles((id) => {
        const tileset = tilesetOf(tilesets, id);
        if (!tileset) return false;
        const own = id - tileset.firstId;
        return plain(kind === 'class' ? (tileset.tiles.get(own)?.type ?? '') : tileset.name) === name && isListed(own);
      }),
    );
  };
  return { match, choices: Object.entries(names).flatMap(([kind, all]) => all.map((name) => `${kind}:${name}`)) };
}
