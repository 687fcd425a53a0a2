import { Table } from '../../nav/crowd/table.ts';
import type { Stat } from '../../rules/stat.ts';
import { Due } from './entity-table.ts';
import type { World } from './world.ts';

/** One stat's value on this tick, for the rows whose kinds write it as an expression. With no such kind it stays empty. */
export class StatColumn extends Table {
  private readonly value = new Float64Array(0);
  private readonly isSet = new Uint8Array(0);
  readonly isUsed: boolean;
  readonly #world: World;
  /** Its bit of `Due`. */
  readonly #due: number;
  /** By archetype. */
  readonly #stats: (Stat | undefined)[];

  constructor(world: World, name: 'speed' | 'range') {
    super();
    this.#world = world;
    this.#due = Due[name];
    this.#stats = world.archetypes.map(({ traits }) => traits?.stats[name]);
    this.isUsed = this.#stats.some(Boolean);
    if (this.isUsed) world.attach(this);
  }

  /** Undefined for a row whose kind has a constant. */
  at(row: number): number | undefined {
    if (!this.isUsed) return undefined;
    return this.isSet[row] ? this.value[row] : this.workOut(row);
  }

  /** Works out each value that may have changed, and wakes the brains of those that have changed. One whose expression throws is 0. */
  refresh(onError: (row: number, stat: Stat, error: unknown) => void): void {
    const { table } = this.#world;
    for (let row = 0; row < this.count; row++) {
      const stat = this.#stats[table.archetype[row]];
      if (!stat || (stat.isOwn && !(table.due[row] & this.#due))) continue;
      table.due[row] &= ~this.#due;
      let value = 0;
      try {
        value = this.workOut(row) as number;
      } catch (error) {
        onError(row, stat, error);
      }
      if (value !== this.value[row] || !this.isSet[row]) table.due[row] |= Due.think;
      this.value[row] = value;
      this.isSet[row] = 1;
    }
  }

  /** The greatest value among the rows of an archetype, as of the latest refresh. */
  most(archetype: number): number {
    const own = this.#world.table.archetype;
    let most = 0;
    for (let row = 0; row < this.count; row++) if (own[row] === archetype) most = Math.max(most, this.value[row]);
    return most;
  }

  private workOut(row: number): number | undefined {
    const world = this.#world;
    const { due, archetype } = world.table;
    const before = due[row];
    const value = this.#stats[archetype[row]]?.value(world.situationOf(world.rows[row]));
    // Reading an attribute touches the row, which would keep its brain awake.
    due[row] = before;
    return value;
  }
}
