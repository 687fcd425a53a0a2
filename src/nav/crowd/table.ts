type Numbers = Float64Array | Float32Array | Int32Array | Int8Array | Uint8Array;
type Column = unknown[] | Numbers;

/** Some columns of a table at one moment. It shares the objects that they held, so those must never be changed. */
export interface TableSnapshot {
  count: number;
  names: readonly string[];
  columns: readonly Column[];
}

/** Rows that are stored by column. Each array among a subclass's fields is a column, and starts empty. */
export class Table {
  count = 0;
  capacity = 0;

  /** Makes room for `count` rows. Typed columns are replaced, so do not hold one across this call. */
  reserve(count: number): void {
    if (count <= this.capacity) return;
    this.capacity = Math.ceil(count * 1.0625) + 3;
    for (const name of this.columnNames()) {
      const column = this.column(name);
      const longer = Array.isArray(column)
        ? column.concat(new Array(this.capacity - column.length).fill(null))
        : new (column.constructor as Float64ArrayConstructor)(this.capacity);
      if (!Array.isArray(longer)) longer.set(column as Numbers);
      Object.assign(this, { [name]: longer });
    }
  }

  /** Takes out some rows, given in rising order. The rest close up, and the rows that are left over become blank. */
  removeRows(rows: readonly number[]): void {
    const left = this.count - rows.length;
    for (const name of this.columnNames()) {
      const column = this.column(name);
      rows.forEach((row, index) => column.copyWithin(row - index, row + 1, rows[index + 1] ?? this.count));
      blank(column, left, this.count);
    }
    this.count = left;
  }

  snapshot(names: readonly string[]): TableSnapshot {
    const { count } = this;
    return { count, names, columns: names.map((name) => this.column(name).slice(0, count)) };
  }

  restore({ count, names, columns }: TableSnapshot): void {
    this.reserve(count);
    if (count < this.count) for (const name of this.columnNames()) blank(this.column(name), count, this.count);
    this.count = count;
    const blanks = new Array(this.capacity - count).fill(null);
    for (let index = 0; index < names.length; index++) {
      const column = columns[index];
      if (Array.isArray(column)) (this[names[index] as keyof this] as Column) = column.concat(blanks);
      else (this.column(names[index]) as Numbers).set(column);
    }
  }

  columnNames(): string[] {
    return Object.keys(this).filter(
      (name) => Array.isArray(this.column(name)) || ArrayBuffer.isView(this.column(name)),
    );
  }

  column(name: string): Column {
    return this[name as keyof this] as Column;
  }
}

function blank(column: Column, from: number, to: number): void {
  if (Array.isArray(column)) column.fill(null, from, to);
  else column.fill(0, from, to);
}
