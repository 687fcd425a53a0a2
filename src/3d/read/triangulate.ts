/** Cutting ears takes time with the square of the corners, so a face with more is cut as a fan. */
const MOST_CORNERS = 2000;

/** Adds the triangles of a flat face, which may be concave, wound as it is. It uses up `corners`. */
export function triangulate(positions: readonly number[], corners: number[], triangles: number[]): void {
  if (corners.length > 3 && corners.length <= MOST_CORNERS) cutEars(positions, corners, triangles);
  for (let at = 2; at < corners.length; at++) triangles.push(corners[0], corners[at - 1], corners[at]);
}

function cutEars(positions: readonly number[], corners: number[], triangles: number[]): void {
  const turnAbout = (axis: number, a: number, b: number, c: number): number => {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    return (
      (positions[3 * b + u] - positions[3 * a + u]) * (positions[3 * c + v] - positions[3 * a + v]) -
      (positions[3 * b + v] - positions[3 * a + v]) * (positions[3 * c + u] - positions[3 * a + u])
    );
  };
  const normal = [0, 1, 2].map((axis) =>
    corners.reduce((sum, corner, at) => sum + turnAbout(axis, corners[0], corners.at(at - 1) ?? corner, corner), 0),
  );
  const sizes = normal.map(Math.abs);
  const axis = sizes.indexOf(Math.max(...sizes));
  const turn = (a: number, b: number, c: number): number => turnAbout(axis, a, b, c) * Math.sign(normal[axis]);
  for (let at = 1, misses = 0; corners.length > 3 && misses < corners.length; at %= corners.length) {
    const [a, b, c] = [corners.at(at - 1) ?? 0, corners[at], corners[(at + 1) % corners.length]];
    // A corner at the same place as one of the ear's, as at a bridge to a hole, is on two of its sides.
    const isInside = (corner: number): boolean => {
      const sides = [turn(a, b, corner), turn(b, c, corner), turn(c, a, corner)];
      return sides.every((side) => side >= 0) && sides.filter((side) => side === 0).length < 2;
    };
    if (turn(a, b, c) > 0 && !corners.some(isInside)) {
      triangles.push(a, b, c);
      corners.splice(at, 1);
      misses = 0;
    } else {
      at++;
      misses++;
    }
  }
}
