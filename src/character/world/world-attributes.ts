import { Table } from '../../nav/crowd/table.ts';
import { bounded } from '../../rules/attributes.ts';
import type { Rules } from '../../rules/rules.ts';
import { type AttributeValue, isSameValue, type View } from '../../rules/thing.ts';
import { Due, type EntityTable } from './entity-table.ts';

export class ReaderTable extends Table {
  /** A bit for each of the world's attributes that the row's brain has read since it last changed. Past 32, bits are shared. */
  readonly reads = new Int32Array(0);
}

/** The attributes of the whole world, in cells. Everyone knows them, and a change wakes the brains that read it. */
export class WorldAttributes {
  /** It is replaced, never changed. */
  values: Readonly<Record<string, AttributeValue>>;
  private readonly rules: Rules;
  private readonly view: View;
  private readonly table: EntityTable;
  private readonly readers: ReaderTable;
  private readonly bits: ReadonlyMap<string, number>;

  constructor(rules: Rules, view: View, table: EntityTable, readers: ReaderTable) {
    [this.rules, this.view, this.table, this.readers] = [rules, view, table, readers];
    this.values = Object.fromEntries([...rules.world].map(([name, attribute]) => [name, attribute.default]));
    this.bits = new Map([...rules.world.keys()].map((name, index) => [name, 1 << (index % 32)]));
  }

  readBy(row: number, name: string): AttributeValue {
    this.readers.reads[row] |= this.bits.get(name) ?? 0;
    return this.values[name];
  }

  set(name: string, value: AttributeValue): void {
    if (isSameValue(this.values[name], value)) return;
    this.values = { ...this.values, [name]: value };
    const [bit, { reads }, { due, count }] = [this.bits.get(name) ?? 0, this.readers, this.table];
    for (let row = 0; row < count; row++) {
      if (!(reads[row] & bit)) continue;
      reads[row] &= ~bit;
      due[row] |= Due.think;
    }
  }

  /** Lets one tick's time act on them. */
  drift(): void {
    const situation = { view: this.view, self: null, target: null, tool: null };
    for (const { attribute, perSecond, while: applies } of this.rules.worldDrifts) {
      if (!applies(situation)) continue;
      const next = bounded(attribute, Number(this.values[attribute.name]) + perSecond(situation) / this.view.hz);
      if (Number.isFinite(next)) this.set(attribute.name, next as number);
    }
  }
}
