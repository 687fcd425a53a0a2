import type { Shape } from '../../core/shapes.ts';
import { fineLevelOf } from '../fine-level.ts';
import { type Level, Terrain } from '../level.ts';
import { wholeCells } from '../shaped.ts';
import { levelShapes } from '../shapes.ts';

function cellShapes(level: Level): Shape[] {
  const fine = fineLevelOf(level);
  if (!fine) return levelShapes(level);
  const by = fine.width / level.width;
  return levelShapes(fine).map((shape) =>
    shape.type === 'rect'
      ? { ...shape, x: shape.x / by, y: shape.y / by, width: shape.width / by, height: shape.height / by }
      : shape,
  );
}

/**
 * A level's terrain, with its slopes and thin walls as they were drawn. A line has the role `solid:line` or
 * `oneWay:line`. The cells that stand for such walls from above have the role `solid:cell`.
 */
export function drawnShapes(level: Level): Shape[] {
  const { shaped, terrain } = level;
  const cells = cellShapes(level);
  if (!shaped) return cells;
  const isOutlined = ({ role }: Shape): boolean => role === 'solid' || role === 'oneWay';
  return [
    ...cells.flatMap((shape) => (shape.role === 'solid' ? [{ ...shape, role: 'solid:cell' }] : [])),
    ...cells.filter((shape) => !isOutlined(shape)),
    ...levelShapes({ ...level, terrain: wholeCells(terrain, shaped, Terrain), costs: null }).filter(isOutlined),
    ...shaped.outlines.map(({ terrain: role, points, isClosed }): Shape =>
      isClosed ? { type: 'polygon', role, points } : { type: 'line', role: `${role}:line`, points },
    ),
  ];
}
