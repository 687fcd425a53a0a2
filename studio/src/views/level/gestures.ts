// What a press, a drag and a release mean to each level tool. The pointer and the keys both come here.
import type { Point, Shape } from 'gumption/core';
import { distance } from '#geometry';
import type { Edit } from '../../files/edits.ts';
import { freeName } from '../../ui/values.ts';
import {
  moveThing,
  paint,
  placeThing,
  removeLink,
  removeRoom,
  removeThing,
  setLink,
  setRoom,
  setRoute,
  type Stamp,
} from './commands.ts';
import { GROUNDS } from './letters.ts';
import type { Placed, Sketch } from './sketch.ts';

export type Mode =
  | { name: 'move' | 'route' | 'room' }
  | { name: 'paint'; letter: string }
  | ({ name: 'place' } & Stamp)
  | { name: 'link'; type: string };

export interface Outcome {
  edits: Edit[];
  /** Where the thing that is now chosen starts. */
  chosen?: Point;
}

/** `trail` holds each place that the pointer has been since the press. */
export interface Gesture {
  /** Whether it is whole with the press alone, as a key gives it. */
  isInstant?: boolean;
  shapes(trail: readonly Point[]): Shape[];
  end(trail: readonly Point[]): Outcome;
}

/** Something that can be dragged or removed. */
export interface Handle {
  place: Point;
  label: string;
  /** The thing, for the handle on a thing itself. */
  thing?: Placed;
  preview(to: Point): Shape[];
  move(to: Point): Outcome;
  remove(): Edit[];
}

const last = (trail: readonly Point[]): Point => trail[trail.length - 1];
const line = (...points: Point[]): Shape[] => [{ type: 'line', role: 'guide', points }];

function roomShapes({ places }: Sketch, from: Point, to: Point): Shape[] {
  return [{ type: 'polygon', role: 'guide', points: places.boxRound(from, to) }];
}

function stopHandles(sketch: Sketch, thing: Placed): Handle[] {
  const { route, place: chosen } = thing;
  return route.map((place, index) => ({
    place,
    label: String(index + 1),
    preview: (to) => line(...route.with(index, to)),
    move: (to) => ({ edits: setRoute(sketch, thing, route.with(index, to)), chosen }),
    remove: () => setRoute(sketch, thing, route.toSpliced(index, 1)),
  }));
}

/** Those that a tool shows. Of two in one place, the earlier is taken. */
export function handlesOf(sketch: Sketch, { name }: Mode, chosen: Placed | undefined): Handle[] {
  const things = sketch.things.map((thing): Handle => ({
    ...{ place: thing.place, label: thing.label, thing },
    preview: (to) => line(thing.place, to),
    move: (to) => ({ edits: moveThing(sketch, thing, to), chosen: to }),
    remove: () => removeThing(sketch, thing),
  }));
  const corners = sketch.rooms.flatMap((room) =>
    (['from', 'to'] as const).map((end): Handle => {
      const other = room[end === 'from' ? 'to' : 'from'];
      return {
        ...{ place: room[end], label: '' },
        preview: (to) => roomShapes(sketch, other, to),
        move: (to) => ({
          edits: end === 'from' ? setRoom(sketch, room.name, to, other) : setRoom(sketch, room.name, other, to),
        }),
        remove: () => removeRoom(sketch, room),
      };
    }),
  );
  const ends = sketch.links.flatMap((link) =>
    (['from', 'to'] as const).map((end): Handle => ({
      ...{ place: link[end], label: '' },
      preview: (to) => line(link[end === 'from' ? 'to' : 'from'], to),
      move: (to) => ({ edits: setLink(sketch, { ...link, [end]: to }) }),
      remove: () => removeLink(link),
    })),
  );
  const stops = chosen ? stopHandles(sketch, chosen) : [];
  const shown = { move: [...things, ...stops, ...ends, ...corners], route: stops, room: corners, link: ends };
  return name === 'paint' || name === 'place' ? [] : shown[name];
}

export function nearest<One extends { place: Point }>(all: readonly One[], at: Point, reach: number): One | undefined {
  const within = all.filter(({ place }) => distance(place, at) <= Math.max(reach, 0.55));
  return within.sort((a, b) => distance(a.place, at) - distance(b.place, at))[0];
}

function painting(sketch: Sketch, letter: string): Gesture {
  const { places } = sketch;
  const cellsOf = (trail: readonly Point[]): Point[] =>
    trail.flatMap((place, index) => places.cellsAlong(trail[Math.max(0, index - 1)], place));
  const role = GROUNDS[letter]?.role ?? 'thing';
  return {
    isInstant: true,
    shapes: (trail) => cellsOf(trail).map((cell) => ({ type: 'polygon', role, points: places.layout.cornersOf(cell) })),
    end: (trail) => ({ edits: paint(sketch, cellsOf(trail), letter) }),
  };
}

/** A press on a leg of the route puts a stop into that leg, and any other adds one at the end. */
function addingStop(sketch: Sketch, thing: Placed, at: Point): Gesture {
  const { route } = thing;
  const detours = route
    .slice(1)
    .map((stop, leg) => distance(route[leg], at) + distance(at, stop) - distance(route[leg], stop));
  const leg = detours.findIndex((detour) => detour < 0.1);
  const routeTo = (trail: readonly Point[]): Point[] =>
    route.toSpliced(leg < 0 ? route.length : leg + 1, 0, sketch.places.snap(last(trail)));
  return {
    isInstant: true,
    shapes: (trail) => line(...routeTo(trail)),
    end: (trail) => ({ edits: setRoute(sketch, thing, routeTo(trail)), chosen: thing.place }),
  };
}

function choosing(thing: Placed): Gesture {
  return { isInstant: true, shapes: () => [], end: () => ({ edits: [], chosen: thing.place }) };
}

/** Null when a press there means nothing to the tool. `reach` is how near counts as on a handle. */
export function begin(
  sketch: Sketch,
  mode: Mode,
  chosen: Placed | undefined,
  at: Point,
  reach: number,
): Gesture | null {
  const { places } = sketch;
  const [from, endOf] = [places.snap(at), (trail: readonly Point[]): Point => places.snap(last(trail))];
  const hasMoved = (trail: readonly Point[]): boolean => distance(endOf(trail), from) > 0.2;
  const dragging = (shapes: (to: Point) => Shape[], end: (to: Point) => Outcome, still?: Point): Gesture => ({
    shapes: (trail) => (hasMoved(trail) ? shapes(endOf(trail)) : []),
    end: (trail) => (hasMoved(trail) ? end(endOf(trail)) : { edits: [], chosen: still }),
  });
  const handle = nearest(handlesOf(sketch, mode, chosen), at, reach);
  if (handle) return dragging(handle.preview, handle.move, handle.thing?.place);
  switch (mode.name) {
    case 'move':
      return null;
    case 'paint':
      return painting(sketch, mode.letter);
    case 'place':
      return {
        isInstant: true,
        shapes: () => [],
        end: (trail) => ({ edits: placeThing(sketch, mode, endOf(trail)), chosen: endOf(trail) }),
      };
    case 'route': {
      const walkers = sketch.things.filter(({ kind }) => sketch.blueprint.characters.includes(kind));
      const other = nearest(walkers, at, reach);
      if (other && other !== chosen) return choosing(other);
      return chosen ? addingStop(sketch, chosen, from) : null;
    }
    case 'room': {
      const name = freeName(
        'room',
        [...sketch.rooms, ...sketch.blueprint.regions].map((room) => room.name),
      );
      return dragging(
        (to) => roomShapes(sketch, from, to),
        (to) => ({ edits: setRoom(sketch, name, from, to) }),
      );
    }
    case 'link': {
      const name = freeName(
        mode.type,
        sketch.links.map((link) => link.name),
      );
      return dragging(
        (to) => line(from, to),
        (to) => ({ edits: setLink(sketch, { name, type: mode.type, from, to }) }),
      );
    }
  }
}
