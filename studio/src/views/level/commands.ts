// What the level tools do, as edits. The file of an imported level is never written.
import type { Point } from 'gumption/core';
import { type Edit, removeAt, renameKey, setAt, valueAt, writeFile } from '../../files/edits.ts';
import type { DrawnLink } from '../../run/blueprint.ts';
import { freeName } from '../../ui/values.ts';
import { blankLevel, GROUNDS, type Letters } from './letters.ts';
import type { Placed, Sketch, SketchedRoom } from './sketch.ts';

/** A kind to place and, on a text level, its letter if it has one. */
export interface Stamp {
  kind: string;
  letter?: string;
}

export const SIDES = { least: 3, most: 1024 };
const SPARE_LETTERS = 'abcdefghijklmnopqrstuvwxyzABCDEFGIJKLMNOPQRSTUVWXYZ0123456789';

function write({ blueprint, letters }: Sketch, strokes: Parameters<Letters['painted']>[0]): Edit[] {
  return letters ? [writeFile(blueprint.file, letters.painted(strokes))] : [];
}

export function paint(sketch: Sketch, cells: readonly Point[], letter: string): Edit[] {
  return write(
    sketch,
    cells.map((cell) => [cell, letter]),
  );
}

/** The first of the player's kind must have that kind's name to be the one who is steered. */
function namesFor(sketch: Sketch, kind: string, count: number, isFirst: boolean): string[] {
  const taken = ['things', 'kinds', 'attributes', 'blackboard']
    .flatMap((part) => sketch.entriesAt(part))
    .map(([one]) => one);
  const isPlayer = isFirst && kind === sketch.data.player && valueAt(sketch.data, ['things', kind]) === undefined;
  return Array.from({ length: count }, (_, index) => {
    const name = isPlayer && index === 0 ? kind : freeName(kind, taken);
    taken.push(name);
    return name;
  });
}

function requireOpen(sketch: Sketch, place: Point): Point {
  const cell = sketch.places.layout.cellAt(place);
  const there = sketch.letters?.at(cell) ?? '.';
  if (there === '.') return cell;
  throw new Error(`A text level has one letter to a cell, and that one has ${GROUNDS[there]?.name ?? `"${there}"`}.`);
}

export function placeThing(sketch: Sketch, { kind, letter }: Stamp, place: Point): Edit[] {
  const { letters, places, things } = sketch;
  if (!letters) {
    const isFirst = !things.some((one) => one.kind === kind && (one.name ?? one.object) !== undefined);
    return [setAt(['things', namesFor(sketch, kind, 1, isFirst)[0]], { kind, at: places.cellOf(place) })];
  }
  const cell = places.layout.cellAt(place);
  if (letter !== undefined) return write(sketch, [[cell, letter]]);
  const drawn = new Set([...letters.rows.flat(), ...sketch.entriesAt('level', 'spawn').map(([key]) => key)]);
  const spare = [...(kind + kind.toUpperCase() + SPARE_LETTERS)].find((one) => !drawn.has(one) && !GROUNDS[one]);
  if (spare === undefined) throw new Error('This level has used every letter.');
  return [setAt(['level', 'spawn', spare], kind), ...write(sketch, [[cell, spare]])];
}

/** Once one of a kind is written down the seed may place no more, so all that it placed are written down with it. */
function pin(sketch: Sketch, thing: Placed, fields: object | null): Edit[] {
  const ofKind = sketch.things.filter(({ kind }) => kind === thing.kind);
  const dealt = ofKind.filter(({ name, letter, object }) => (name ?? letter ?? object) === undefined);
  const kept = dealt.filter((one) => one !== thing || fields);
  if (kept.length === 0 && ofKind.length === 1)
    throw new Error(`The seed places a ${thing.kind} wherever there is none. Take it out of "place" first.`);
  return namesFor(sketch, thing.kind, kept.length, dealt.length === ofKind.length).map((name, index) => {
    const { kind, place } = kept[index];
    return setAt(['things', name], { kind, at: sketch.places.cellOf(place), ...(kept[index] === thing && fields) });
  });
}

export function moveThing(sketch: Sketch, thing: Placed, to: Point): Edit[] {
  const [{ name, letter, object }, at] = [thing, sketch.places.cellOf(to)];
  if (letter) {
    return write(sketch, [
      [letter, '.'],
      [requireOpen(sketch, to), sketch.letters?.at(letter) ?? '.'],
    ]);
  }
  if (object !== undefined) return [setAt(['level', 'changes', object, 'at'], at)];
  return name === undefined ? pin(sketch, thing, { at }) : [setAt(['things', name, 'at'], at)];
}

export function removeThing(sketch: Sketch, thing: Placed): Edit[] {
  const { name, letter, object } = thing;
  const edits = [
    ...(name === undefined ? [] : [removeAt(['things', name])]),
    ...(letter ? write(sketch, [[letter, '.']]) : []),
    ...(object === undefined ? [] : [setAt(['level', 'changes', object], null)]),
  ];
  return edits.length > 0 ? edits : pin(sketch, thing, null);
}

/** A letter cannot hold a route, so it becomes a named thing. */
export function setRoute(sketch: Sketch, thing: Placed, stops: readonly Point[]): Edit[] {
  const [{ name, letter, object, kind }, route] = [thing, stops.map((stop) => sketch.places.write(stop))];
  if (name !== undefined) return [setAt(['things', name, 'route'], route.length > 0 ? route : undefined)];
  if (object !== undefined) return [setAt(['level', 'changes', object, 'route'], route)];
  if (!letter) return pin(sketch, thing, { route });
  const rule = Object.entries(sketch.ruleOf(sketch.letters?.at(letter) ?? '') ?? {});
  const given = Object.fromEntries(rule.filter(([, value]) => !String(value).startsWith('$')));
  const [own] = namesFor(sketch, kind, 1, sketch.things.find((one) => one.kind === kind) === thing);
  return [
    ...write(sketch, [[letter, '.']]),
    setAt(['things', own], { kind, at: [letter.x, letter.y], ...given, route }),
  ];
}

function isWritten({ data }: Sketch, part: string, name: string): boolean {
  return Boolean(valueAt(data, ['level', part, name]));
}

export function setRoom({ places }: Sketch, name: string, from: Point, to: Point): Edit[] {
  return [setAt(['level', 'areas', name], { from: places.cellOf(from), to: places.cellOf(to) })];
}

/** The level's own is covered with null. */
export function removeRoom(sketch: Sketch, { name }: SketchedRoom): Edit[] {
  return [setAt(['level', 'areas', name], isWritten(sketch, 'areas', name) ? undefined : null)];
}

export function renameRoom(sketch: Sketch, room: SketchedRoom, name: string): Edit[] {
  if (sketch.rooms.some((other) => other.name === name)) throw new Error(`There is a room called "${name}" already.`);
  if (isWritten(sketch, 'areas', room.name)) return [renameKey(['level', 'areas'], room.name, name)];
  return [...removeRoom(sketch, room), ...setRoom(sketch, name, room.from, room.to)];
}

export function removeLink({ name, object }: DrawnLink): Edit[] {
  return [object === undefined ? removeAt(['level', 'links', name]) : setAt(['level', 'changes', object], null)];
}

/** The level's own link gives way to one of the scenario's. */
export function setLink({ places }: Sketch, link: DrawnLink): Edit[] {
  const { name, object, type, from, to, ...settings } = link;
  const given = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
  return [
    ...(object === undefined ? [] : removeLink(link)),
    setAt(['level', 'links', name], { type, from: places.cellOf(from), to: places.cellOf(to), ...given }),
  ];
}

function checkSides(...sides: number[]): void {
  if (sides.every((side) => Number.isInteger(side) && side >= SIDES.least && side <= SIDES.most)) return;
  throw new Error(`A level's sides are whole numbers from ${SIDES.least} to ${SIDES.most}.`);
}

export function resizeLevel(sketch: Sketch, width: number, height: number): Edit[] {
  const { letters, places, things, blueprint } = sketch;
  checkSides(width, height);
  if (!letters) return [];
  const { text, cut } = letters.resized(width, height);
  const gone = new Set(cut.map(({ x, y }) => `${x},${y}`));
  const stays = things.filter(({ name, letter }) => (name ?? letter) !== undefined);
  const needed = [
    ...stays.flatMap(({ label, place, route }) =>
      [place, ...route].map((at, index) => ({ at, what: index ? `a stop of ${label}` : label })),
    ),
    ...sketch.links.flatMap(({ name, from, to }) => [from, to].map((at) => ({ at, what: `an end of ${name}` }))),
  ];
  const lost = needed.find(({ at }) => gone.has(places.cellOf(at).join()));
  if (lost) throw new Error(`That would cut off ${lost.what}, at ${places.cellOf(lost.at).join()}. Move it first.`);
  return [writeFile(blueprint.file, text)];
}

/** `named` is the new file as the scenario's own file, `main`, names it. What was drawn on the old level goes. */
export function newLevel(
  data: unknown,
  { main, file, named }: { main: string; file: string; named: string },
  { width, height }: { width: number; height: number },
): Edit[] {
  checkSides(width, height);
  const isThere = (path: string[]): boolean => valueAt(data, path) !== undefined;
  const ofOldLevel = ['areas', 'links', 'changes', 'terrain', 'costs', 'rooms', 'subdivide', 'navmesh', 'bake'];
  const positions = Object.keys(valueAt(data, ['things']) ?? {}).flatMap((name) =>
    ['at', 'route'].map((field) => ['things', name, field]).filter((path) => Array.isArray(valueAt(data, path))),
  );
  return [
    writeFile(file, blankLevel(width, height, file.endsWith('.hex'))),
    { ...setAt(['level', 'file'], named), file: main },
    ...[...ofOldLevel.map((field) => ['level', field]), ...positions].filter(isThere).map(removeAt),
  ];
}
