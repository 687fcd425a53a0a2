import type { Box, Point } from '../../core/geometry.ts';
import { Terrain } from '../../level/level.ts';
import { Key } from './keys.ts';
import {
  atLadder,
  bears,
  copyBody,
  firstCell,
  heightOver,
  lastCell,
  type Lift,
  liftAt,
  type PlatformBody,
  type PlatformStep,
  type Scene,
  SLIVER,
  sweepOf,
  terrainAt,
  terrainUnder,
} from './scene.ts';
import { isBorne } from './slope-moves.ts';
import { centreOn, findProfiles, placesOn, type Profile, roughCentreOn } from './profiles.ts';
import { CONTACT, isInWall, type Surfaces, surfacesOf } from './surfaces.ts';

/** One body in one level, and how it moves. */
export interface Model {
  level: Scene['level'];
  lifts: readonly Lift[];
  w: number;
  h: number;
  step: PlatformStep;
  hz: number;
  /** The steepest slope that it stands on, as its rise in each cell across. */
  steepest: number;
}

/** Where the body's centre is when it rests in one cell, or on a lift. Its index is its point in the graph. */
export interface Spot extends Point {
  ledge: number;
}

/** A floor, ladder or lift, along which the body goes freely. A place on it is x, y, or x from the lift's centre. */
export interface Ledge {
  kind: 'floor' | 'ladder' | 'lift';
  lift?: Lift;
  /** From left to right, or from the top down. */
  spots: number[];
  /** The furthest places at which the body is safe. */
  low: number;
  high: number;
  /** For a floor in a level with slopes: how it rises and falls. */
  profile?: Profile;
}

export const NOWHERE = -1;

/** The first steps towards the end of a ledge; how far a climber's feet are above its cell's floor; in cells. */
const STRIDE = 1 / 8;
const RUNG = 0.1;

/** Another engine's body may stand this far off a surface, in cells. */
const PLAY = 0.2;

/** The longest that it may take to the next cell, in seconds. */
const SLOWEST = 4;

/** Everywhere that a body can rest. Neighbouring spots share a ledge when its physics takes it both ways. */
export class Footing {
  readonly spots: Spot[] = [];
  readonly ledges: Ledge[] = [];
  /** The spot in each cell that holds the body's feet, or NOWHERE. */
  private readonly floors: Int32Array;
  private readonly rungs: Int32Array;
  /** In place of `floors` in a level with slopes, where a cell may hold several. */
  private readonly onSlopes = new Map<number, number[]>();
  private readonly surfaces: Surfaces | undefined;
  private readonly onLifts = new Map<Lift, number>();
  private readonly model: Model;

  constructor(model: Model) {
    this.model = model;
    this.surfaces = surfacesOf(model.level);
    const { width, height } = model.level;
    this.floors = new Int32Array(width * height).fill(NOWHERE);
    this.rungs = this.floors.slice();
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const cell = row * width + column;
        if (!this.surfaces)
          this.floors[cell] = this.addSpot('floor', column, row, column > 0 ? this.floors[cell - 1] : NOWHERE);
        if (terrainAt(model.level, column, row) & Terrain.ladder)
          this.rungs[cell] = this.addSpot('ladder', column, row, row > 0 ? this.rungs[cell - width] : NOWHERE);
      }
    }
    this.ledges.forEach((ledge, index) => {
      ledge.low = this.endOf(index, ledge.low, -1);
      ledge.high = this.endOf(index, ledge.high, 1);
    });
    if (this.surfaces) for (const profile of findProfiles(model, this.surfaces)) this.addProfile(profile);
    for (const lift of model.lifts) {
      const { x, y } = sweepOf(lift);
      const spot = this.spots.push({ x, y: y - (lift.h + model.h) / 2, ledge: this.ledges.length }) - 1;
      this.ledges.push({ kind: 'lift', lift, spots: [spot], low: -lift.w / 2, high: lift.w / 2 });
      this.onLifts.set(lift, spot);
    }
  }

  /** The spot that a body rests at, or NOWHERE. */
  locate(body: PlatformBody, { lifts, time }: Pick<Scene, 'lifts' | 'time'>): number {
    if (!body.onSurface) return NOWHERE;
    const { x, y, w, h } = body;
    const column = Math.floor(x);
    if (body.climbing) {
      for (let row = lastCell(y, h); row >= firstCell(y, h) - 1; row--) {
        const spot = this.at(this.rungs, column, row);
        if (spot !== NOWHERE) return spot;
      }
      return NOWHERE;
    }
    const row = Math.round(y + h / 2);
    const ridden = lifts.find((lift) => Math.abs(heightOver(body, lift, time)) < PLAY);
    const offGround = Math.abs(y + h / 2 - row);
    if (ridden && !isBorne(this.model.level, body)) return this.onLifts.get(ridden) ?? NOWHERE;
    if (this.surfaces) return this.locateOnSlopes(body);
    if (offGround > PLAY) return NOWHERE;
    const own = this.at(this.floors, column, row - 1);
    if (own !== NOWHERE) return own;
    return Math.max(this.at(this.floors, firstCell(x, w), row - 1), this.at(this.floors, lastCell(x, w), row - 1));
  }

  /** NOWHERE stays so. */
  ledgeOf(spot: number): number {
    return spot < 0 ? NOWHERE : this.spots[spot].ledge;
  }

  /** The spots, apart from those on lifts, whose feet are in the cells under a box. */
  spotsUnder({ x, y, w, h }: Box): number[] {
    const { width, height } = this.model.level;
    const found: number[] = [];
    for (let row = Math.max(0, firstCell(y, h)); row <= Math.min(height - 1, lastCell(y, h)); row++) {
      for (let column = Math.max(0, firstCell(x, w)); column <= Math.min(width - 1, lastCell(x, w)); column++) {
        const cell = row * width + column;
        if (this.floors[cell] !== NOWHERE) found.push(this.floors[cell]);
        if (this.surfaces) found.push(...(this.onSlopes.get(cell) ?? []));
        if (this.rungs[cell] !== NOWHERE) found.push(this.rungs[cell]);
      }
    }
    return found;
  }

  /** The place on a ledge that is level with a point. */
  placeOn(ledge: number, { x, y }: Point, time: number): number {
    const { kind, lift } = this.ledges[ledge];
    return kind === 'ladder' ? y : x - (lift ? liftAt(lift, time).x : 0);
  }

  /** The body at rest at a place on a ledge. */
  bodyAt(ledge: number, place: number, time = 0): PlatformBody {
    const { kind, lift, spots, profile } = this.ledges[ledge];
    if (profile && this.surfaces) return this.resting(kind, place, centreOn(profile, place, this.model, this.surfaces));
    const { x, y } = this.spots[spots[0]];
    if (!lift) return kind === 'floor' ? this.resting(kind, place, y) : this.resting(kind, x, place);
    const centre = liftAt(lift, time);
    return this.resting(kind, centre.x + place, centre.y - (lift.h + this.model.h) / 2);
  }

  /** A spot for each column that the floor passes the middle of, or else one. */
  private addProfile(profile: Profile): void {
    const { level, h } = this.model;
    const spots = placesOn(profile).map(({ x, y }) => {
      const cell = lastCell(y, h) * level.width + Math.floor(x);
      this.onSlopes.set(cell, [...(this.onSlopes.get(cell) ?? []), this.spots.length]);
      return this.spots.push({ x, y, ledge: this.ledges.length }) - 1;
    });
    this.ledges.push({ kind: 'floor', spots, low: profile.low, high: profile.high, profile });
  }

  /** The nearest spot of the floor that best fits a body's feet. */
  private locateOnSlopes({ x, y, w, h }: Box): number {
    const { model } = this;
    const level = y + (h - model.h) / 2;
    const rows = 2 * Math.max(1, model.steepest) + 2;
    const fitting: number[] = [];
    for (const id of this.spotsUnder({ x, y: y + h / 2, w: 3, h: rows })) {
      const { profile, low, high } = this.ledges[this.spots[id].ledge];
      if (!profile) continue;
      const beyond = Math.max(0, low - x, x - high);
      const off = Math.abs(roughCentreOn(profile, x) - level);
      if (off > 2 * PLAY || beyond > CONTACT + Math.abs(w - model.w) / 2) continue;
      const rival = fitting.findIndex((one) => this.spots[one].ledge === this.spots[id].ledge);
      if (rival < 0) fitting.push(id);
      else if (Math.abs(this.spots[id].x - x) < Math.abs(this.spots[fitting[rival]].x - x)) fitting[rival] = id;
    }
    if (fitting.length < 2) return fitting[0] ?? NOWHERE;
    // Where floors fork, only their exact heights tell them apart.
    const misses = fitting.map((id) => {
      const { ledge } = this.spots[id];
      const { low, high } = this.ledges[ledge];
      return (
        Math.abs(this.bodyAt(ledge, x).y - level) +
        Math.max(0, low - x, x - high) +
        Math.abs(this.spots[id].x - x) * SLIVER
      );
    });
    return fitting[misses.indexOf(Math.min(...misses))];
  }

  private at(spots: Int32Array, column: number, row: number): number {
    const { width, height } = this.model.level;
    return column < 0 || row < 0 || column >= width || row >= height ? NOWHERE : spots[row * width + column];
  }

  private resting(kind: Ledge['kind'], x: number, y: number): PlatformBody {
    const { w, h } = this.model;
    return { x, y, w, h, vx: 0, vy: 0, onSurface: true, climbing: kind === 'ladder', extra: undefined };
  }

  private isSafe(body: PlatformBody): boolean {
    const { level } = this.model;
    const { x, y, w, h } = body;
    const held = body.climbing ? atLadder(level, body) : bears(level, body, Math.round(y + h / 2));
    return held && !(terrainUnder(level, x, y, w, h) & Terrain.hazard) && !isInWall(level, body);
  }

  /** A body that does not fit in the middle of a cell may fit against a wall. */
  private addSpot(kind: 'floor' | 'ladder', column: number, row: number, neighbour: number): number {
    const { w, h, level } = this.model;
    if (terrainAt(this.surfaces?.whole ?? level, column, row) & Terrain.solid) return NOWHERE;
    const y = row + 1 - h / 2 - (kind === 'ladder' ? RUNG : 0);
    const offsets = w > 1 ? [0.5, (w / 2) % 1, 1 - ((w / 2) % 1 || 1)] : [0.5];
    const body = offsets.map((offset) => this.resting(kind, column + offset, y)).find((one) => this.isSafe(one));
    if (!body || (body.climbing && !this.reaches(body, 0, () => true))) return NOWHERE;

    const place = kind === 'floor' ? body.x : y;
    const joins = neighbour !== NOWHERE && this.passes(kind, this.spots[neighbour], body);
    if (!joins) this.ledges.push({ kind, spots: [], low: place, high: place });
    const ledge = joins ? this.spots[neighbour].ledge : this.ledges.length - 1;
    this.ledges[ledge].high = place;
    this.ledges[ledge].spots.push(this.spots.length);
    return this.spots.push({ x: body.x, y, ledge }) - 1;
  }

  private passes(kind: Ledge['kind'], first: Point, second: Point): boolean {
    const [axis, forth, back] =
      kind === 'floor' ? (['x', Key.right, Key.left] as const) : (['y', Key.down, Key.up] as const);
    const middle = (first[axis] + second[axis]) / 2;
    const beside = kind === 'floor' || first.x === second.x;
    return (
      beside &&
      this.reaches(this.resting(kind, first.x, first.y), forth, (body) => body[axis] >= middle) &&
      this.reaches(this.resting(kind, second.x, second.y), back, (body) => body[axis] <= middle)
    );
  }

  /** Whether holding some keys takes a body somewhere without its losing its footing. */
  private reaches(start: PlatformBody, keys: number, isThere: (body: PlatformBody) => boolean): boolean {
    const { level, step, hz } = this.model;
    const body = copyBody(start);
    const scene = { level, lifts: [], time: 0 };
    for (let tick = 0; tick < SLOWEST * hz; tick++) {
      step(body, keys, 1 / hz, scene);
      if (!body.onSurface || body.climbing !== start.climbing) return false;
      if (isThere(body)) return true;
    }
    return false;
  }

  private endOf(ledge: number, from: number, way: number): number {
    let place = from;
    for (let stride = STRIDE; stride > SLIVER;) {
      const next = place + way * stride;
      if (Math.abs(next - from) <= 1 && this.isSafe(this.bodyAt(ledge, next))) place = next;
      else stride /= 2;
    }
    return place;
  }
}
