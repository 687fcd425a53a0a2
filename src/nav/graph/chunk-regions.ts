import type { HexLayout } from '../../level/hex-layout.ts';
import { CHUNK_SIDE, CHUNK_SIZE, type Chunks } from './chunks.ts';
import { type GraphSteps, STEP } from './graph-steps.ts';
import { DOOR, NO_DOORS } from './ground.ts';

/** A step into or out of a region: the address of its other end, and the doors that it enters. */
export interface Link {
  readonly address: number;
  readonly doors: readonly string[];
}

/** Points of one chunk between which a body moves freely, both ways, whatever the doors. */
export interface Region {
  /** Where one of its points is. */
  readonly x: number;
  readonly y: number;
  readonly exits: Link[];
  readonly entrances: Link[];
  /** Scratch for `Reach`. */
  mark: number;
}

/** The kinds of cell. A step between two OPEN cells is sure to be free; any other must be asked of the graph. */
const WALL = 0;
const OPEN = 1;
const SPECIAL = 2;

/** A chunk's cells with one more on every side. */
const PADDED = CHUNK_SIDE + 2;

/** The regions of one chunk. They depend on the graph as it is, and never on other chunks' regions. */
export class ChunkRegions {
  readonly regions: Region[] = [];
  /** By place in the chunk: 1 more than the index of its region, or 0 where the body cannot stand. */
  readonly labels = new Uint16Array(CHUNK_SIZE);
  private readonly steps: GraphSteps;
  private readonly chunks: Chunks;
  private readonly first: number;

  /** `steps` must pass every door. */
  constructor(steps: GraphSteps, chunks: Chunks, chunk: number) {
    this.steps = steps;
    this.chunks = chunks;
    this.first = chunk * CHUNK_SIZE;
    if (chunk < chunks.squares) this.labelCells(chunks.left(chunk), chunks.top(chunk));
    else this.labelAdded(steps.data.firstPoint + (chunk - chunks.squares) * CHUNK_SIZE);
  }

  private labelAdded(firstPoint: number): void {
    const { steps, labels } = this;
    for (let seed = 0; seed < CHUNK_SIZE && firstPoint + seed < steps.nodeCount; seed++) {
      if (labels[seed] !== 0 || !steps.canStand(firstPoint + seed)) continue;
      const open = this.beginRegion(seed, firstPoint + seed);
      for (const place of open) this.followSteps(firstPoint + place, open);
    }
  }

  private labelCells(left: number, top: number): void {
    const { labels, chunks } = this;
    const { width } = chunks;
    const hexes = this.steps.data.ground?.hexes;
    const kinds = this.kindsOfCells(left, top);
    const paddedOf = (place: number): number => place + 2 * ((place / CHUNK_SIDE) | 0) + PADDED + 1;
    const cellOf = (place: number): number => (top + ((place / CHUNK_SIDE) | 0)) * width + left + (place % CHUNK_SIDE);
    for (let seed = 0; seed < CHUNK_SIZE; seed++) {
      if (labels[seed] !== 0 || kinds[paddedOf(seed)] === WALL || !this.steps.canStand(cellOf(seed))) continue;
      const open = this.beginRegion(seed, cellOf(seed));
      for (let next = 0; next < open.length; next++) {
        const place = open[next];
        const at = paddedOf(place);
        if (hexes !== undefined) {
          if (!this.joinHexes(hexes, cellOf(place), kinds, at, open)) this.followSteps(cellOf(place), open);
          continue;
        }
        if ((kinds[at] | kinds[at - 1] | kinds[at + 1] | kinds[at - PADDED] | kinds[at + PADDED]) & SPECIAL) {
          this.followSteps(cellOf(place), open);
          continue;
        }
        const x = place % CHUNK_SIDE;
        const y = (place / CHUNK_SIDE) | 0;
        for (let side = 0; side < 4; side++) {
          const dx = side < 2 ? 2 * side - 1 : 0;
          const dy = side < 2 ? 0 : 2 * side - 5;
          const beyond = at + dx + dy * PADDED;
          if (kinds[beyond] === WALL) continue;
          if (((x + dx) | (y + dy)) >>> 0 < CHUNK_SIDE) {
            this.join(place + dx + dy * CHUNK_SIDE, open);
            continue;
          }
          // One link stands for a whole open stretch of the border.
          const back = dx === 0 ? 1 : PADDED;
          if ((dx === 0 ? x : y) > 0 && kinds[at - back] === OPEN && kinds[beyond - back] === OPEN) continue;
          const link = { address: chunks.addressOf(cellOf(place) + dx + dy * width), doors: NO_DOORS };
          const { exits, entrances } = this.regions[this.regions.length - 1];
          exits.push(link);
          entrances.push(link);
        }
      }
    }
  }

  /** Joins a hex's neighbours to its region, unless one of them is in another chunk or needs the graph's word. */
  private joinHexes(hexes: HexLayout, cell: number, kinds: Uint8Array, at: number, open: number[]): boolean {
    for (let row = at - PADDED; row <= at + PADDED; row += PADDED)
      if ((kinds[row - 1] | kinds[row] | kinds[row + 1]) & SPECIAL) return false;
    for (let way = 0; way < 6; way++) {
      const next = hexes.neighbour(cell, way);
      if (next < 0 || !this.steps.canStand(next)) continue;
      const place = this.chunks.addressOf(next) - this.first;
      if (place < 0 || place >= CHUNK_SIZE) return false;
      this.join(place, open);
    }
    return true;
  }

  private kindsOfCells(left: number, top: number): Uint8Array {
    const { steps } = this;
    const { footprints, body, data, permit } = steps;
    const { width, height } = this.chunks;
    const lists = [data.edgesAt, data.fenced, permit.points].filter(({ size }) => size > 0);
    const kinds = new Uint8Array(PADDED * PADDED);
    for (let y = Math.max(0, top - 1); y <= top + CHUNK_SIDE && y < height; y++) {
      for (let x = Math.max(0, left - 1); x <= left + CHUNK_SIDE && x < width; x++) {
        const cell = y * width + x;
        let kind = footprints[cell] & (DOOR | body.leaps) ? SPECIAL : steps.canStand(cell) ? OPEN : WALL;
        for (let list = 0; kind === OPEN && list < lists.length; list++) if (lists[list].has(cell)) kind = SPECIAL;
        kinds[(y - top + 1) * PADDED + x - left + 1] = kind;
      }
    }
    return kinds;
  }

  /** Gives the list of its places, which grows as they are found. */
  private beginRegion(place: number, point: number): number[] {
    const { x, y } = this.steps.positionOf(point);
    this.labels[place] = this.regions.push({ x, y, exits: [], entrances: [], mark: 0 });
    return [place];
  }

  private join(place: number, open: number[]): void {
    if (this.labels[place] !== 0) return;
    this.labels[place] = this.regions.length;
    open.push(place);
  }

  /** Diagonals are left out, since two straight steps can always take the place of one. */
  private followSteps(point: number, open: number[]): void {
    const { steps, chunks, first } = this;
    const { data, permit } = steps;
    const { exits, entrances } = this.regions[this.regions.length - 1];
    for (const backwards of [false, true]) {
      steps.offerSteps(point, backwards, {
        add: (other, _, how) => {
          if (how === STEP && data.ground?.isDiagonal(point, other)) return;
          const from = backwards ? other : point;
          const to = backwards ? point : other;
          const doors = steps.doorsEntered(from, to, how);
          const address = chunks.addressOf(other);
          const isFree =
            doors.length + steps.doorsEntered(to, from, how).length === 0 &&
            !(how >= 0 && data.edges[how - data.firstEdge].oneWay) &&
            !permit.points.has(from);
          if (isFree && address >= first && address < first + CHUNK_SIZE) this.join(address - first, open);
          else (backwards ? entrances : exits).push({ address, doors });
        },
      });
    }
  }
}
