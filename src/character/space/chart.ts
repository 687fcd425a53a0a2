import { distance, type Point } from '../../core/geometry.ts';
import { type SavedChart, SeenCells } from '../../sense/seen-cells.ts';
import { type Eye, inCone, type Sight } from '../../sense/sight.ts';
import type { Space } from './space.ts';

const NONE: readonly number[] = [];

/** Which cells of a space one character has seen. */
export class SpaceChart extends SeenCells {
  private readonly space: Space;

  constructor(space: Space, saved?: SavedChart) {
    super(space.cells.count, saved);
    this.space = space;
  }

  /** True for -1, which is off the level, where there is nothing to find. */
  hasSeen(cell: number): boolean {
    return cell < 0 || this.seen[cell] === 1;
  }

  bordersUnseen(cell: number): boolean {
    return cell >= 0 && this.space.cells.neighbours(cell).some((next) => this.seen[next] === 0);
  }

  /** Looks once from each cell that is entered, and gives the cells that are new. The next cells are felt. */
  look(sight: Sight, eye: Eye): readonly number[] {
    const { space, seen } = this;
    const { cells } = space;
    const own = cells.at(eye);
    if (own === this.lookedFrom) return NONE;
    this.lookedFrom = own;
    const felt = own < 0 ? [] : [own, ...cells.neighbours(own)];
    const isInRange = (centre: Point): boolean =>
      inCone(sight, eye, centre) && (!space.hasHeight || distance(eye, centre) <= sight.range);
    const fresh = cells
      .near(eye, Math.ceil(sight.range) + 1)
      .filter(
        (cell) =>
          seen[cell] === 0 && (felt.includes(cell) || (isInRange(cells.centreOf(cell)) && space.showsCell(eye, cell))),
      );
    for (const cell of fresh) seen[cell] = 1;
    return fresh;
  }
}
