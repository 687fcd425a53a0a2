import type { Point } from '../../core/geometry.ts';
import { unknownName } from '../../nav/graph/edge-types.ts';

/** For the nth follower, from 1: how many spacings it keeps behind the leader, and to the right. */
const SHAPES = {
  wedge: (place: number) => [Math.ceil(place / 2) * Math.SQRT1_2, toSide(place) * Math.SQRT1_2],
  line: (place: number) => [0, toSide(place)],
  column: (place: number) => [place, 0],
  echelon: (place: number) => [place * Math.SQRT1_2, place * Math.SQRT1_2],
};

export type FormationShape = keyof typeof SHAPES;

export const FORMATION_SHAPES = Object.keys(SHAPES) as FormationShape[];

function toSide(place: number): number {
  return Math.ceil(place / 2) * (place % 2 === 1 ? -1 : 1);
}

/** Where the nth follower belongs, from 1, when the leader is at a point and faces along a unit vector. */
export function formationSlot(
  shape: FormationShape,
  place: number,
  { x, y, facing }: Point & { facing: Point },
  spacing: number,
): Point {
  if (!FORMATION_SHAPES.includes(shape)) throw unknownName(shape, 'a formation', FORMATION_SHAPES);
  const [behind, right] = SHAPES[shape](place);
  return {
    x: x - (facing.x * behind + facing.y * right) * spacing,
    y: y - (facing.y * behind - facing.x * right) * spacing,
  };
}
