import { isAlias } from 'yaml';
import { isMap } from '../../ui/values.ts';
import { isWithin, type Path, valueAt } from '../edits.ts';
import type { Fields } from '../meaning.ts';
import { Composer } from './compose.ts';
import { pieceOf } from './piece.ts';
import { isBarePair, isInFlow, type Sheet, type Slot, slotsIn } from './sheet.ts';
import { insert, keepingComments, remove, replace } from './splices.ts';

const MERGE_KEY = '<<';

/** The place whose value an alias gives. */
export function placeOf({ path }: Slot): Path {
  return path.includes(MERGE_KEY) ? path.slice(0, path.indexOf(MERGE_KEY)) : path;
}

/** The anchored values at, above or inside a path, whose aliases an edit there may change. */
export function sharedAt(sheet: Sheet, path: Path): Slot[] {
  const isNear = (slot: Slot): boolean => isWithin(path, slot.path) || isWithin(slot.path, path);
  return slotsIn(sheet.root).filter(
    (slot) => isNear(slot) && !slot.path.includes(MERGE_KEY) && sheet.aliasesOf(slot).length > 0,
  );
}

function writeOut(sheet: Sheet, alias: Slot, like?: Slot, props?: string): void {
  const piece = new Composer(sheet).value(sheet.valueOf(alias), alias.path, isInFlow(alias), like);
  replace(sheet, alias.path, { ...piece, props });
}

/** Gives an anchor and its value to its first alias, so that no other place changes with the one that had it. */
export function handOver(sheet: Sheet, path: Path): void {
  const owner = sheet.at(path);
  const heir = sheet.aliasesOf(owner).at(0);
  if (!heir) return;
  writeOut(sheet, heir, owner, `&${owner.node?.anchor}`);
  removeAnchor(sheet, sheet.at(path));
}

export function removeAnchor(sheet: Sheet, { props }: Slot): void {
  for (const { offset, source } of props.filter(({ type }) => type === 'anchor')) {
    const end = offset + source.length;
    sheet.splice(sheet.text[end] === ' ' ? { start: offset, end: end + 1 } : { start: offset - 1, end });
  }
}

/** Before a value goes: hands over each anchor in it that is used elsewhere, and is not in the text that is `kept`. */
export function releaseAnchors(sheet: Sheet, path: Path, kept = ''): void {
  const keptAnchors: string[] = kept.match(/(?<=&)[^\s,[\]{}]+/g) ?? [];
  const isNeeded = (slot: Slot): boolean =>
    !keptAnchors.includes(slot.node?.anchor ?? '') &&
    sheet.aliasesOf(slot).some((alias) => kept.includes('*') || !isWithin(alias.path, path));
  for (let slot; (slot = slotsIn(sheet.at(path)).find(isNeeded));) handOver(sheet, slot.path);
}

/** Leaves a value with no alias in it, and no anchor that is used, so that it can stand anywhere. */
export function makeIndependent(sheet: Sheet, path: Path): void {
  releaseAnchors(sheet, path);
  for (let alias; (alias = slotsIn(sheet.at(path)).find(({ node }) => isAlias(node)));) writeOut(sheet, alias);
}

function spellOut(sheet: Sheet, path: Path): void {
  const map = sheet.at(path.slice(0, -1));
  const piece = new Composer(sheet).value(valueAt(sheet.data, path), path, isInFlow(map));
  insert(sheet, map.path, map.children.length, [String(path.at(-1)), piece]);
}

/** Makes the map or list at a path one that is written there, and not taken from an anchor. */
export function makeOwn(sheet: Sheet, path: Path): void {
  for (let depth = 1; depth <= path.length; depth++) {
    const here = path.slice(0, depth);
    if (!sheet.find(here)) spellOut(sheet, here);
    const slot = sheet.at(here);
    if (isAlias(slot.node) && isMap(sheet.valueOf(slot))) {
      const alias = { ...pieceOf(sheet, slot), key: { name: MERGE_KEY, text: MERGE_KEY } };
      replace(sheet, here, new Composer(sheet).collection(alias.value, [[MERGE_KEY, alias]], 'flow'));
    } else if (isAlias(slot.node)) writeOut(sheet, slot);
    else if (isBarePair(slot)) replace(sheet, here, pieceOf(sheet, slot));
  }
}

/** Before a key is taken from its map: if `<<` brings that key in, writes out all that it brings. */
export function makeRemovable(sheet: Sheet, path: Path): void {
  const map = path.slice(0, -1);
  makeOwn(sheet, map);
  const merge = sheet.find([...map, MERGE_KEY]);
  const brought = merge ? [sheet.valueOf(merge)].flat().flatMap((one) => Object.keys(one as Fields)) : [];
  if (!brought.includes(String(path.at(-1)))) return;
  for (const key of brought) if (!sheet.find([...map, key])) spellOut(sheet, [...map, key]);
  keepingComments(sheet, map, () => {
    releaseAnchors(sheet, [...map, MERGE_KEY]);
    remove(sheet, [...map, MERGE_KEY]);
  });
}
