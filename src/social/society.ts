import { clamp } from '../core/maths.ts';
import { type Faction, Factions, type Succession } from './factions.ts';
import { Family, type SavedFamily } from './family.ts';
import { kinDistance, type Kinship, kinshipOf } from './kinship.ts';
import { type Rumour, Rumours } from './rumours.ts';
import { type Feeling, FEELINGS, type Feelings, type SomeWeights, type Weights, withUsualWeights } from './weights.ts';

/** Something that one person did to another. */
export interface Deed {
  by: string;
  what: string;
  to: string;
}

/** A deed as someone takes it to have happened, and how that felt at first. */
export interface Recollection extends Deed {
  felt: Feelings;
  time: number;
}

export type Cause =
  | { type: 'own' }
  | { type: 'kin'; kinship: Kinship }
  | { type: 'faction'; from: string; to: string }
  | { type: 'superior'; faction: string }
  | ({ type: 'deed' } & Deed);

export interface Opinion {
  /** From -100 to 100. */
  value: number;
  /** The weightiest first. */
  reasons: (Cause & { amount: number })[];
}

export interface SavedSociety {
  time: number;
  family: SavedFamily;
  factions: Faction[];
  baselines: [of: string, towards: [string, Feelings][]][];
  memories: [of: string, Recollection[]][];
  rumours: [of: string, Rumour[]][];
}

/** Family, rank and feelings. It keeps only the ties that exist, and works the rest out when asked. */
export class Society {
  /** In seconds. Move it on, and memories fade. */
  time: number;
  readonly weights: Weights;
  readonly family: Family;
  readonly factions: Factions;
  /** @internal */
  readonly rumours: Rumours;
  private readonly baselines: Map<string, Map<string, Feelings>>;
  private readonly memories: Map<string, Recollection[]>;

  constructor(weights?: SomeWeights, saved?: SavedSociety) {
    this.time = saved?.time ?? 0;
    this.weights = withUsualWeights(weights);
    this.family = new Family(saved?.family);
    this.factions = new Factions(saved?.factions);
    this.rumours = new Rumours(this.weights.memories, saved?.rumours);
    this.baselines = new Map(saved?.baselines.map(([id, towards]) => [id, new Map(towards)]));
    this.memories = new Map(saved?.memories);
  }

  /** What `other` is to `of`. */
  kinship(of: string, other: string): Kinship | undefined {
    return kinshipOf(this.family, of, other);
  }

  /** Sets what one feels for another, beyond kin, factions and memories. */
  setBaseline(of: string, towards: string, feelings: Feelings): void {
    this.baselines.set(of, (this.baselines.get(of) ?? new Map()).set(towards, { ...feelings }));
  }

  /** @internal */
  baselinesOf(id: string): [towards: string, feelings: Feelings][] {
    return [...(this.baselines.get(id) ?? [])];
  }

  /** When there are too many, the first go. @internal */
  setMemories(id: string, memories: readonly Recollection[]): void {
    if (memories.length > 0) this.memories.set(id, memories.slice(-this.weights.memories));
  }

  opinion(of: string, towards: string, feeling: Feeling): Opinion {
    const { weights, factions } = this;
    const kinship = this.nearKin(of, towards);
    const post = factions.above(towards, of, true);
    const all: Opinion['reasons'] = [
      { type: 'own', amount: this.baselines.get(of)?.get(towards)?.[feeling] ?? 0 },
      ...(kinship
        ? [{ type: 'kin' as const, kinship, amount: (weights.kin[feeling] ?? 0) / kinDistance(kinship) }]
        : []),
      ...(post
        ? [{ type: 'superior' as const, faction: post.faction.name, amount: weights.superior[feeling] ?? 0 }]
        : []),
      ...factions.stances(of, towards).map(({ from, to, stance }) => ({
        type: 'faction' as const,
        from,
        to,
        amount: stance * (weights.faction[feeling] ?? 0),
      })),
      ...this.memoriesOf(of)
        .filter(({ by }) => by === towards)
        .map(({ felt, time, ...deed }) => ({
          type: 'deed' as const,
          ...deed,
          amount: (felt[feeling] ?? 0) * this.freshness(time),
        })),
    ];
    const reasons = all.filter(({ amount }) => amount !== 0);
    const value = clamp(
      reasons.reduce((sum, { amount }) => sum + amount, 0),
      -100,
      100,
    );
    return { value, reasons: reasons.sort((a, b) => Math.abs(b.amount) - Math.abs(a.amount)) };
  }

  /**
   * Someone has seen a deed, or has heard of it and is so sure. `felt` is how it feels to have it done to one. It moves
   * the one it was done to, and that one's kin and friends, and nobody else.
   */
  learn(who: string, deed: Deed, felt: Feelings, sureness = 1): void {
    const { weights } = this;
    const cares = (): boolean =>
      this.nearKin(who, deed.to) !== undefined || this.opinion(who, deed.to, 'liking').value >= weights.friend;
    const share = who === deed.by ? 0 : who === deed.to ? sureness : cares() ? weights.sympathy * sureness : 0;
    if (share === 0) return;
    const own = Object.fromEntries(FEELINGS.flatMap((name) => (felt[name] ? [[name, felt[name] * share]] : [])));
    let kept = [...this.memoriesOf(who), { by: deed.by, what: deed.what, to: deed.to, felt: own, time: this.time }];
    const force = ({ felt: some, time }: Recollection): number =>
      FEELINGS.reduce((sum, name) => sum + Math.abs(some[name] ?? 0), 0) * this.freshness(time);
    const dropWeakest = (among: Recollection[]): void => {
      const weakest = among.reduce((least, one) => (force(one) < force(least) ? one : least));
      kept = kept.filter((one) => one !== weakest);
    };
    const alike = kept.filter(({ by, what, to }) => by === deed.by && what === deed.what && to === deed.to);
    if (alike.length > weights.repeats) dropWeakest(alike);
    if (kept.length > weights.memories) dropWeakest(kept);
    this.memories.set(who, kept);
  }

  memoriesOf(id: string): readonly Recollection[] {
    return this.memories.get(id) ?? [];
  }

  /** Takes out one who has died, who stays in the family tree. Gives who now leads what. */
  remove(id: string): { faction: string; leader: string; by: Succession }[] {
    const { factions } = this;
    for (const table of [this.baselines, this.memories]) table.delete(id);
    this.rumours.forgetAll(id);
    return factions.postsOf(id).flatMap(({ faction: { name, ranks, succession } }) => {
      const [first, ...rest] = factions.byRank(name);
      factions.leave(id, name);
      if (first !== id) return [];
      for (const by of [...succession, 'rank' as const]) {
        const leader = this.successor(by, id, rest);
        if (leader === undefined) continue;
        factions.join(leader, name, ranks[0]);
        return [{ faction: name, leader, by }];
      }
      return [];
    });
  }

  /** Shares objects with the society: copy it before anything changes. */
  save(): SavedSociety {
    const baselines = [...this.baselines].map(([id, towards]): SavedSociety['baselines'][0] => [id, [...towards]]);
    const { time, family, factions, memories, rumours } = this;
    return {
      time,
      family: family.save(),
      factions: factions.save(),
      baselines,
      memories: [...memories],
      rumours: rumours.save(),
    };
  }

  private successor(rule: Succession, dead: string, members: readonly string[]): string | undefined {
    if (rule === 'rank') return members[0];
    if (rule === 'heir') return this.family.heirsOf(dead).find((heir) => members.includes(heir));
    const support = members.map((one) =>
      members.reduce((sum, voter) => sum + (voter === one ? 0 : this.opinion(voter, one, 'liking').value), 0),
    );
    return members[support.indexOf(support.reduce((most, one) => Math.max(most, one), -Infinity))];
  }

  private nearKin(of: string, other: string): Kinship | undefined {
    const kinship = this.kinship(of, other);
    return kinship && kinDistance(kinship) <= this.weights.kinRange ? kinship : undefined;
  }

  private freshness(time: number): number {
    return Math.max(0, 1 - (this.time - time) / this.weights.fades);
  }
}

/** Families, factions and feelings, with no cast. Pass `saved` to continue from `Society.save`. */
export function createSociety(weights?: SomeWeights, saved?: SavedSociety): Society {
  return new Society(weights, saved);
}
