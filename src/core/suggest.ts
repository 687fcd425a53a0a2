import { distance as editDistance } from 'fastest-levenshtein';

const LONGEST_LIST = 12;

/** Quoted names with commas between, cut short when there are many. */
export function listNames(names: readonly string[]): string {
  const shown = names.slice(0, LONGEST_LIST).map((name) => JSON.stringify(name));
  return shown.join(', ') + (names.length > shown.length ? ` and ${names.length - shown.length} more` : '');
}

/** The known name that a misspelt one is most like, if any is near enough. */
export function nearestName(name: string, known: Iterable<string>): string | undefined {
  let nearest: string | undefined;
  let fewestEdits = Math.max(2, Math.floor(name.length / 3)) + 1;
  for (const candidate of known) {
    const edits = editDistance(name.toLowerCase(), candidate.toLowerCase());
    if (edits < fewestEdits && edits < candidate.length) [nearest, fewestEdits] = [candidate, edits];
  }
  return nearest;
}

/** A sentence to end a message about an unknown name: the nearest known one, or else the choices. */
export function suggest(name: string, known: Iterable<string>): string {
  const names = [...new Set(known)];
  const nearest = nearestName(name, names);
  if (nearest !== undefined) return `Did you mean ${JSON.stringify(nearest)}?`;
  return names.length > 0 ? `Choose from ${listNames(names)}.` : 'There are none.';
}
