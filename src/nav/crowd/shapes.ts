import type { Point } from '../../core/geometry.ts';
import type { Shape } from '../../core/shapes.ts';
import type { Mover } from './mover.ts';

/** A velocity is drawn as the move that it makes in this many seconds. */
const ARROW_SECONDS = 0.25;

/** In cells: each `body`, its `preferred` and safe `velocity`, and a line to whoever it is `giving-way` to. */
export function moverShapes(movers: readonly Mover[]): Shape[] {
  const byId = new Map(movers.map((mover) => [mover.id, mover]));
  return movers.flatMap(({ id: owner, x, y, w, h, preferred, velocity, hindrance, hinderedBy }) => {
    const shapes: Shape[] = [{ type: 'circle', role: 'body', owner, x, y, radius: Math.max(w, h) / 2 }];
    const addLine = (role: string, to: Point): void => {
      if (to.x !== x || to.y !== y)
        shapes.push({
          type: 'line',
          role,
          owner,
          points: [
            { x, y },
            { x: to.x, y: to.y },
          ],
        });
    };
    addLine('preferred', { x: x + preferred.x * ARROW_SECONDS, y: y + preferred.y * ARROW_SECONDS });
    addLine('velocity', { x: x + velocity.x * ARROW_SECONDS, y: y + velocity.y * ARROW_SECONDS });
    const leader = hindrance === 'giving-way' && hinderedBy !== null ? byId.get(hinderedBy) : undefined;
    if (leader) addLine('giving-way', leader);
    return shapes;
  });
}
