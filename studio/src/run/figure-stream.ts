// Copying 1,000 figures to the page on every tick takes longer than drawing them, so only what has changed is sent.
import type { Figure } from 'gumption/stage';

type Bar = NonNullable<Figure['bars']>[number];

export interface FigureUpdate {
  /** What to give `update` next time. */
  serial: number;
  /** For each figure: its index in the list before, or -1 if it is the next of `fresh`; its x, y and z; and its facing. */
  motion: Float64Array;
  /** Those that are new, or differ by more than their motion. */
  fresh: Figure[];
}

const STRIDE = 6;
/** More than a bar has pixels. */
const BAR_STEPS = 64;

function isSameBar(a: Bar, b?: Bar): boolean {
  return (
    a.name === b?.name && a.colour === b.colour && Math.ceil(a.share * BAR_STEPS) === Math.ceil(b.share * BAR_STEPS)
  );
}

function hasOnlyMoved(now: Figure, before: Figure): boolean {
  for (const key in before) if (!(key in now)) return false;
  for (const key in now) {
    const [a, b] = [now[key as keyof Figure], before[key as keyof Figure]];
    if (a === b || (b !== undefined && (key === 'x' || key === 'y' || key === 'z' || key === 'facing'))) continue;
    const isSame =
      key === 'bars'
        ? now.bars?.length === before.bars?.length && now.bars?.every((bar, at) => isSameBar(bar, before.bars?.[at]))
        : JSON.stringify(a) === JSON.stringify(b);
    if (!isSame) return false;
  }
  return true;
}

/** The worker's end. */
export class FigureStream {
  private sent: readonly Figure[] = [];
  private serial = 0;

  /** `known` is the serial of the last update that the page has. */
  update(figures: readonly Figure[], known?: number): FigureUpdate {
    const before = known === this.serial ? this.sent : [];
    const [motion, fresh] = [new Float64Array(STRIDE * figures.length), [] as Figure[]];
    let indices: Map<string, number> | undefined;
    const find = (id: string): number => (indices ??= new Map(before.map((one, at) => [one.id, at]))).get(id) ?? -1;
    figures.forEach((figure, index) => {
      const { id, x, y, z = 0, facing } = figure;
      const old = before[index]?.id === id ? index : find(id);
      const isKept = old >= 0 && hasOnlyMoved(figure, before[old]);
      motion.set([isKept ? old : -1, x, y, z, facing?.x ?? 0, facing?.y ?? 0], STRIDE * index);
      if (!isKept) fresh.push(figure);
    });
    this.sent = figures;
    return { serial: ++this.serial, motion, fresh };
  }
}

/** The page's end. */
export function updatedFigures(before: readonly Figure[], { motion, fresh }: FigureUpdate): Figure[] {
  const figures: Figure[] = [];
  for (let [at, taken] = [0, 0]; at < motion.length; at += STRIDE) {
    if (motion[at] < 0) {
      figures.push(fresh[taken++]);
      continue;
    }
    const figure = { ...before[motion[at]], x: motion[at + 1], y: motion[at + 2] };
    if (figure.z !== undefined) figure.z = motion[at + 3];
    if (figure.facing) figure.facing = { x: motion[at + 4], y: motion[at + 5] };
    figures.push(figure);
  }
  return figures;
}
