type Column = unknown[] | Float64Array | Int32Array | Uint8Array;

/** Rows that are stored by column. Each array among a subclass's fields is a column, and starts empty. */
export class Table {
  count = 0;
  capacity = 0;

  /** Makes room for `count` rows. Typed columns are replaced, so do not hold one across this call. */
  reserve(count: number): void {
    if (count <= this.capacity) return;
    this.capacity = Math.ceil(count * 1.25);
    for (const [name, column] of this.columns()) {
      if (Array.isArray(column)) {
        while (column.length < this.capacity) column.push(null);
      } else {
        const longer = new (column.constructor as Float64ArrayConstructor)(this.capacity);
        longer.set(column);
        Object.assign(this, { [name]: longer });
      }
    }
  }

  /** The later rows move up by one. */
  removeRow(row: number): void {
    for (const [, column] of this.columns()) {
      if (Array.isArray(column)) {
        column.splice(row, 1);
        column.push(null);
      } else {
        column.copyWithin(row, row + 1, this.count);
      }
    }
    this.count--;
  }

  private columns(): [string, Column][] {
    return Object.entries(this).filter(([, value]) => Array.isArray(value) || ArrayBuffer.isView(value));
  }
}
