import { boxOf, gap, norm, placeOf, type Point } from '../../../core/geometry.ts';
import type { Shape } from '../../../core/shapes.ts';
import type { Thing } from '../../../rules/thing.ts';
import { livesOf } from '../../tasks/actions/action-life.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { saySeconds } from '../../tasks/say-time.ts';
import { moveIntent } from '../../world/move-intent.ts';

/** A blow as it lands, in cells and seconds. */
export interface Blow {
  by: string | null;
  from: Point | null;
  damage: number;
  /** Null for a hit that interrupts nothing. */
  stun: number | null;
  knockback: number;
}

/** What has been done to one character. */
export interface Wounds {
  /** The latest hit. */
  tick: number;
  by: string | null;
  from: Point | null;
  stunnedUntil: number;
  /** While it is being thrown back: a unit vector, the cells in all, and the ticks in all and to go. */
  push: (Point & { cells: number; ticks: number; left: number }) | null;
  /** The damage that each attacker has done, as it stood on a tick. */
  damage: [by: string, amount: number, tick: number][];
}

const HIT = 'hit';
const KNOCKBACK_SECONDS = 0.2;
/** An attacker's damage fades to nothing over so many seconds from its latest hit. */
const GRUDGE_SECONDS = 15;
/** A hit is told of in `why` for so many seconds. */
const NEWS_SECONDS = 2;
/** A knockback is checked against other bodies in so many parts of each tick's move. */
const PARTS = 4;

/** Who has been hit, by whom, and what that has done to them. */
export class Hits {
  private readonly runtime: Runtime;
  private readonly poise: ReadonlyMap<string, number>;
  private wounds = new Map<string, Wounds>();
  /** The ids of those who are being thrown back, or have yet to be told to stop. */
  private thrown = new Set<string>();

  constructor(runtime: Runtime, poise: ReadonlyMap<string, number>) {
    this.runtime = runtime;
    this.poise = poise;
  }

  save(): [string, Wounds][] {
    return [...this.wounds];
  }

  load(saved: [string, Wounds][] = []): void {
    const { world, characters } = this.runtime;
    this.wounds = new Map(saved);
    this.thrown = new Set(saved.filter(([, { push }]) => push).map(([id]) => id));
    for (const [id, { stunnedUntil }] of saved)
      if (stunnedUntil > world.tick) characters.get(id)?.suspend(stunnedUntil);
  }

  of({ self }: Character): Wounds | undefined {
    return this.wounds.get(self.id);
  }

  removed({ id }: Thing): void {
    this.wounds.delete(id);
    this.thrown.delete(id);
    for (const wounds of this.wounds.values()) wounds.damage = wounds.damage.filter(([by]) => by !== id);
  }

  /** The damage that a thing has done to a character, less what time has taken off. */
  damageBy(character: Character, id: string): number {
    const { tick, hz } = this.runtime.world;
    const damage = this.of(character)?.damage.find(([by]) => by === id);
    if (!damage) return 0;
    const [, amount, since] = damage;
    return amount * Math.max(0, 1 - (tick - since) / hz / GRUDGE_SECONDS);
  }

  land(character: Character, { by, from, damage, stun, knockback }: Blow): void {
    const { world } = this.runtime;
    const { self } = character;
    const attacker = by === null ? null : world.thing(by);
    const source = from ?? attacker;
    const wounds = this.of(character) ?? { tick: 0, by, from, stunnedUntil: 0, push: null, damage: [] };
    this.wounds.set(self.id, Object.assign(wounds, { tick: world.tick, by, from: source && placeOf(source) }));
    if (attacker && attacker !== self) {
      const sum = this.damageBy(character, attacker.id) + damage;
      const others = wounds.damage.filter(([id, , tick]) => id !== by && world.tick - tick < GRUDGE_SECONDS * world.hz);
      wounds.damage = [...others, [attacker.id, sum, world.tick]];
      // As of a tick ago, so that `sees` stays true only for its own eyes.
      if (character.view.memory.recall(attacker.id)?.seenAt !== world.tick)
        character.memory.see(attacker, Math.min(world.tick, character.lookedAt) - 1, world.scenario.hidden, HIT);
    }
    character.mind?.send(HIT, { from: by ?? undefined });
    if (character.brain && damage >= (this.poise.get(self.kind) ?? 0) && (stun !== null || knockback > 0))
      this.interrupt(character, wounds, stun ?? 0, knockback);
  }

  /** Those who are thrown back are moved by intents, like anyone, so that the game's own physics can do it. */
  afterThinking(): void {
    for (const id of this.thrown.size > 0 ? [...this.thrown].sort() : []) {
      const [character, wounds] = [this.runtime.characters.get(id), this.wounds.get(id) as Wounds];
      const { push } = wounds;
      const isOver = !push || push.left === 0 || !character?.brain;
      if (isOver) wounds.push = null;
      if (isOver) this.thrown.delete(id);
      // It slows evenly to a stop.
      const step = isOver ? 0 : (2 * push.cells * push.left--) / (push.ticks * (push.ticks + 1));
      const isWalkingOff = isOver && character?.locomotion.status(character.self) !== 'idle';
      if (character?.brain && push && !isWalkingOff) this.throwBy(character, { x: push.x * step, y: push.y * step });
    }
  }

  why(character: Character): string[] {
    const { tick, hz } = this.runtime.world;
    const wounds = this.of(character);
    if (!wounds || (tick - wounds.tick > NEWS_SECONDS * hz && !character.isSuspended)) return [];
    const seconds = (ticks: number): string => saySeconds(ticks, hz, this.runtime.world.scenario.isByTurns);
    const { by, from, stunnedUntil } = wounds;
    const whence = from ? ` from ${character.space.nameOf(from)}` : '';
    const left = character.isSuspended ? `, and cannot act for ${seconds(stunnedUntil - tick)} more` : '';
    return [`it was hit${by ? ` by ${by}` : ''}${whence} ${seconds(tick - wounds.tick)} ago${left}`];
  }

  shapes(): Shape[] {
    const { world } = this.runtime;
    return [...this.wounds].flatMap(([owner, { tick, from }]): Shape[] => {
      const to = placeOf(world.thing(owner) as Thing);
      const isNews = from && world.tick - tick <= (NEWS_SECONDS * world.hz) / 4;
      return isNews ? [{ type: 'line', role: 'hit', owner, points: [from, to] }] : [];
    });
  }

  private interrupt(character: Character, wounds: Wounds, stun: number, knockback: number): void {
    const { world, ground } = this.runtime;
    const { self } = character;
    livesOf(this.runtime).cancel(character);
    const ticks = knockback > 0 && character.locomotion === ground ? Math.ceil(KNOCKBACK_SECONDS * world.hz) : 0;
    if (ticks > 0) {
      const { from } = wounds;
      const isApart = from !== null && (from.x !== self.x || from.y !== self.y);
      const [x, y] = isApart ? [self.x - from.x, self.y - from.y] : [0 - self.facing.x, 0 - self.facing.y];
      wounds.push = { x: x / norm(x, y), y: y / norm(x, y), cells: knockback, ticks, left: ticks };
      this.thrown.add(self.id);
    }
    const held = Math.max(1, ticks, Math.round(stun * world.hz));
    const turn = character.locomotion.nextTurn?.(self);
    const until = turn === undefined ? world.tick + 1 + held : turn + Math.round(stun);
    wounds.stunnedUntil = Math.max(wounds.stunnedUntil, until);
    character.suspend(wounds.stunnedUntil);
    Object.assign(character.state, { doing: 'stunned', trouble: null });
  }

  /** As far as walls and other solid bodies let it. */
  private throwBy(character: Character, move: Point): void {
    const { self, space, kind, runtime } = character;
    const { table } = runtime.world;
    const body = boxOf(self);
    const end = space.sweep(body, move, kind.travel.mask);
    const near = table.isGhost[self.index] ? [] : table.solidsNear(self.index, norm(move.x, move.y) + 1);
    const others = near.map((row) => runtime.world.rows[row]);
    const isFree = (share: number): boolean => {
      const there = { ...body, x: body.x + (end.x - body.x) * share, y: body.y + (end.y - body.y) * share };
      return others.every((other) => gap(there, other) >= Math.min(0, gap(body, other)));
    };
    let parts = 0;
    while (parts < PARTS && isFree((parts + 1) / PARTS)) parts++;
    const [dx, dy] = [((end.x - body.x) * parts) / PARTS + 0, ((end.y - body.y) * parts) / PARTS + 0];
    const animation = move.x === 0 && move.y === 0 ? 'idle' : 'knockback';
    character.intents.push({ ...moveIntent(runtime.world, self.index, dx, dy, animation), isForced: true });
  }
}
