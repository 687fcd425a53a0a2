import type { Level } from './level.ts';

const ARRAYS = { Float64Array, Uint32Array };

/** A level as data that JSON can hold. */
export type StoredLevel = Omit<Level, 'terrain' | 'costs' | 'mesh'> & {
  terrain: number[];
  costs: number[] | null;
  /** Each typed array in it is `{ array, values }`. */
  mesh?: unknown;
};

export function storeLevel({ mesh, ...level }: Level): StoredLevel {
  const listed = (_key: string, value: unknown): unknown => {
    const [array] = Object.entries(ARRAYS).find(([, kind]) => value instanceof kind) ?? [];
    return array ? { array, values: Array.from(value as Float64Array) } : value;
  };
  const stored = { ...level, terrain: [...level.terrain], costs: level.costs && [...level.costs] };
  return mesh ? { ...stored, mesh: JSON.parse(JSON.stringify(mesh, listed)) as unknown } : stored;
}

export function restoreLevel({ mesh, ...level }: StoredLevel): Level {
  const typed = (_key: string, value: { array?: keyof typeof ARRAYS; values: number[] } | null): unknown =>
    value?.array ? new ARRAYS[value.array](value.values) : value;
  return {
    ...level,
    terrain: Uint16Array.from(level.terrain),
    costs: level.costs && Float64Array.from(level.costs),
    ...(mesh !== undefined && { mesh: JSON.parse(JSON.stringify(mesh), typed) as Level['mesh'] }),
  };
}
