import type { Path } from '../edits.ts';
import { Composer, type Spare, sparesOf } from './compose.ts';
import { indented, pieceOf } from './piece.ts';
import { makeIndependent, makeRemovable, removeAnchor } from './sharing.ts';
import { Sheet, slotsIn } from './sheet.ts';
import { styleOf } from './style.ts';

/** A copy must not lean on an anchor, nor hide one of the same name. */
function standAlone(sheet: Sheet, path: Path): void {
  makeRemovable(sheet, path);
  makeIndependent(sheet, path);
  for (let slot; (slot = slotsIn(sheet.at(path)).find(({ node }) => node?.anchor));) removeAnchor(sheet, slot);
}

/** The value at a path, as it is written there with its comments, as the one item of a list. */
export function copyText(text: string, path: Path): string {
  const sheet = new Sheet(text);
  standAlone(sheet, path);
  return `${new Composer(sheet).lines([0, pieceOf(sheet, sheet.at(path))])}\n`;
}

/** The parts of some copied YAML, to be used again in a sheet. JSON has no use for them. */
export function sparesIn(source: string | undefined, target: Sheet): Spare[] {
  if (source === undefined || styleOf(target).isJson) return [];
  // Under a key, a comment on the first line is the value's and not the file's.
  const sheet = new Sheet(`copy:${indented(`\n${source.replace(/^---.*/m, '')}`, '  ')}`);
  standAlone(sheet, ['copy']);
  return sparesOf(sheet, [sheet.at(['copy'])]);
}
