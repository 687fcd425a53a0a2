/** Something that can be told, truly or not. */
export type Claim =
  | { type: 'is'; about: string; attribute: string; value: string | boolean }
  | { type: 'near'; about: string; landmark: string }
  | { type: 'has'; about: string; holder: string }
  | { type: 'opens'; about: string; tool: string }
  /** `about` did it. `time` tells one such deed from another, and is null when the teller has not said. */
  | { type: 'did'; about: string; what: string; to: string; time: number | null };

export interface Rumour {
  claim: Claim;
  /** Who saw it or made it up, and who passed it on. */
  origin: string;
  from: string;
  /** From 0 to 1. */
  sureness: number;
  /** When its origin first had it, in seconds. */
  time: number;
}

export function isSameClaim(a: Claim, b: Claim): boolean {
  const fields = b as Record<string, unknown>;
  return Object.entries(a).every(([key, value]) => fields[key] === value);
}

/** The same claim, or the same deed done at another time. */
export function isAlike(a: Claim, b: Claim): boolean {
  return isSameClaim(a.type === 'did' && b.type === 'did' ? { ...a, time: b.time } : a, b);
}

/** What each has heard. A claim is kept once for each origin, so hearing it again by another road adds nothing. */
export class Rumours {
  private readonly most: number;
  private readonly heard: Map<string, Rumour[]>;

  constructor(most: number, saved: [string, Rumour[]][] = []) {
    this.most = most;
    this.heard = new Map(saved);
  }

  of(id: string): readonly Rumour[] {
    return this.heard.get(id) ?? [];
  }

  /** Origins that are independent back each other up. */
  sureness(id: string, claim: Claim): number {
    return (
      1 - this.of(id).reduce((doubt, one) => (isSameClaim(one.claim, claim) ? doubt * (1 - one.sureness) : doubt), 1)
    );
  }

  /** When it has too many, the oldest goes. */
  add(id: string, rumour: Rumour): void {
    const known = this.of(id).find(({ claim, origin }) => origin === rumour.origin && isSameClaim(claim, rumour.claim));
    if (known && known.sureness >= rumour.sureness) return;
    this.heard.set(id, [...this.of(id).filter((one) => one !== known), rumour].slice(-this.most));
  }

  /** What a listener makes of a rumour that it is told. `trust` is from -100 to 100. */
  static passed(rumour: Rumour, from: string, trust: number): Rumour {
    return { ...rumour, from, sureness: (rumour.sureness * (trust + 100)) / 200 };
  }

  forget(id: string, rumour: Rumour): void {
    this.heard.set(
      id,
      this.of(id).filter((one) => one !== rumour),
    );
  }

  forgetAll(id: string): void {
    this.heard.delete(id);
  }

  save(): [string, Rumour[]][] {
    return [...this.heard];
  }
}
