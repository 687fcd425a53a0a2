// What the level tools draw over the stage.
import type { Point, Shape } from 'gumption/core';
import { Terrain } from 'gumption/level';
import type { Handle } from './gestures.ts';
import { GROUNDS } from './letters.ts';
import type { Placed, Sketch } from './sketch.ts';

const BUILT_IN_TERRAIN = Object.values(Terrain).reduce((all: number, bit) => all | bit, 0);

function label(at: Point, text: string, rise = 0): Shape[] {
  return text === '' ? [] : [{ type: 'text', role: 'caption', ...at, y: at.y - rise, text }];
}

/** The letters of a text level that the run does not have yet. */
export function pendingPaint({ letters, blueprint, places, things }: Sketch): Shape[] {
  const { terrain, grid, starts } = blueprint;
  const ground = (letters?.rows ?? []).flatMap((row, y) =>
    row.flatMap((letter, x): Shape | [] => {
      const role = GROUNDS[letter]?.role ?? 'ground';
      const was = x < grid.width && y < grid.height ? (terrain?.[y * grid.width + x] ?? 0) & BUILT_IN_TERRAIN : -1;
      const isLoaded = was === (Terrain[role as keyof typeof Terrain] ?? 0);
      return isLoaded ? [] : { type: 'polygon', role, points: places.layout.cornersOf({ x, y }) };
    }),
  );
  const keyOf = (kind: string, place: Point | null): string => `${kind} ${place && places.cellOf(place)}`;
  const loaded = new Set(starts.map(({ kind, place }) => keyOf(kind, place)));
  const added = things.filter(
    ({ kind, place, name, letter }) => (name ?? letter) !== undefined && !loaded.has(keyOf(kind, place)),
  );
  return [
    ...ground,
    ...added.flatMap(({ place, kind }): Shape[] => [
      { type: 'circle', role: 'thing', ...place, radius: 0.35 },
      ...label(place, kind, 0.6),
    ]),
  ];
}

/** The rooms, the links and the routes. */
export function drawings({ rooms, links, things }: Sketch, chosen: Placed | undefined): Shape[] {
  const middle = (a: Point, b: Point): Point => ({ ...a, x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  return [
    ...rooms.flatMap(({ name, outline, from, to }): Shape[] => [
      { type: 'polygon', role: 'area', points: outline },
      ...label(middle(from, to), name),
    ]),
    ...links.flatMap(({ type, from, to }): Shape[] => [
      { type: 'line', role: `edge:${type}`, points: [from, to] },
      ...label(from, type, 0.45),
    ]),
    ...things
      .filter(({ route }) => route.length > 0)
      .map((thing): Shape => ({ type: 'line', role: thing === chosen ? 'guide' : 'track', points: thing.route })),
    ...(chosen ? [{ type: 'circle', role: 'guide', ...chosen.place, radius: 0.75 } as const] : []),
  ];
}

export function handleMarks(handles: readonly Handle[]): Shape[] {
  return handles.flatMap(({ place, thing, label: text }): Shape[] =>
    thing
      ? [{ type: 'circle', role: 'spawn', ...place, radius: 0.55 }]
      : [{ type: 'circle', role: 'handle', ...place, radius: 0.22 }, ...label(place, text, 0.45)],
  );
}
