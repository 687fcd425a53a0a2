import { distance, gap, placeOf } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { AttackTurns } from '../../../tactics/squad/attack-turns.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { sequelOf } from '../../tasks/sequel.ts';

/** One who may attack. */
interface Token {
  /** The use of `takeTurn` that got it. */
  key: string;
  /** Its turn is over from this tick. */
  until: number;
  askedAt: number;
  /** As the latest tick left it: whether its attack is running, whether that has got to a blow, and is at one now. */
  isRunning: boolean;
  hasBegun: boolean;
  commits: boolean;
}

/** Those of one group who want to attack one target. Each map is in the order of arrival. */
interface Pool {
  target: string;
  holders: Map<string, Token>;
  /** With the tick until which each keeps its place without asking again. */
  waiting: Map<string, number>;
}

export type SavedTokens = [name: string, target: string, holders: [string, Token][], waiting: [string, number][]][];

/** An attack that has begun, but may never end, is asked to stop so many seconds after its turn. */
const GRACE_SECONDS = 10;
/** Bodies with less than this between them, in cells, stand one behind the other. */
const BESIDE = 0.5;

/** Who may attack whom. A token is held until the attack that follows it ends, and then goes to who has waited longest. */
export class AttackTokens {
  private readonly runtime: Runtime;
  private pools = new Map<string, Pool>();
  private latest: { group: string; pool: Pool } | null = null;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
  }

  save(): SavedTokens | undefined {
    const pools = [...this.pools].map(([name, one]): SavedTokens[0] => [
      name,
      one.target,
      [...one.holders],
      [...one.waiting],
    ]);
    return pools.length > 0 ? pools : undefined;
  }

  load(saved: SavedTokens = []): void {
    this.latest = null;
    this.pools = new Map(
      saved.map(([name, target, holders, waiting]) => [
        name,
        { target, holders: new Map(holders), waiting: new Map(waiting) },
      ]),
    );
  }

  /** Takes in the turns of a save in which they were leases. Each holder's word and time are filled in when it next asks. */
  adoptTurns(name: string, turns: AttackTurns): void {
    const pool = this.poolOf(name, name.slice(name.indexOf(' attack ') + ' attack '.length));
    for (const { id, askedAt, since } of turns) {
      if (since === null) pool.waiting.set(id, askedAt + 1);
      else pool.holders.set(id, { ...newToken('', since), askedAt });
    }
  }

  /** Whether a character may attack now. `ticks` is how long a turn lasts while others wait. */
  ask(character: Character, key: string, target: string, most: number, ticks: number): boolean {
    const { self, kind, runtime } = character;
    const { tick, hz } = runtime.world;
    const { holders, waiting } = this.poolFor(kind.group, target);
    let token = holders.get(self.id);
    if (!token) {
      waiting.set(self.id, tick + kind.thinkEvery);
      if (!isAmongFirst(waiting, self.id, most - holders.size)) return false;
      waiting.delete(self.id);
      holders.set(self.id, (token = newToken(key, tick + ticks)));
    }
    if (token.key === '') token.until += ticks;
    token.key = key;
    const until = token.until + (token.hasBegun ? GRACE_SECONDS * hz : 0);
    if (tick >= until && waiting.size > 0 && !token.commits) return false;
    token.askedAt = tick;
    return true;
  }

  /** Whether it has come to a stop behind one who is waiting for a turn, as in a corridor. */
  private isShutOut({ self, locomotion }: Character, target: string, waiting: Pool['waiting']): boolean {
    const { world } = this.runtime;
    const goal = world.thing(target);
    if (!goal || locomotion.approaching(self) !== target || locomotion.status(self) === 'moving') return false;
    return [...waiting.keys()].some((id) => {
      const other = world.thing(id);
      return !!other && gap(self, other) < BESIDE && distance(other, goal) < distance(self, goal);
    });
  }

  /** A token comes back only once its attack has really stopped, so no more than `most` ever attack. */
  afterThinking(): void {
    this.latest = null;
    const { world, characters } = this.runtime;
    for (const [name, { target, holders, waiting }] of this.pools) {
      for (const [id, until] of waiting) if (until <= world.tick) waiting.delete(id);
      for (const [id, token] of holders) {
        const character = characters.get(id);
        if (!character || !this.keeps(character, token, waiting.size > 0)) holders.delete(id);
        else if (!token.hasBegun && this.isShutOut(character, target, waiting)) token.until = world.tick;
      }
      if (holders.size + waiting.size === 0) this.pools.delete(name);
    }
  }

  removed(id: string): void {
    for (const { holders, waiting } of this.pools.values()) for (const some of [holders, waiting]) some.delete(id);
  }

  why({ self: { id } }: Character): string[] {
    return [...this.pools.values()].flatMap(({ target, holders, waiting }) => {
      if (holders.has(id)) return [`it has a turn to attack ${target}`];
      const place = [...waiting.keys()].indexOf(id) + 1;
      const others = holders.size > 0 ? `, after ${[...holders.keys()].join(' and ')}` : '';
      return place > 0 ? [`number ${place} in line to attack ${target}${others}`] : [];
    });
  }

  shapes(): Shape[] {
    const { world } = this.runtime;
    return [...this.pools.values()].flatMap(({ target, holders }) =>
      [...holders.keys()].flatMap((owner): Shape[] => {
        const points = [owner, target].flatMap((id) => world.thing(id) ?? []).map(placeOf);
        return points.length === 2 ? [{ type: 'line', role: 'token', owner, points }] : [];
      }),
    );
  }

  private keeps(character: Character, token: Token, isWanted: boolean): boolean {
    const { tick } = this.runtime.world;
    if (character.isSuspended) return false;
    const { isRunning, hasFailed, commits } = sequelOf(character, token.key);
    const hasEnded = hasFailed || (token.isRunning && !isRunning);
    Object.assign(token, {
      isRunning,
      commits: commits === true,
      hasBegun: isRunning && (token.hasBegun || commits !== false),
    });
    if (isRunning) return true;
    // With no attack running, it is a lease, which lasts while it is asked for.
    return !(hasEnded && isWanted) && tick - token.askedAt < character.kind.thinkEvery;
  }

  /** A crowd asks about one target in a row, and is spared making the pool's name each time. */
  private poolFor(group: string, target: string): Pool {
    const { latest } = this;
    if (latest?.group === group && latest.pool.target === target) return latest.pool;
    this.latest = { group, pool: this.poolOf(`${group} attack ${target}`, target) };
    return this.latest.pool;
  }

  private poolOf(name: string, target: string): Pool {
    let pool = this.pools.get(name);
    if (!pool) this.pools.set(name, (pool = { target, holders: new Map(), waiting: new Map() }));
    return pool;
  }
}

function newToken(key: string, until: number): Token {
  return { key, until, askedAt: 0, isRunning: false, hasBegun: false, commits: false };
}

function isAmongFirst(waiting: ReadonlyMap<string, unknown>, id: string, count: number): boolean {
  let left = count;
  for (const other of waiting.keys()) if (!(left-- >= 1) || other === id) return left >= 0;
  return false;
}
