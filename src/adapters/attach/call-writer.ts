import type { AnyPercept } from '../../character/cast/host/percepts.ts';

/** An entry begins with a slot of two 32-bit words: one of these with 8 bits of shift for flags, and a name's index. */
export const Entry = { step: 0, check: 1, slide: 2, observe: 3, call: 4, reply: 5, aside: 6, refused: 7 } as const;
export const Tag = { undefined: 0, null: 1, false: 2, true: 3, number: 4, text: 5, list: 6, map: 7 } as const;
/** The flags of an `observe`, which say what follows it. */
export const Seen = { place: 1, z: 2, size: 4, facing: 8, rest: 16 } as const;

const DEEPEST = 64;
/** No entry takes more slots before it next makes room. */
const ROOM = 12;

/** Writes a host's calls as 8-byte slots, quickly enough for a call to each of a crowd on each tick. */
export class CallWriter {
  private numbers = new Float64Array(1024);
  private words = new Int32Array(this.numbers.buffer);
  private end = 0;
  private names: (string | number)[] = [];
  private readonly indices = new Map<string | number, number>();
  private namesTaken = 0;
  /** Hosts go through their things in the same order each tick, so the next id is seldom looked up. */
  private follower: number[] = [];
  private lastId = 0;

  get bytes(): number {
    return 8 * this.end;
  }

  /** Drops all that was written, and the names. */
  reset(): void {
    this.indices.clear();
    [this.names, this.follower] = [[], []];
    this.end = this.namesTaken = this.lastId = 0;
  }

  /** What was written since the last time, and the names that are new. The bytes last until the next write. */
  take(): { body: Uint8Array; names: (string | number)[] } {
    const taken = {
      body: new Uint8Array(this.numbers.buffer, 0, this.bytes),
      names: this.names.slice(this.namesTaken),
    };
    [this.end, this.namesTaken] = [0, this.names.length];
    return taken;
  }

  entry(entry: number, flags = 0, index = 0): void {
    if (this.end + ROOM > this.numbers.length) this.grow();
    const at = 2 * this.end++;
    this.words[at] = entry | (flags << 8);
    this.words[at + 1] = index;
  }

  check(sum: number): void {
    this.entry(Entry.check);
    this.numbers[this.end++] = sum;
  }

  slide(id: string, dx: number, dy: number, dz: number | undefined): void {
    this.entry(Entry.slide, dz === undefined ? 0 : Seen.z, this.indexOfId(id));
    const { numbers } = this;
    numbers[this.end++] = dx;
    numbers[this.end++] = dy;
    if (dz !== undefined) numbers[this.end++] = dz;
  }

  observe(id: string, { x, y, z, w, h, facing, vx, vy, climbing, attributes }: AnyPercept): void {
    const hasPlace = typeof x === 'number' && typeof y === 'number';
    const hasSize = typeof w === 'number' && typeof h === 'number';
    const hasHeight = typeof z === 'number';
    const isFlat = typeof facing?.x === 'number' && typeof facing.y === 'number' && facing.z === undefined;
    const hasRest =
      (!hasPlace && (x ?? y) !== undefined) ||
      (!hasSize && (w ?? h) !== undefined) ||
      (!hasHeight && z !== undefined) ||
      (!isFlat && facing !== undefined) ||
      (vx ?? vy ?? climbing ?? attributes) !== undefined;
    const flags =
      (hasPlace ? Seen.place : 0) | (hasHeight ? Seen.z : 0) | (hasSize ? Seen.size : 0) | (isFlat ? Seen.facing : 0);
    this.entry(Entry.observe, hasRest ? flags | Seen.rest : flags, this.indexOfId(id));
    const { numbers } = this;
    let { end } = this;
    if (hasPlace) numbers[end++] = x;
    if (hasPlace) numbers[end++] = y;
    if (hasHeight) numbers[end++] = z;
    if (hasSize) numbers[end++] = w;
    if (hasSize) numbers[end++] = h;
    if (isFlat) numbers[end++] = facing.x;
    if (isFlat) numbers[end++] = facing.y;
    this.end = end;
    if (!hasRest) return;
    this.value({
      ...(!hasPlace && { x, y }),
      ...(!hasHeight && { z }),
      ...(!hasSize && { w, h }),
      facing: facing && !isFlat ? { x: facing.x, y: facing.y, z: facing.z } : undefined,
      ...{ vx, vy, climbing, attributes },
    });
  }

  /** Throws a `RangeError` for data that holds itself. */
  value(value: unknown, depth = 0): void {
    if (typeof value === 'number') {
      this.entry(Tag.number);
      this.numbers[this.end++] = value;
    } else if (typeof value === 'string') this.entry(Tag.text, 0, this.indexOf(value));
    else if (typeof value === 'boolean') this.entry(value ? Tag.true : Tag.false);
    else if (typeof value !== 'object' || value === null) this.entry(value === null ? Tag.null : Tag.undefined);
    else if (depth > DEEPEST) throw new RangeError('This is not plain data.');
    else if (Array.isArray(value)) {
      this.entry(Tag.list, 0, value.length);
      for (const item of value) this.value(item, depth + 1);
    } else {
      const fields = value as Record<string, unknown>;
      const keys = Object.keys(fields).filter((key) => fields[key] !== undefined);
      this.entry(Tag.map, 0, keys.length);
      for (const key of keys) {
        this.value(key);
        this.value(fields[key], depth + 1);
      }
    }
  }

  indexOf(name: string | number): number {
    let index = this.indices.get(name);
    if (index === undefined) {
      index = this.names.push(name) - 1;
      this.indices.set(name, index);
      this.follower.push(0);
    }
    return index;
  }

  private indexOfId(id: string): number {
    const guess = this.follower[this.lastId] ?? 0;
    if (this.names[guess] === id) return (this.lastId = guess);
    const index = this.indexOf(id);
    this.follower[this.lastId] = index;
    return (this.lastId = index);
  }

  private grow(): void {
    const longer = new Float64Array(2 * this.numbers.length);
    this.words = new Int32Array(longer.buffer);
    // As words, since a slot that is no number may not survive being copied as one.
    this.words.set(new Int32Array(this.numbers.buffer));
    this.numbers = longer;
  }
}
