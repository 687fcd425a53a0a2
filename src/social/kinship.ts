import type { Family } from './family.ts';

/** What one person is to another: so many generations `up` to a shared ancestor, and so many `down` from there. */
export interface Kinship {
  /** Adoption counts as blood. An in-law is a spouse's blood, or a spouse of one's own. */
  by: 'blood' | 'marriage' | 'step' | 'in-law';
  up: number;
  down: number;
  /** Whether the two lines start from children who do not have the same parents. */
  half: boolean;
}

export type Gender = 'f' | 'm' | 'n';

function byBlood(family: Family, of: string, other: string): Kinship | undefined {
  const [mine, theirs] = [family.ancestorsOf(of), family.ancestorsOf(other)];
  let best: Kinship | undefined;
  for (const [ancestor, up] of mine) {
    const down = theirs.get(ancestor);
    if (down === undefined) continue;
    const heads = (depths: Map<string, number>, depth: number): string[] =>
      family
        .childrenOf(ancestor)
        .filter((child) => depths.get(child) === depth - 1)
        .map((child) => [...family.parentsOf(child)].sort().join('\n'));
    const half = up > 0 && down > 0 && !heads(mine, up).some((parents) => heads(theirs, down).includes(parents));
    const found: Kinship = { by: 'blood', up, down, half };
    if (!best || (compare(found, best) || Number(half) - Number(best.half)) < 0) best = found;
  }
  return best;
}

function compare(a: Kinship, b: Kinship): number {
  return a.up + a.down - b.up - b.down || a.up - b.up;
}

/** What `other` is to `of`. Marriage comes first, then blood, step relations and in-laws, and of those the nearest. */
export function kinshipOf(family: Family, of: string, other: string): Kinship | undefined {
  if (of === other) return undefined;
  const spouses = family.spousesOf(of);
  if (spouses.includes(other)) return { by: 'marriage', up: 0, down: 0, half: false };
  const blood = byBlood(family, of, other);
  if (blood) return blood;

  const step = (up: number, down: number): Kinship => ({ by: 'step', up, down, half: false });
  const stepParents = family.parentsOf(of).flatMap((parent) => family.spousesOf(parent));
  if (stepParents.includes(other)) return step(1, 0);
  if (family.parentsOf(other).some((parent) => spouses.includes(parent))) return step(0, 1);
  if (family.parentsOf(other).some((parent) => stepParents.includes(parent))) return step(1, 1);

  const [nearest] = [
    ...spouses.flatMap((spouse) => byBlood(family, spouse, other) ?? []),
    ...family.spousesOf(other).flatMap((spouse) => byBlood(family, of, spouse) ?? []),
  ].sort(compare);
  return nearest && { ...nearest, by: 'in-law', half: false };
}

/** 1 for a spouse, parent, child or sibling, and one more for each further step, and for a tie that is not by blood. */
export function kinDistance({ by, up, down }: Kinship): number {
  return Math.max(1, up + down - Number(up > 0 && down > 0)) + Number(by === 'step' || by === 'in-law');
}

const WORDS = {
  spouse: ['wife', 'husband', 'spouse'],
  parent: ['mother', 'father', 'parent'],
  child: ['daughter', 'son', 'child'],
  sibling: ['sister', 'brother', 'sibling'],
  aunt: ['aunt', 'uncle', 'aunt or uncle'],
  niece: ['niece', 'nephew', 'niece or nephew'],
};
const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];

/** In English, such as "half-sister" or "second cousin once removed". */
export function kinTerm({ by, up, down, half }: Kinship, gender: Gender = 'n'): string {
  const word = (name: keyof typeof WORDS): string => WORDS[name]['fmn'.indexOf(gender)];
  const [near, far] = [Math.min(up, down), Math.max(up, down)];
  const greats = 'great-'.repeat(Math.max(0, far - 2));
  let term: string;
  if (by === 'marriage') term = word('spouse');
  else if (near === 0) term = greats + (far > 1 ? 'grand' : '') + word(up > 0 ? 'parent' : 'child');
  else if (near === 1) term = far === 1 ? word('sibling') : greats + word(up > down ? 'aunt' : 'niece');
  else {
    const removed = far === near ? '' : ` ${['once', 'twice'][far - near - 1] ?? `${far - near} times`} removed`;
    term = `${ORDINALS[near - 2] ?? `${near - 1}th`} cousin${removed}`;
  }
  return by === 'step' ? `step${term}` : by === 'in-law' ? `${term}-in-law` : half ? `half-${term}` : term;
}

/** The sorts of kin that an expression can ask about. */
export const KIN_SORTS: Record<string, (kinship: Kinship) => boolean> = {
  kin: () => true,
  spouse: ({ by }) => by === 'marriage',
  parent: ({ by, up, down }) => by === 'blood' && up === 1 && down === 0,
  child: ({ by, up, down }) => by === 'blood' && up === 0 && down === 1,
  sibling: ({ by, up, down }) => by === 'blood' && up === 1 && down === 1,
  ancestor: ({ by, down }) => by === 'blood' && down === 0,
  descendant: ({ by, up }) => by === 'blood' && up === 0,
  cousin: ({ by, up, down }) => by === 'blood' && up > 1 && down > 1,
  step: ({ by }) => by === 'step',
  inLaw: ({ by }) => by === 'in-law',
};
