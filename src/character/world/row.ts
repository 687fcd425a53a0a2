import type { Point } from '../../core/geometry.ts';
import type { Thing } from '../../rules/thing.ts';
import { Displaced, Due, type EntityTable } from './entity-table.ts';

const NUMBERS = ['x', 'y', 'z', 'w', 'h', 'facingX', 'facingY', 'homeX', 'homeY', 'homeZ', 'movedX', 'movedY'] as const;
type NumberName = (typeof NUMBERS)[number];
type Columns = Pick<
  EntityTable,
  | NumberName
  | 'acting'
  | 'hasTurned'
  | 'cruisesUntil'
  | 'due'
  | 'displaced'
  | 'isRestless'
  | 'isIndexed'
  | 'shapes'
  | 'hasHeight'
>;

/** What a thing keeps outside the table. */
export interface Belongings {
  attributes: Thing['attributes'];
  readyAt: Thing['readyAt'] | null;
}

/**
 * A thing in a world: a view of one row of the table. Its fields are its own, so a copy made by spreading it is plain.
 * Reading where it is keeps the reader's brain awake, and getting at its attributes marks the row as touched.
 */
export class Row implements Thing {
  readonly id: string;
  readonly kind: string;
  declare x: number;
  declare y: number;
  declare z?: number;
  declare w: number;
  declare h: number;
  declare readonly facing: Point;
  declare home: Point;
  declare attributes: Thing['attributes'];
  declare readonly velocity: Point;
  declare acting: boolean;
  declare readyAt: Thing['readyAt'];
  #table: Columns;
  #index: number;
  #attributes: Thing['attributes'];
  #readyAt: Thing['readyAt'] | null = null;
  #facing: Point | null = null;
  #velocity: Point | null = null;

  constructor(table: Columns, index: number, { id, kind, attributes }: Pick<Thing, 'id' | 'kind' | 'attributes'>) {
    this.id = id;
    this.kind = kind;
    this.#table = table;
    this.#index = index;
    this.#attributes = attributes;
    Object.defineProperties(this, Row.#fields);
    if (table.hasHeight) Object.defineProperty(this, 'z', Row.#height);
  }

  get index(): number {
    return this.#index;
  }

  /** The attributes, for code that will not change them. */
  get values(): Readonly<Thing['attributes']> {
    return this.#attributes;
  }

  /** Copies, which later changes leave alone. */
  get belongings(): Belongings {
    return { attributes: { ...this.#attributes }, readyAt: this.#readyAt && { ...this.#readyAt } };
  }

  set belongings({ attributes, readyAt }: Belongings) {
    this.#attributes = { ...attributes };
    this.#readyAt = readyAt && { ...readyAt };
  }

  touch(): void {
    this.#table.due[this.#index] = Due.all;
  }

  /** Whether its attributes may have changed since the doors last looked at it. */
  get isUnreviewed(): boolean {
    return (this.#table.due[this.#index] & Due.review) !== 0;
  }

  markReviewed(): void {
    this.#table.due[this.#index] &= ~Due.review;
  }

  attach(table: Columns, index: number): void {
    this.#table = table;
    this.#index = index;
  }

  /** Gives it a table of its own, so that whoever still holds a thing that was removed finds it as it last was. */
  detach(): void {
    const names = [...NUMBERS, 'acting', 'hasTurned', 'cruisesUntil', 'due', 'displaced'] as const;
    const columns = names.map((name) => [name, [this.#table[name][this.#index]]]);
    this.attach({ ...Object.fromEntries(columns), hasHeight: this.#table.hasHeight }, 0);
  }

  /** Whoever reads them may find them changed on the next tick. */
  get columns(): Columns {
    this.#table.isRestless = true;
    return this.#table;
  }

  write(name: NumberName, value: number): void {
    const table = this.columns;
    if (name.startsWith('facing') && table[name][this.#index] !== value) table.hasTurned[this.#index] = 1;
    if (!name.startsWith('facing')) table.shapes = null;
    table[name][this.#index] = value;
    if (name.length > 1) return;
    table.displaced[this.#index] = Displaced.placed;
    table.cruisesUntil[this.#index] = 0;
    table.isIndexed = false;
  }

  static #height: PropertyDescriptor = {
    enumerable: true,
    get(this: Row): number {
      return this.columns.z[this.#index];
    },
    set(this: Row, value: number): void {
      this.write('z', value);
    },
  };

  /** Each is written out, since engines compile an accessor well only when it serves one column. */
  static #fields: PropertyDescriptorMap = {
    x: {
      enumerable: true,
      get(this: Row): number {
        return this.columns.x[this.#index];
      },
      set(this: Row, value: number): void {
        this.write('x', value);
      },
    },
    y: {
      enumerable: true,
      get(this: Row): number {
        return this.columns.y[this.#index];
      },
      set(this: Row, value: number): void {
        this.write('y', value);
      },
    },
    w: {
      enumerable: true,
      get(this: Row): number {
        return this.columns.w[this.#index];
      },
      set(this: Row, value: number): void {
        this.write('w', value);
      },
    },
    h: {
      enumerable: true,
      get(this: Row): number {
        return this.columns.h[this.#index];
      },
      set(this: Row, value: number): void {
        this.write('h', value);
      },
    },
    facing: {
      enumerable: true,
      get(this: Row): Point {
        return (this.#facing ??= new VectorView(this, 'facingX', 'facingY'));
      },
    },
    home: {
      enumerable: true,
      get(this: Row): Point {
        const { homeX, homeY, homeZ, hasHeight } = this.#table;
        const x = homeX[this.#index];
        const y = homeY[this.#index];
        return hasHeight ? { x, y, z: homeZ[this.#index] } : { x, y };
      },
      set(this: Row, value: Point): void {
        this.write('homeX', value.x);
        this.write('homeY', value.y);
        if (this.#table.hasHeight) this.write('homeZ', value.z ?? this.#table.z[this.#index]);
        this.touch();
      },
    },
    attributes: {
      enumerable: true,
      get(this: Row): Thing['attributes'] {
        this.touch();
        return this.#attributes;
      },
      set(this: Row, value: Thing['attributes']): void {
        this.touch();
        this.#attributes = value;
      },
    },
    velocity: {
      enumerable: true,
      get(this: Row): Point {
        return (this.#velocity ??= new VectorView(this, 'movedX', 'movedY'));
      },
    },
    acting: {
      enumerable: true,
      get(this: Row): boolean {
        return this.columns.acting[this.#index] === 1;
      },
      set(this: Row, value: boolean): void {
        this.#table.acting[this.#index] = value ? 1 : 0;
      },
    },
    readyAt: {
      enumerable: true,
      get(this: Row): Thing['readyAt'] {
        this.touch();
        return (this.#readyAt ??= {});
      },
      set(this: Row, value: Thing['readyAt']): void {
        this.touch();
        this.#readyAt = value;
      },
    },
  };
}

/** A live view of two of a row's columns. */
class VectorView implements Point {
  declare x: number;
  declare y: number;
  readonly #row: Row;
  readonly #names: NumberName[];

  constructor(row: Row, ...names: NumberName[]) {
    this.#row = row;
    this.#names = names;
    Object.defineProperties(this, VectorView.#fields);
  }

  static #part(axis: number): PropertyDescriptor {
    return {
      enumerable: true,
      get(this: VectorView): number {
        return this.#row.columns[this.#names[axis]][this.#row.index];
      },
      set(this: VectorView, value: number): void {
        this.#row.write(this.#names[axis], value);
      },
    };
  }

  static #fields = { x: VectorView.#part(0), y: VectorView.#part(1) };
}
