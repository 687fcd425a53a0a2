import type { Scenario } from 'gumption';
import type { Point } from 'gumption/core';
import type { Level, Region } from 'gumption/level';
import { createGraph } from 'gumption/nav';

/** Where a thing starts, in the cast's cells. */
export interface Start {
  id: string;
  kind: string;
  /** Null for a named thing that the seed places. */
  place: Point | null;
  route: Point[];
  /** The id of the level's object that it stands for. */
  object?: string;
}

export interface DrawnLink {
  name: string;
  type: string;
  from: Point;
  to: Point;
  oneWay?: boolean;
  cost?: number;
  width?: number;
  /** The id of the level's object, if it is the level's own. */
  object?: string;
}

/** A map of points: where 0, 0, 0 goes, and where a step along each axis does. */
export type Affine = [origin: number[], x: number[], y: number[], z: number[]];

/** What the level tools need to know of a level. */
export interface Blueprint {
  file: string;
  grid: Pick<Level, 'orientation' | 'width' | 'height' | 'cellWidth' | 'cellHeight' | 'origin' | 'tiling'>;
  /** Only for a text level. */
  terrain?: Uint16Array;
  /** Only in 3D: from the cast's cells to the file's axes, and back. */
  axes?: { toFile: Affine; fromFile: Affine };
  starts: Start[];
  regions: readonly Region[];
  links: DrawnLink[];
  linkTypes: string[];
  oneWayTypes: string[];
  /** The kinds that are characters. */
  characters: string[];
}

function affineOf(convert: (point: Point) => Point): Affine {
  const at = (x: number, y: number, z: number): number[] => {
    const point = convert({ x, y, z });
    return [point.x, point.y, point.z ?? 0];
  };
  const origin = at(0, 0, 0);
  const step = (to: number[]): number[] => to.map((value, axis) => value - origin[axis]);
  return [origin, step(at(1, 0, 0)), step(at(0, 1, 0)), step(at(0, 0, 1))];
}

function linksOf({ objects, mesh }: Level, types: readonly string[]): DrawnLink[] {
  // A 3D level's own links are part of its navmesh, and one with bends is more than these tools can write.
  return objects.flatMap(({ id, name, type, shape, points = [], fields }) =>
    !mesh && shape === 'polyline' && points.length === 2 && types.includes(type) && Object.keys(fields).length === 0
      ? { name: name || id, type, from: points[0], to: points[1], object: id }
      : [],
  );
}

export function blueprintOf({ level, frame, spawns, definition, rules, isCharacter }: Scenario): Blueprint {
  const { file, format, orientation, width, height, cellWidth, cellHeight, origin, tiling, terrain } =
    level.drawn ?? level;
  const objectAt = new Map(level.objects.map(({ source, id }) => [source, id]));
  const { edgeTypes } = createGraph({ edgeTypes: definition.navigation?.edgeTypes });
  const linkTypes = [...edgeTypes.keys()];
  return {
    file,
    grid: { orientation, width, height, cellWidth, cellHeight, origin, tiling },
    terrain: format === 'text' ? terrain : undefined,
    axes: level.mesh && { toFile: affineOf((at) => frame.toGame(at)), fromFile: affineOf((at) => frame.toCells(at)) },
    starts: spawns.map(({ id, kind, x, y, z, attributes, object, source }) => ({
      ...{ id, kind, place: Number.isNaN(x) ? null : { x, y, z }, object: object ?? objectAt.get(source) },
      route: (attributes.route as Point[] | undefined) ?? [],
    })),
    regions: level.regions,
    links: linksOf(level, linkTypes),
    linkTypes: linkTypes.filter((type) => type !== 'walk' && type !== 'door'),
    oneWayTypes: linkTypes.filter((type) => edgeTypes.get(type)?.oneWay),
    characters: [...rules.kinds.keys()].filter(isCharacter),
  };
}
