import { suggest } from '../core/suggest.ts';

/** One piece of a sentence. It ends one, or leads to more pieces. */
export type Piece<Sentence> = {
  id: string;
  text: string;
  /** The higher comes first. */
  relevance?: number;
  /** What it is filed under in a menu that is too long. */
  group?: { id: string; text: string };
} & ({ sentence: Sentence } | { next(): Piece<Sentence>[] });

const LONGEST_MENU = 12;

/** In a menu that is grouped, up to this many of the most relevant stay in plain view. */
const KEPT_IN_VIEW = 3;

function canEnd<Sentence>(piece: Piece<Sentence>): boolean {
  return 'sentence' in piece || piece.next().some(canEnd);
}

function folder<Sentence>(id: string, text: string, pieces: Piece<Sentence>[]): Piece<Sentence> {
  return { id, text, next: () => pieces.map((piece) => ({ ...piece, group: undefined })) };
}

/** Those that can still end a sentence, most relevant first, and filed under groups until the menu is short enough. */
function arrange<Sentence>(all: Piece<Sentence>[]): Piece<Sentence>[] {
  const pieces = all.filter(canEnd).sort((a, b) => (b.relevance ?? 0) - (a.relevance ?? 0));
  if (pieces.length <= LONGEST_MENU) return pieces;
  const groups = new Map<string, Piece<Sentence>[]>();
  for (const [index, piece] of pieces.entries()) {
    const standsOut = index < KEPT_IN_VIEW && (piece.relevance ?? 0) > (pieces[KEPT_IN_VIEW].relevance ?? 0);
    const key = standsOut || !piece.group ? `+${piece.id}` : piece.group.id;
    groups.set(key, [...(groups.get(key) ?? []), piece]);
  }
  if (groups.size > 1 && groups.size <= LONGEST_MENU)
    return [...groups].map(([id, some]) =>
      some.length === 1 ? some[0] : folder(`group:${id}`, `${some[0].group?.text}…`, some),
    );

  pieces.sort((a, b) => (a.text < b.text ? -1 : 1));
  const size = Math.ceil(pieces.length / Math.min(LONGEST_MENU, Math.ceil(pieces.length / LONGEST_MENU)));
  return Array.from({ length: Math.ceil(pieces.length / size) }, (_, index) => {
    const some = pieces.slice(index * size, (index + 1) * size);
    return folder(`from:${some[0].id}`, `${some[0].text} – ${some[some.length - 1].text}`, some);
  });
}

/**
 * Where some choices lead: to the next menu, or to a whole sentence. A piece that is filed under a group can be chosen
 * without opening the group. Throws a `RangeError` for one that is not offered.
 */
export function follow<Sentence>(
  first: Piece<Sentence>[],
  chosen: readonly string[],
): { menu: Piece<Sentence>[]; sentence?: Sentence } {
  let pieces = first;
  for (const [index, id] of chosen.entries()) {
    const menu = arrange(pieces);
    const piece = [...menu, ...pieces].find((one) => one.id === id);
    const offered = (): string[] => pieces.filter(canEnd).map((one) => one.id);
    if (!piece) throw new RangeError(`"${id}" is not a choice here. ${suggest(id, offered())}`);
    if (!canEnd(piece))
      throw new RangeError(`"${id}" is not a choice here, as the speaker knows of nothing that could follow it.`);
    if ('sentence' in piece) {
      if (index + 1 < chosen.length) throw new RangeError(`The sentence is complete before "${chosen[index + 1]}".`);
      return { menu: [], sentence: piece.sentence };
    }
    pieces = piece.next();
  }
  return { menu: arrange(pieces) };
}
