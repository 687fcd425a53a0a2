function show(value: unknown): string {
  if (Array.isArray(value)) return value.length === 2 ? `(${value.map(show).join(', ')})` : 'a list';
  return typeof value === 'string' ? `"${value}"` : String(value);
}

/** The error for a value that a caller should not have passed. */
export function misuse(name: string, expected: string, value: unknown): RangeError {
  return new RangeError(`${name} must be ${expected}, but it is ${show(value)}.`);
}

/** A cost or a distance. */
export function checkAmount(name: string, value: number): number {
  if (!Number.isFinite(value) || value < 0) throw misuse(name, 'a finite number, 0 or more', value);
  return value + 0;
}

export function checkCount(name: string, value: number, least: number): number {
  if (!Number.isInteger(value) || value < least) throw misuse(name, `a whole number, ${least} or more`, value);
  return value;
}

export function checkPosition(name: string, at: { x: number; y: number; z?: number }): void {
  if (typeof at !== 'object' || at === null) throw misuse(name, 'a point such as { x: 1, y: 2 }', at);
  const axis = !Number.isFinite(at.x) ? 'x' : !Number.isFinite(at.y) ? 'y' : !Number.isFinite(at.z ?? 0) && 'z';
  if (axis) throw misuse(`${name}.${axis}`, 'a finite number', at[axis]);
}

interface Extent {
  readonly width: number;
  readonly height: number;
}

/** A real position may lie on the map's right or bottom edge. A cell may not, and must be whole. */
export function checkOnMap(name: string, x: number, y: number, { width, height }: Extent, real = false): void {
  const inside = real
    ? Number.isFinite(x) && Number.isFinite(y) && x >= 0 && y >= 0 && x <= width && y <= height
    : Number.isInteger(x) && Number.isInteger(y) && x >= 0 && y >= 0 && x < width && y < height;
  if (inside) return;
  const expected = real
    ? `on the map, from (0, 0) to (${width}, ${height})`
    : `a cell of the map: whole numbers from (0, 0) to (${width - 1}, ${height - 1})`;
  throw misuse(name, expected, [x, y]);
}
