import { type Box, gap } from '../../../core/geometry.ts';
import { SIDEWAYS } from '../../../nav/platform/keys.ts';
import { copyBody, firstCell, lastCell, type PlatformBody, type Scene, SLIVER } from '../../../nav/platform/scene.ts';
import { runTo } from '../../../nav/platform/slope-moves.ts';
import type { Thing } from '../../../rules/thing.ts';
import type { CellBarriers } from '../../space/cell-barriers.ts';
import type { Character } from '../../tasks/character.ts';
import type { DriveIntent } from '../../world/intents.ts';
import type { Row } from '../../world/row.ts';
import type { SideView } from './side-view.ts';

/** What stops a body and is no part of the level: a solid thing or a shut door. */
export interface Obstacle extends Box {
  id: string;
  thing?: Row;
  door?: Thing;
}

/** Those within `range` cells of a character. */
export function obstaclesNear({ self, runtime: { world } }: Character, sideView: SideView, range: number): Obstacle[] {
  const { table, rows, scenario } = world;
  const barriers = world.space.barriers as CellBarriers;
  const own = table.boxOf(self.index);
  const area = { x: own.x, y: own.y, w: own.w + 2 * range, h: own.h + 2 * range };
  const found: Obstacle[] = [];
  const { width, height } = scenario.level;
  const [left, right] = [Math.max(0, firstCell(area.x, area.w)), Math.min(width - 1, lastCell(area.x, area.w))];
  const [top, bottom] = [Math.max(0, firstCell(area.y, area.h)), Math.min(height - 1, lastCell(area.y, area.h))];
  for (let y = top; barriers.shut.size > 0 && y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      const door = barriers.shutAt(x, y);
      if (door && door !== self) found.push({ id: door.id, door, x: x + 0.5, y: y + 0.5, w: 1, h: 1 });
    }
  }
  for (let row = 0; !table.isGhost[self.index] && row < table.count; row++) {
    if (table.isGhost[row] || row === self.index || sideView.liftsById.has(table.id[row])) continue;
    const { x, y, w, h } = table.boxOf(row);
    if (gap(area, { x, y, w, h }) < 0) found.push({ id: table.id[row], thing: rows[row], x, y, w, h });
  }
  return found;
}

export const isLevelWith = (a: Box, b: Box): boolean => Math.abs(a.y - b.y) < (a.h + b.h) / 2 - SLIVER;
const isInLineWith = (a: Box, b: Box): boolean => Math.abs(a.x - b.x) < (a.w + b.w) / 2 - SLIVER;

/** How far a move along one axis gets. One that starts within `reach` of `at` gets no nearer. */
function limit(from: number, to: number, at: number, reach: number): number {
  if (at > from) return Math.min(to, Math.max(from, at - reach));
  return at < from ? Math.max(to, Math.min(from, at + reach)) : to;
}

/** One tick of `step`, cut short by obstacles and by a place to stop at. Gives the obstacle that it met last. */
export function stepAmong(
  level: Scene['level'],
  obstacles: readonly Obstacle[],
  body: PlatformBody,
  keys: number,
  step: (body: PlatformBody, keys: number) => void,
  stop?: DriveIntent['stop'],
): Obstacle | undefined {
  const from = copyBody(body);
  step(body, keys);
  let met: Obstacle | undefined;
  let x = stop && Math.abs(stop.x - from.x) > SLIVER ? limit(from.x, body.x, stop.x, 0) : body.x;
  let vx = stop?.vx ?? 0;
  for (const one of obstacles) {
    const end = isLevelWith(from, one) ? limit(from.x, x, one.x, (from.w + one.w) / 2) : x;
    // It keeps the speed of one that it follows.
    if (end !== x) [x, vx, met] = [end, (body.vx * (end - from.x)) / (body.x - from.x), one];
  }
  if (x !== body.x) {
    // Whether it falls depends on where it has stopped.
    runTo(Object.assign(body, copyBody(from), { vx: 0 }), x, level, keys);
    step(body, keys & ~SIDEWAYS);
    Object.assign(body, { x: level.shaped && !body.onSurface ? body.x : x, vx });
  }
  for (const one of obstacles) {
    const isRiding = body.onSurface && !body.climbing && body.y < from.y;
    if (isRiding || isLevelWith(from, one) || !isInLineWith(body, one)) continue;
    const y = limit(from.y, body.y, one.y, (from.h + one.h) / 2);
    if (y === body.y) continue;
    Object.assign(body, { y, vy: 0, onSurface: body.climbing || one.y > y });
    met = one;
  }
  return met;
}

/** The obstacle that a body would meet by moving so far. */
export function obstacleAt(obstacles: readonly Obstacle[], body: Box, dx: number, dy: number): Obstacle | undefined {
  const way = { x: body.x + dx / 2, y: body.y + dy / 2, w: body.w + Math.abs(dx), h: body.h + Math.abs(dy) };
  return obstacles.find((one) => gap(way, one) < -SLIVER && (one.x - body.x) * dx + (one.y - body.y) * dy > 0);
}

/** A thing that stands, and all who stand with it too closely for a body of that width to get between. */
export function crowdOf(obstacles: readonly Obstacle[], first: Obstacle, width: number): Obstacle[] {
  const standing = obstacles.filter(({ thing }) => thing?.velocity.x === 0 && thing.velocity.y === 0);
  const crowd = new Set(standing.filter((one) => one === first));
  for (const member of crowd) for (const one of standing) if (gap(member, one) < width) crowd.add(one);
  return [...crowd];
}
