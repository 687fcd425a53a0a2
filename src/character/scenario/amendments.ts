// What a scenario adds to its level, or changes in it, while the editor's own file stays as it is.
import type * as z from 'zod/mini';
import { formatProblem } from '../../core/errors.ts';
import type { Point } from '../../core/geometry.ts';
import { hash } from '../../core/hash.ts';
import { cellOf, createFields } from '../../level/draft.ts';
import { layoutOf } from '../../level/layout.ts';
import type { Level, LevelObject, Region } from '../../level/level.ts';
import { type OffMeshLink, usualBends } from '../../level/mesh.ts';
import { boundsOf } from '../../level/outline.ts';
import { declareEdgeTypes } from '../../nav/graph/edge-types.ts';
import type { EdgeTypes } from '../../nav/graph/types.ts';
import { writtenPlace } from '../../rules/cell-places.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { checkName } from '../../rules/lists.ts';
import { checkedValues, type Rules } from '../../rules/rules.ts';
import type { amendmentFields } from './amendments-schema.ts';

/** The layer of the objects that stand for a scenario's links. No spawn rule takes them. */
export const LINK_LAYER = '<links>';

type Amendments = z.input<z.ZodMiniObject<typeof amendmentFields>>;
type Link = NonNullable<NonNullable<Amendments['links']>[string]>;
type Locate = (cell: readonly (number | undefined)[], at: Cursor) => Point;

/** Gives places as a loaded level's objects are measured. */
function locator(level: Level, { declared: { places } }: Rules): Locate {
  return (cell, at) => {
    if (level.mesh && cell[2] === undefined) at.report('on a 3D level, give a point as [x, y, z].');
    const place = writtenPlace(cell as number[], places, at);
    return level.mesh ? place : layoutOf(level).objectCentreOf({ x: cell[0] ?? 0, y: cell[1] ?? 0 });
  };
}

function regionBetween(name: string, corners: Point[], level: Level): Region {
  const { x, y, width, height } = boundsOf(corners);
  // Where every other row is pushed along, it must hold the centres of both sorts of row.
  const margin = level.mesh ? 0 : level.orientation === 'hexagonal' || level.orientation === 'staggered' ? 0.6 : 0.5;
  return { name, x: x - margin, y: y - margin, width: width + 2 * margin, height: height + 2 * margin };
}

function linkObject(name: string, { type, oneWay, cost, width }: Link, points: Point[], at: Cursor): LevelObject {
  const { x, y, width: w, height: h } = boundsOf(points);
  const box = { x: x + w / 2, y: y + h / 2, w, h };
  const settings = Object.entries({ oneWay, cost, width }).filter(([, given]) => given !== undefined);
  return {
    ...{ id: name, type, name, layer: LINK_LAYER, shape: 'polyline', ...box, cell: cellOf(box), points },
    fields: createFields(settings as [string, boolean | number][]),
    source: at.position('key'),
  };
}

function meshLink({ type, points = [], fields: settings }: LevelObject, isUsuallyOneWay = false): OffMeshLink {
  const [from, to] = points.map(({ x, y, z = 0 }) => ({ x, y, z }));
  return { type, from, to, via: usualBends(type, from, to), oneWay: isUsuallyOneWay, ...settings };
}

function moved(object: LevelObject, to: Point): LevelObject {
  const shift = (point: Point): Point => ({
    x: point.x + to.x - object.x,
    y: point.y + to.y - object.y,
    ...(point.z !== undefined && { z: point.z + (to.z ?? 0) - (object.z ?? 0) }),
  });
  return { ...object, ...to, cell: cellOf(to), ...(object.points && { points: object.points.map(shift) }) };
}

/** The level with a scenario's rooms and links, and its objects where the scenario has them. */
export function amendLevel(
  given: Level,
  { areas = {}, links = {}, changes = {} }: Amendments,
  setting: { rules: Rules; edgeTypes?: EdgeTypes },
  at: Cursor,
): Level {
  if ([areas, links, changes].every((part) => Object.keys(part).length === 0)) return given;
  // A recording holds the level as it was played.
  const amended = hash([areas, links, changes]);
  if (given.amended === amended) return given;
  const level = given.drawn ?? given;
  const [locate, types] = [locator(level, setting.rules), declareEdgeTypes(setting.edgeTypes)];
  const endsOf = (ends: Pick<Link, 'from' | 'to'>, endsAt: Cursor): Point[] =>
    (['from', 'to'] as const).map((end) => locate(ends[end], endsAt.at(end)));

  const regions = Object.entries(areas).flatMap(([name, area]) =>
    area ? regionBetween(name, endsOf(area, at.at('areas', name)), level) : [],
  );
  const lines = Object.entries(links).flatMap(([name, link]) => {
    const linkAt = at.at('links', name);
    const isKnown = link && checkName(link.type, [...types.keys()], 'a way of travelling', linkAt.at('type'));
    return isKnown ? linkObject(name, link, endsOf(link, linkAt), linkAt) : [];
  });
  const objects = level.objects.flatMap((object) => {
    const change = Object.hasOwn(changes, object.id) ? changes[object.id] : undefined;
    if (change === null) return [];
    return change?.at ? moved(object, locate(change.at, at.at('changes', object.id, 'at'))) : object;
  });
  const ids = new Set(level.objects.map(({ id }) => id));
  const notes = Object.keys(changes)
    .filter((id) => !ids.has(id))
    .map((id) => {
      const message = `the level has no object with the id "${id}", so this change is left out.`;
      return formatProblem({ ...at.at('changes', id).position('key'), message });
    });
  const { mesh } = level;
  const meshLinks = mesh ? lines.map((line) => meshLink(line, types.get(line.type)?.oneWay)) : [];
  return {
    ...level,
    amended,
    objects: [...objects, ...lines],
    regions: [...regions, ...level.regions.filter(({ name }) => !Object.hasOwn(areas, name))],
    notes: [...level.notes, ...notes],
    ...(mesh && meshLinks.length > 0 && { mesh: { ...mesh, links: [...mesh.links, ...meshLinks] } }),
  };
}

/** Gives the level's own things the attributes that the scenario has for them. */
export function amendSpawns<Spawn extends { object?: string; attributes: object }>(
  spawns: Spawn[],
  { changes = {} }: Amendments,
  rules: Rules,
  at: Cursor,
): Spawn[] {
  const values = new Map(
    Object.entries(changes).map(([id, change]) => {
      const given = Object.entries(change ?? {}).filter(([name]) => name !== 'at');
      return [id, checkedValues(Object.fromEntries(given), rules.attributes, at.at('changes', id))];
    }),
  );
  return spawns.map((spawn) => {
    const own = spawn.object !== undefined && values.get(spawn.object);
    return own ? { ...spawn, attributes: { ...spawn.attributes, ...own } } : spawn;
  });
}
