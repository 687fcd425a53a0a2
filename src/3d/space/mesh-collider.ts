import { type Box, MutableBox, norm, type Point } from '../../core/geometry.ts';
import { clamp } from '../../core/maths.ts';
import type { Collider, WallLines } from '../../nav/collider.ts';
import { entersBox, isOnStorey, middleIn } from '../../nav/mesh/avoided.ts';
import type { NavMesh } from '../../nav/mesh/nav-mesh.ts';
import type { OpenFloor } from '../../nav/mesh/open-floor.ts';
import type { Surface } from '../../nav/mesh/surface.ts';
import type { Floors } from './floors.ts';
import type { ShutBox, ShutBoxes } from './shut-boxes.ts';

/** A body this many metres off the mesh still fits, as a host may keep its position in fewer bits. */
const LEEWAY = 1e-3;
/** How far off the mesh a body may be and still be slid, from the nearest point. */
const STRAY = 1;
/** The longest part of a slide. A longer one could go round a pillar. */
const STRIDE = 0.5;
const MOST_STRIDES = 2000;
/** How far short of a shut thing a body stops, so that rounding cannot carry it in. */
const SKIN = 1e-7;

/** A body's centre keeps to the navmesh for its width and, unless `shut` is null, its box keeps out of shut things. */
export class MeshCollider implements Collider {
  private readonly floors: Floors;
  private readonly shut: ShutBoxes | null;
  /** Where on the mesh the last body was found. */
  private x = 0.5;
  private y = 0.5;
  private readonly body = new MutableBox();
  private readonly to = new MutableBox();
  private readonly wide = new MutableBox();

  constructor(floors: Floors, shut: ShutBoxes | null) {
    this.floors = floors;
    this.shut = shut;
  }

  isClear(body: Box, to: Point): boolean {
    this.to.x = to.x;
    this.to.y = to.y;
    this.to.z = to.z ?? NaN;
    return this.isClearBox(this.copyOf(body), this.to);
  }

  isClearBox(body: MutableBox, to: MutableBox): boolean {
    const { mesh, surface, open } = this.floors.footingOf(Math.max(body.w, body.h));
    // With no height to end at, a short move in the open is clear.
    if (Number.isNaN(to.z ?? NaN) && this.isInOpen(open, body, norm(to.x - body.x, to.y - body.y))) return true;
    const start = this.locate(mesh, body, LEEWAY);
    if (start < 0) return false;
    const { x, y } = this;
    const end = to.x === body.x && to.y === body.y ? start : surface.walk(start, x, y, to.x, to.y);
    if (end < 0) return false;
    if (to.z !== undefined && Math.abs(mesh.heights.at(end, to.x, to.y) - to.z) > this.floors.real.reach) return false;
    if (this.shut === null || this.shut.all.length === 0) return true;
    for (const box of this.shut.near(x, y, to.x, to.y, body.w + body.h))
      if (entersBox(surface, start, this.widened(box, body), body.x, body.y, to.x, to.y)) return false;
    return true;
  }

  /** The shut things that a body would run into. */
  met(body: Box, to: Point): ShutBox[] {
    const near = this.shut?.near(body.x, body.y, to.x, to.y, body.w + body.h) ?? [];
    if (near.length === 0) return [];
    const own = this.copyOf(body);
    const { mesh, surface } = this.floors.footingOf(Math.max(own.w, own.h));
    const start = this.locate(mesh, own, STRAY);
    return start < 0
      ? []
      : near.filter((box) => entersBox(surface, start, this.widened(box, own), own.x, own.y, to.x, to.y));
  }

  slide(given: Box, dx: number, dy: number): Point {
    const body = this.copyOf(given);
    const { mesh, surface } = this.floors.footingOf(Math.max(body.w, body.h));
    let polygon = this.locate(mesh, body, STRAY);
    if (polygon < 0) return { x: body.x, y: body.y, z: body.z };
    const strides = Math.min(MOST_STRIDES, Math.ceil(norm(dx, dy) / STRIDE));
    if (strides > 1 && this.isClear(given, { x: body.x + dx, y: body.y + dy })) {
      polygon = surface.walk(polygon, this.x, this.y, body.x + dx, body.y + dy);
      this.x = body.x + dx;
      this.y = body.y + dy;
    } else {
      for (let stride = 0; stride < strides; stride++)
        polygon = this.stride(surface, polygon, body, dx / strides, dy / strides);
    }
    const { x, y } = this;
    return { x, y, z: this.floors.real.under(x, y, mesh.heights.at(polygon, x, y)) };
  }

  wallsNear(given: Box, reach: number, lines: WallLines): void {
    const body = this.copyOf(given);
    const { mesh, surface, open } = this.floors.footingOf(Math.max(body.w, body.h));
    if (this.isInOpen(open, body, reach)) return;
    const start = this.locate(mesh, body, LEEWAY);
    if (start < 0) return;
    const { x, y } = this;
    const { w, h, z = 0 } = body;
    // The taker may ask this collider more, so the walls are all found before it hears of any.
    const count = surface.findWalls(start, x, y, reach);
    for (let at = 0; at < 3 * count; at += 3)
      lines.add(surface.walls[at], surface.walls[at + 1], surface.walls[at + 2]);
    if (this.shut === null) return;
    for (const box of this.shut.near(x, y, x, y, w + h + reach)) {
      const awayX = x - clamp(x, box.x - (box.w + w) / 2 + SKIN / 2, box.x + (box.w + w) / 2 - SKIN / 2);
      const awayY = y - clamp(y, box.y - (box.h + h) / 2 + SKIN / 2, box.y + (box.h + h) / 2 - SKIN / 2);
      const room = norm(awayX, awayY);
      if (room > 0 && room <= reach && isOnStorey(box, z))
        lines.add(awayX / room, awayY / room, Math.max(0, room - 2 * SKIN));
    }
  }

  private isInOpen(open: OpenFloor, body: MutableBox, room: number): boolean {
    const { x, y, w, h } = body;
    return open.isOpen(body, room, this.floors.real.reach) && !this.shut?.near(x, y, x, y, w + h + room).length;
  }

  /** Moves `x` and `y`. A shut thing stops one part of the move, unless the body is already in it. */
  private stride(surface: Surface, polygon: number, body: MutableBox, dx: number, dy: number): number {
    const { x, y } = this;
    const near = this.shut?.near(x, y, x + dx, y + dy, body.w + body.h) ?? [];
    let [toX, toY] = [x + dx, y + dy];
    for (let tries = 0; tries < 3; tries++) {
      const end = surface.slide(polygon, x, y, toX, toY);
      [toX, toY] = [surface.x, surface.y];
      const z = near.length > 0 ? surface.mesh.heights.at(end, toX, toY) : 0;
      const box = near.find((each) => {
        const wide = this.widened(each, body);
        return isOnStorey(wide, z) && middleIn(wide, x, y, toX, toY) >= 0 && middleIn(wide, x, y, x, y) < 0;
      });
      if (!box) {
        this.x = toX;
        this.y = toY;
        return end;
      }
      const [halfW, halfH] = [(box.w + body.w) / 2, (box.h + body.h) / 2];
      const [gapX, gapY] = [Math.abs(x - box.x) - halfW, Math.abs(y - box.y) - halfH];
      const isSideOn = gapY < -SKIN || (gapX >= -SKIN && gapX * Math.abs(toY - y) > gapY * Math.abs(toX - x));
      if (isSideOn) toX = x + Math.sign(box.x - x) * Math.max(0, gapX - SKIN);
      else toY = y + Math.sign(box.y - y) * Math.max(0, gapY - SKIN);
    }
    return polygon;
  }

  /** The polygon under a body or, within a limit as seen from above, beside it; or -1. Sets `x` and `y` to where. */
  private locate(mesh: NavMesh, body: MutableBox, limit: number): number {
    const { reach } = this.floors.real;
    const { x, y, z = 0 } = body;
    const polygon = mesh.polygonAt(x, y, z, reach);
    this.x = x;
    this.y = y;
    if (polygon >= 0) return polygon;
    const near = mesh.beside(x, y, z, limit, reach);
    if (!near) return -1;
    this.x = near.x;
    this.y = near.y;
    return near.polygon;
  }

  /** One with no height is on the floor that is nearest to 0. */
  private copyOf({ x, y, z, w, h }: Box): MutableBox {
    const { body } = this;
    body.x = x;
    body.y = y;
    body.z = z ?? this.floors.real.at(x, y, 0);
    body.w = w;
    body.h = h;
    return body;
  }

  /** The box that the body's centre must keep out of. It holds until the next call. */
  private widened(box: ShutBox, body: MutableBox): MutableBox {
    const { wide } = this;
    wide.x = box.x;
    wide.y = box.y;
    wide.z = box.z;
    wide.w = box.w + body.w;
    wide.h = box.h + body.h;
    return wide;
  }
}
