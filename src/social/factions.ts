import { suggest } from '../core/suggest.ts';

/** Who follows a leader: the next in rank, the leader's heir, or whomever the members like best. */
export type Succession = 'rank' | 'heir' | 'liked';

/** Plain data. */
export interface Faction {
  name: string;
  /** The highest first. */
  ranks: string[];
  /** The longest-serving first. With no `under`, one answers to the first member of the nearest rank above. */
  members: { id: string; rank: string; under?: string }[];
  /** Towards other factions, from -1 to 1. */
  stances: Record<string, number>;
  /** Tried in order, and then `rank`. */
  succession: Succession[];
}

export interface Post {
  faction: Faction;
  member: Faction['members'][0];
}

/** Factions, each with its chain of command. */
export class Factions {
  private readonly all = new Map<string, Faction>();
  private readonly posts = new Map<string, Post[]>();

  constructor(saved: readonly Faction[] = []) {
    for (const faction of saved) this.found(faction);
  }

  found({
    name,
    ranks,
    members = [],
    stances = {},
    succession = [],
  }: Pick<Faction, 'name' | 'ranks'> & Partial<Faction>): void {
    if (this.all.has(name)) throw new RangeError(`There is a faction "${name}" already.`);
    this.all.set(name, { name, ranks: [...ranks], members: [], stances: { ...stances }, succession: [...succession] });
    for (const { id, rank, under } of members) this.join(id, name, rank, under);
  }

  get(name: string): Faction {
    const faction = this.all.get(name);
    if (!faction) throw new RangeError(`"${name}" is not a faction. ${suggest(name, this.all.keys())}`);
    return faction;
  }

  /** Also changes a member's rank. */
  join(id: string, name: string, rank: string, under?: string): void {
    const faction = this.get(name);
    if (!faction.ranks.includes(rank))
      throw new RangeError(`"${rank}" is not a rank of ${name}. ${suggest(rank, faction.ranks)}`);
    const known = this.postIn(id, name);
    if (known) return void Object.assign(known.member, { rank, under });
    const member = { id, rank, under };
    faction.members.push(member);
    const posts = [...this.postsOf(id), { faction, member }];
    this.posts.set(
      id,
      posts.sort((a, b) => (a.faction.name < b.faction.name ? -1 : 1)),
    );
  }

  leave(id: string, name: string): void {
    const faction = this.get(name);
    faction.members = faction.members.filter((member) => member.id !== id);
    const left = this.postsOf(id).filter((post) => post.faction !== faction);
    if (left.length > 0) this.posts.set(id, left);
    else this.posts.delete(id);
  }

  postsOf(id: string): readonly Post[] {
    return this.posts.get(id) ?? [];
  }

  postIn(id: string, name: string): Post | undefined {
    return this.postsOf(id).find(({ faction }) => faction.name === name);
  }

  /** The members, highest first, and of equals the longest-serving. */
  byRank(name: string): string[] {
    const { ranks, members } = this.get(name);
    return [...members].sort((a, b) => ranks.indexOf(a.rank) - ranks.indexOf(b.rank)).map(({ id }) => id);
  }

  /** Someone's superior, that one's superior, and so on up. */
  chainOf(id: string, name: string): string[] {
    const { ranks, members } = this.get(name);
    const chain: string[] = [];
    for (let member = this.postIn(id, name)?.member; member;) {
      const level = ranks.indexOf(member.rank);
      const named: Post['member'] | undefined = this.postIn(member.under ?? '', name)?.member;
      member = named && ranks.indexOf(named.rank) < level ? named : undefined;
      for (let above = level - 1; !member && above >= 0; above--)
        member = members.find(({ rank }) => rank === ranks[above]);
      if (member) chain.push(member.id);
    }
    return chain;
  }

  /** The post in which `a` is above `b`: in its chain of command or, if not `directly`, only of higher rank. */
  above(a: string, b: string, directly: boolean): Post | undefined {
    return this.postsOf(a).find(({ faction: { name, ranks }, member }) => {
      const other = this.postIn(b, name);
      return (
        other &&
        ranks.indexOf(member.rank) < ranks.indexOf(other.member.rank) &&
        (!directly || this.chainOf(b, name).includes(a))
      );
    });
  }

  /** How each of `a`'s factions stands towards each of `b`'s. Towards itself, a faction's stance is 1. */
  stances(a: string, b: string): { from: string; to: string; stance: number }[] {
    return this.postsOf(a).flatMap(({ faction }) =>
      this.postsOf(b).flatMap(({ faction: { name: to } }) => {
        const stance = Object.hasOwn(faction.stances, to) ? faction.stances[to] : Number(to === faction.name);
        return stance === 0 ? [] : [{ from: faction.name, to, stance }];
      }),
    );
  }

  save(): Faction[] {
    return [...this.all.values()];
  }
}
