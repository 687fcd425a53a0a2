type Numbers = Float64Array | Float32Array | Int32Array | Int8Array | Uint8Array;
type Column = unknown[] | Numbers;

/** Some columns of a table at one moment. It shares the objects that they held, so those must never be changed. */
export interface TableSnapshot {
  count: number;
  names: readonly string[];
  /** The typed columns, end to end, each starting on a multiple of 8 bytes. */
  buffer: ArrayBuffer;
  lists: unknown[][];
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
    let bytes = 0;
    for (const name of names) bytes += bytesIn(this.column(name), count);
    const snapshot: TableSnapshot = { count, names, buffer: new ArrayBuffer(bytes), lists: [] };
    this.eachPart(snapshot, (column, part) => {
      if (part) part.set((column as Numbers).subarray(0, count));
      else snapshot.lists.push((column as unknown[]).slice(0, count));
    });
    return snapshot;
  }

  restore(snapshot: TableSnapshot): void {
    const { count, lists } = snapshot;
    this.reserve(count);
    if (count < this.count) for (const name of this.columnNames()) blank(this.column(name), count, this.count);
    this.count = count;
    let next = 0;
    this.eachPart(snapshot, (column, part) => {
      if (part) return (column as Numbers).set(part);
      const list = lists[next++];
      for (let row = 0; row < count; row++) (column as unknown[])[row] = list[row];
    });
  }

  columnNames(): string[] {
    return Object.keys(this).filter(
      (name) => Array.isArray(this.column(name)) || ArrayBuffer.isView(this.column(name)),
    );
  }

  column(name: string): Column {
    return this[name as keyof this] as Column;
  }

  /** `part` is a typed column's stretch of the buffer. */
  private eachPart({ count, names, buffer }: TableSnapshot, visit: (column: Column, part?: Numbers) => void): void {
    let offset = 0;
    for (const name of names) {
      const column = this.column(name);
      const Type = column.constructor as Float64ArrayConstructor;
      visit(column, Array.isArray(column) ? undefined : new Type(buffer, offset, count));
      offset += bytesIn(column, count);
    }
  }
}

function bytesIn(column: Column, count: number): number {
  return Array.isArray(column) ? 0 : Math.ceil((column.BYTES_PER_ELEMENT * count) / 8) * 8;
}

function blank(column: Column, from: number, to: number): void {
  if (Array.isArray(column)) column.fill(null, from, to);
  else column.fill(0, from, to);
}
