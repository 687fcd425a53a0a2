import type { SceneNode, Vector3Tuple } from './scene-node.ts';

/** 4 × 4, column by column, as glTF, three.js and Babylon.js all store it. */
export type Matrix = ArrayLike<number>;

export const IDENTITY: Matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export function multiply(a: Matrix, b: Matrix): Matrix {
  return Array.from({ length: 16 }, (_, index) => {
    const [row, column] = [index & 3, index & 12];
    return a[row] * b[column] + a[row + 4] * b[column + 1] + a[row + 8] * b[column + 2] + a[row + 12] * b[column + 3];
  });
}

/** Scales, then turns by a quaternion, then moves. */
export function compose(move: ArrayLike<number>, turn: ArrayLike<number>, scale: ArrayLike<number>): Matrix {
  const [x, y, z, w] = Array.from(turn);
  const axes = [
    [1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)],
    [2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)],
    [2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)],
  ];
  return [...axes.flatMap((axis, index) => [...axis.map((part) => part * scale[index]), 0]), ...Array.from(move), 1];
}

export function transform(m: Matrix, x: number, y: number, z: number): Vector3Tuple {
  return [
    m[0] * x + m[4] * y + m[8] * z + m[12],
    m[1] * x + m[5] * y + m[9] * z + m[13],
    m[2] * x + m[6] * y + m[10] * z + m[14],
  ];
}

function mirrors(m: Matrix): boolean {
  return (
    m[0] * (m[5] * m[10] - m[9] * m[6]) - m[4] * (m[1] * m[10] - m[9] * m[2]) + m[8] * (m[1] * m[6] - m[5] * m[2]) < 0
  );
}

/** A mesh's triangles in the world, wound anticlockwise even if the matrix mirrors them. */
export function placeMesh(
  matrix: Matrix,
  local: ArrayLike<number>,
  order: ArrayLike<number> | null | undefined,
  isClockwise = false,
): SceneNode {
  const positions = new Float64Array(local.length);
  for (let at = 0; at + 2 < local.length; at += 3)
    positions.set(transform(matrix, local[at], local[at + 1], local[at + 2]), at);
  const indices = order ? Uint32Array.from(order) : new Uint32Array(Math.floor(local.length / 3)).map((_, at) => at);
  if (mirrors(matrix) !== isClockwise)
    for (let at = 0; at + 2 < indices.length; at += 3) [indices[at], indices[at + 1]] = [indices[at + 1], indices[at]];
  return { positions, indices };
}

export function placeLine(matrix: Matrix, local: ArrayLike<number>, order: readonly number[]): SceneNode {
  return { line: order.map((at) => transform(matrix, local[3 * at], local[3 * at + 1], local[3 * at + 2])) };
}
