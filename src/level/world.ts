import type { SourcePosition } from '../core/errors.ts';
import type { Point, Rect } from '../core/geometry.ts';
import type { Draft, Feature, Layout, RuleMatch, PickingRules } from './draft.ts';
import { Terrain } from './level.ts';
import { checkSize } from './limits.ts';
import { moveObject } from './move-objects.ts';
import { boundsOf, cornersOf } from './outline.ts';
import { Pen } from './terrain/pen.ts';

/** One map of a world, and where its own 0, 0 lies there, in pixels. */
export interface WorldPart extends Point {
  draft: Draft;
  /** What goes before its objects' ids, if these are unique only in their map. */
  prefix?: string;
}

function placed(feature: Feature, part: WorldPart): Feature {
  return {
    ...feature,
    draw(pen) {
      pen.shift = part;
      feature.draw?.(pen);
    },
  };
}

/** A rule holds for a world if it holds for any of its maps. */
function joinRules(parts: readonly WorldPart[]): PickingRules | undefined {
  if (!parts[0].draft.pickingRules) return undefined;
  return {
    choices: () => [...new Set(parts.flatMap(({ draft }) => draft.pickingRules?.choices() ?? []))],
    match(kind, argument) {
      const matches = parts.map(({ draft }) => draft.pickingRules?.match(kind, argument) as RuleMatch);
      const features = matches.flatMap((match, index) =>
        match.status === 'matched' ? match.features.map((feature) => placed(feature, parts[index])) : [],
      );
      return features.length > 0 ? { status: 'matched', features } : matches[0];
    },
  };
}

function pixelsOf({ width, height, cellWidth, cellHeight, origin }: Layout, { x, y }: Point): Rect {
  return {
    x: x + origin.x * cellWidth,
    y: y + origin.y * cellHeight,
    width: width * cellWidth,
    height: height * cellHeight,
  };
}

/** The maps of a world as one level, on the grid of the one with the smallest tiles. Where no map lies is solid. */
export function joinMaps(
  parts: readonly WorldPart[],
  own: Pick<Draft, 'name' | 'levelNames' | 'notes'>,
  at: SourcePosition,
): Draft {
  const origins = new Map<Feature, [part: number, original: Feature]>();
  parts.forEach((part, index) => {
    for (const feature of part.draft.features) origins.set(placed(feature, part), [index, feature]);
  });
  const layOut = (walls: readonly Feature[]): Layout => {
    const ownWalls = parts.map((): Feature[] => []);
    for (const origin of walls.map((one) => origins.get(one))) if (origin) ownWalls[origin[0]].push(origin[1]);
    const layouts = parts.map(({ draft }, index) => draft.layOut(ownWalls[index], []));
    const [cellWidth, cellHeight] = (['cellWidth', 'cellHeight'] as const).map((side) =>
      layouts.reduce((least, layout) => Math.min(least, layout[side]), Infinity),
    );
    const rects = layouts.map((layout, index) => pixelsOf(layout, parts[index]));
    const bounds = boundsOf(rects.flatMap(cornersOf));
    // The grid is the first map's, wherever that lies.
    const spare = (from: number, first: number, side: number): number => (((from - first) % side) + side) % side;
    const left = bounds.x - spare(bounds.x, rects[0].x, cellWidth);
    const top = bounds.y - spare(bounds.y, rects[0].y, cellHeight);
    const width = Math.ceil((bounds.x + bounds.width - left) / cellWidth);
    const height = Math.ceil((bounds.y + bounds.height - top) / cellHeight);
    checkSize(width, height, at, 'Add #NAME to the path for one of its maps.');
    const grid = { width, height, cellWidth, cellHeight, origin: { x: left / cellWidth + 0, y: top / cellHeight + 0 } };
    const mapped = new Pen(grid);
    for (const rect of rects) mapped.fill(rect);
    const objects = layouts.flatMap((layout, index) => {
      const scale = { x: layout.cellWidth / cellWidth, y: layout.cellHeight / cellHeight };
      const shift = { x: (rects[index].x - left) / cellWidth, y: (rects[index].y - top) / cellHeight };
      return layout.objects.map((object) => moveObject(object, { scale, shift, prefix: parts[index].prefix }));
    });
    const terrain = new Uint16Array(mapped.cells).map((ink) => (ink === 0 ? Terrain.solid : 0));
    return { orientation: 'orthogonal', ...grid, objects, terrain };
  };
  const isDrawn = parts.every(({ draft }) => draft.artwork);
  return {
    ...own,
    file: at.file,
    format: parts[0].draft.format,
    features: [...origins.keys()],
    artwork: isDrawn
      ? parts.flatMap((part) => part.draft.artwork?.map((feature) => placed(feature, part)) ?? [])
      : undefined,
    pickingRules: joinRules(parts),
    hints: [...new Set(parts.flatMap(({ draft }) => draft.hints ?? []))],
    layOut,
  };
}
