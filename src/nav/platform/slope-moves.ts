import type { Box } from '../../core/geometry.ts';
import { acrossCells, uprightInCells } from './cell-moves.ts';
import { Key } from './keys.ts';
import { bears, type PlatformBody, type Scene, SLIVER } from './scene.ts';
import { bottomOf, CONTACT, type Edge, sideFacing, type Surfaces, surfacesOf, topOf } from './surfaces.ts';

/** In cells: the tallest step that a body walks up or down, and the furthest that it goes between looks at the ground. */
export const STEP = 0.25;
export const STRIDE = 0.125;
/** No body stands on a steeper slope than this, as a rise in each cell across. */
export const STEEPEST = 5.7;

/** What stopped a move: an edge, a whole cell or nothing. */
type Met = Edge | 'cell' | null;

/** A low bevel is a step, however steep. */
function isSteep({ grade, height }: Edge, steepest: number): boolean {
  return Math.abs(grade) > steepest && height > STEP;
}

/** The way that a body slides off what it has come down on. 0 if it stands, as it does on any corner under it. */
function slipOn(met: Met, { x, w }: Box, steepest: number): number {
  if (met === null || met === 'cell' || met.grade === Infinity || !isSteep(met, steepest)) return 0;
  const isCornerUnder = met.grade > 0 ? met.x0 > x - w / 2 : met.x1 < x + w / 2;
  return isCornerUnder ? 0 : Math.sign(met.grade);
}

/** The highest point between two x of a one-way edge and of those that it runs on into. No body stands below that. */
function crestOf(edge: Edge, left: number, right: number, steepest: number): number {
  let crest = topOf(edge, left, right);
  for (let next = edge.before; next && next.x1 >= left && !isSteep(next, steepest); next = next.before)
    crest = Math.min(crest, topOf(next, left, right));
  for (let next = edge.after; next && next.x0 <= right && !isSteep(next, steepest); next = next.after)
    crest = Math.min(crest, topOf(next, left, right));
  return crest;
}

function across(body: Box, dx: number, surfaces: Surfaces): Met {
  const way = Math.sign(dx);
  const front = body.x + (way * body.w) / 2;
  const top = body.y - body.h / 2 + SLIVER;
  const bottom = body.y + body.h / 2 - SLIVER;
  let room = Math.abs(dx);
  let met: Met = null;
  for (const edge of surfaces.near(Math.min(front, front + dx), top, Math.max(front, front + dx), bottom)) {
    const ahead = (sideFacing(edge, top, bottom, way) - front) * way;
    if (edge.isOneWay || !(ahead >= -CONTACT && ahead < room)) continue;
    room = Math.max(0, ahead);
    met = edge;
  }
  return acrossCells(body, room * way, surfaces.whole) ? met : 'cell';
}

function rise(body: Box, by: number, surfaces: Surfaces): Met {
  const left = body.x - body.w / 2 + SLIVER;
  const right = body.x + body.w / 2 - SLIVER;
  const head = body.y - body.h / 2;
  let room = by;
  let met: Met = null;
  for (const edge of surfaces.near(left, head - by, right, head)) {
    const above = head - bottomOf(edge, left, right);
    if (edge.isOneWay || above < -CONTACT || above >= room) continue;
    room = Math.max(0, above);
    met = edge;
  }
  return uprightInCells(body, -room, surfaces.whole, true) ? met : 'cell';
}

/** Of two things at one height, it meets the one that it can stand on. */
function sink(body: Box, by: number, surfaces: Surfaces, steepest: number, dropping: boolean): Met {
  const left = body.x - body.w / 2 + SLIVER;
  const right = body.x + body.w / 2 - SLIVER;
  const feet = body.y + body.h / 2;
  let room = by;
  let least = by + SLIVER;
  let met: Met = null;
  for (const edge of surfaces.near(left, feet, right, feet + by)) {
    const below = topOf(edge, left, right) - feet;
    if (below < -CONTACT || below > least || (edge.isOneWay && (dropping || isSteep(edge, steepest)))) continue;
    if (edge.isOneWay && crestOf(edge, left, right, steepest) - feet < -CONTACT) continue;
    const rank = below + (slipOn(edge, body, steepest) === 0 ? 0 : CONTACT);
    if (rank > least) continue;
    room = below;
    least = rank;
    met = edge;
  }
  const { y } = body;
  if (!uprightInCells(body, Math.max(room, 0) + CONTACT, surfaces.whole, dropping)) return 'cell';
  body.y = y + room;
  return met;
}

/** Puts a body on top of a one-way slope that it has just moved into from above it, at `fromX`. */
function mount(body: Box, fromX: number, surfaces: Surfaces, steepest: number, isOnFoot: boolean): void {
  const half = body.w / 2 - SLIVER;
  const feet = body.y + body.h / 2;
  const row = Math.floor(feet);
  let top = feet;
  const isNewFloor = isOnFoot && feet - row <= STEP && bears(surfaces.whole, body, row);
  if (isNewFloor && !bears(surfaces.whole, { ...body, x: fromX }, row)) top = row;
  for (const edge of surfaces.near(body.x - half, feet - STEP, body.x + half, feet)) {
    if (!edge.isOneWay || isSteep(edge, steepest) || !(isOnFoot || edge.grade * (body.x - fromX) < 0)) continue;
    const now = topOf(edge, body.x - half, body.x + half);
    if (now >= feet - STEP && topOf(edge, fromX - half, fromX + half) >= feet - CONTACT) top = Math.min(top, now);
  }
  if (top < feet) rise(body, feet - top, surfaces);
}

/** Takes a stride over what has stopped it, if that is a slope or a step that it can stand on. Says whether it got all the way. */
function stepUp(body: Box, toX: number, stopper: Met, surfaces: Surfaces, steepest: number): boolean {
  const { x, y } = body;
  // Under a low roof there may be room only for as much of a rise as it needs.
  const grade = stopper === 'cell' || stopper === null ? Infinity : Math.abs(stopper.grade);
  const least = grade <= steepest ? grade * Math.abs(toX - x) : STEP / 2;
  for (const lift of [least, STEP]) {
    rise(body, lift + CONTACT, surfaces);
    const isStopped = across(body, toX - x, surfaces) !== null;
    const met = sink(body, y - body.y, surfaces, steepest, true);
    if ((!isStopped || lift === STEP) && slipOn(met, body, steepest) === 0) return !isStopped;
    [body.x, body.y] = [x, y];
  }
  return false;
}

/** Takes a stride down a slope under a roof that comes down with it. */
function stepDown(body: Box, toX: number, surfaces: Surfaces, steepest: number): boolean {
  for (let tries = 0; tries < 4; tries++) {
    const { y } = body;
    if (!settle(body, STEP, surfaces, steepest) || body.y < y + CONTACT) return false;
    if (across(body, toX - body.x, surfaces) === null) return true;
  }
  return false;
}

/** Keeps a walker on ground that falls away. False if there is none to stand on. */
export function settle(body: Box, by: number, surfaces: Surfaces, steepest: number, dropping = false): boolean {
  const { y } = body;
  const met = sink(body, by, surfaces, steepest, dropping);
  if (met !== null && slipOn(met, body, steepest) === 0) return true;
  body.y = y;
  return false;
}

/** A move sideways, which follows the ground for as long as the body is on foot. False when a wall stopped it. */
export function run(
  body: Box,
  dx: number,
  surfaces: Surfaces,
  steepest: number,
  onFoot: boolean,
  dropping: boolean,
): boolean {
  const isFree = !onFoot && !surfaces.hasOneWay;
  const strides = isFree ? Math.abs(Math.sign(dx)) : Math.ceil(Math.abs(dx) / Math.min(STRIDE, STEP / steepest));
  const start = body.x;
  let isOnFoot = onFoot;
  for (let stride = 1; stride <= strides; stride++) {
    const fromX = body.x;
    const toX = start + (dx * stride) / strides;
    const met = across(body, toX - fromX, surfaces);
    // One that flies into a slope keeps its speed for when it lands.
    if (met !== null && !isOnFoot) return met !== 'cell' && met.grade * dx < 0 && Math.abs(met.grade) <= steepest;
    const isStopped =
      met !== null && !stepDown(body, toX, surfaces, steepest) && !stepUp(body, toX, met, surfaces, steepest);
    if (!dropping && (isOnFoot || surfaces.hasOneWay)) mount(body, fromX, surfaces, steepest, isOnFoot);
    isOnFoot &&= settle(body, STEP + CONTACT, surfaces, steepest, dropping);
    if (isStopped) return false;
  }
  return true;
}

/** A move up or down, which slides down what is too steep. False when a floor or a ceiling stopped it. */
export function fall(body: Box, dy: number, surfaces: Surfaces, steepest: number, dropping: boolean): boolean {
  if (dy <= 0) return rise(body, -dy, surfaces) === null;
  const end = body.y + dy;
  const met = sink(body, dy, surfaces, steepest, dropping);
  const slip = slipOn(met, body, steepest);
  if (slip === 0) return met === null;
  const { x } = body;
  const isWedged = across(body, (end - body.y) / (met as Edge).grade + slip * CONTACT, surfaces) !== null;
  if (isWedged && Math.abs(body.x - x) < SLIVER) return false;
  const next = sink(body, end - body.y, surfaces, steepest, dropping);
  return next === null || slipOn(next, body, steepest) !== 0;
}

/** Puts a body at an x that a longer run has passed, and on the ground there if it is on foot. */
export function runTo(body: PlatformBody, x: number, level: Scene['level'], keys: number): void {
  const surfaces = surfacesOf(level);
  const isOnFoot = body.onSurface && !body.climbing && !(keys & Key.jump) && isBorne(level, body);
  if (surfaces) run(body, x - body.x, surfaces, STEEPEST, isOnFoot, (keys & Key.down) !== 0);
  body.x = x;
}

/** Straight sideways. False when a wall stopped it. */
export function moveAcross(body: Box, dx: number, level: Scene['level']): boolean {
  const surfaces = surfacesOf(level);
  return surfaces ? dx === 0 || across(body, dx, surfaces) === null : acrossCells(body, dx, level);
}

/** Straight up or down. False when a floor or a ceiling stopped it. */
export function moveUpright(body: Box, dy: number, level: Scene['level'], dropping: boolean): boolean {
  const surfaces = surfacesOf(level);
  return surfaces ? fall(body, dy, surfaces, Infinity, dropping) : uprightInCells(body, dy, level, dropping);
}

/** Whether the level itself is under a body's feet, to within `play` cells. */
export function isBorne(level: Scene['level'], { x, y, w, h }: Box, dropping = false, play = SLIVER): boolean {
  const surfaces = surfacesOf(level);
  if (surfaces) return sink({ x, y, w, h }, play, surfaces, Infinity, dropping) !== null;
  const row = Math.round(y + h / 2);
  return Math.abs(y + h / 2 - row) <= play && bears(level, { x, y, w, h }, row, dropping);
}
