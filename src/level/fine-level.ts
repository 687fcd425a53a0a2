import type { Level } from './level.ts';
import { fromRuns } from './runs.ts';

const known = new WeakMap<object, Level>();

/** The smaller cells of a level whose tiles are subdivided, with no objects. Undefined for any other level. */
export function fineLevelOf(level: Level): Level | undefined {
  const { fine, name, file, format, orientation, terrainNames, origin } = level;
  if (!fine || known.has(fine)) return fine && known.get(fine);
  const { by } = fine;
  const [width, height] = [level.width * by, level.height * by];
  const made: Level = {
    ...{ name, file, format, orientation, terrainNames, width, height, objects: [], regions: [], notes: [] },
    cellWidth: level.cellWidth / by,
    cellHeight: level.cellHeight / by,
    origin: { x: origin.x * by, y: origin.y * by },
    terrain: fromRuns(fine.terrain, new Uint16Array(width * height)),
    costs: fine.costs && fromRuns(fine.costs, new Float64Array(width * height)),
  };
  known.set(fine, made);
  return made;
}
