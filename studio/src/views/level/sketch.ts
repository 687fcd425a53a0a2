import type { ScenarioDefinition } from 'gumption';
import type { Point } from 'gumption/core';
import { valueAt } from '../../files/edits.ts';
import type { Fields } from '../../files/meaning.ts';
import type { Blueprint, DrawnLink } from '../../run/blueprint.ts';
import { Letters } from './letters.ts';
import { Places } from './places.ts';

/** A thing where it starts, and what puts it there. One with no name, letter or object was placed by the seed. */
export interface Placed {
  label: string;
  kind: string;
  place: Point;
  route: Point[];
  name?: string;
  /** Its cell in a text level. */
  letter?: Point;
  object?: string;
}

export interface SketchedRoom {
  name: string;
  from: Point;
  to: Point;
  outline: Point[];
}

/** A body on the stage. */
export type Seen = Point & { id: string; kind: string };

/**
 * The level as its files now say it is. It reads what is written before what has been loaded, so it is right at once
 * after an edit, and while a rule has a fault.
 */
export class Sketch {
  readonly blueprint: Blueprint;
  readonly data: ScenarioDefinition;
  readonly places: Places;
  /** Only for a text level. */
  readonly letters: Letters | null;
  readonly things: Placed[];
  readonly rooms: SketchedRoom[];
  readonly links: DrawnLink[];

  constructor(blueprint: Blueprint, data: ScenarioDefinition, text: string | undefined, bodies: readonly Seen[]) {
    [this.blueprint, this.data, this.places] = [blueprint, data, new Places(blueprint)];
    const isHex = blueprint.grid.orientation === 'hexagonal';
    this.letters = blueprint.terrain && text !== undefined ? new Letters(text, isHex) : null;
    const named = this.namedThings(bodies);
    this.things = [...named, ...(this.letters ? this.letterThings(named) : this.objectThings()), ...this.dealt(bodies)];
    this.rooms = this.allRooms();
    this.links = this.allLinks();
  }

  /** The entries of a map in the scenario. */
  entriesAt(...path: string[]): [string, Fields | null][] {
    const map = valueAt(this.data, path);
    return typeof map === 'object' && map !== null ? Object.entries(map) : [];
  }

  /** The kind and the attributes that a letter of a text level stands for. */
  ruleOf(letter: string): (Fields & { kind: string }) | undefined {
    const rule = valueAt(this.data, ['level', 'spawn', letter]) as string | (Fields & { kind: string }) | null;
    return typeof rule === 'string' ? { kind: rule } : (rule ?? undefined);
  }

  private routeIn(fields: unknown): Point[] | undefined {
    const written = valueAt(fields, ['route']);
    return Array.isArray(written) ? written.flatMap((stop) => this.places.read(stop) ?? []) : undefined;
  }

  private cellsOfLetters(isWanted: (letter: string) => boolean): Point[] {
    return (this.letters?.rows ?? []).flatMap((row, y) => row.flatMap((one, x) => (isWanted(one) ? { x, y } : [])));
  }

  private changeTo(object: string | undefined): unknown {
    return object === undefined ? undefined : valueAt(this.data, ['level', 'changes', object]);
  }

  private namedThings(bodies: readonly Seen[]): Placed[] {
    const starts = new Map(this.blueprint.starts.map((start) => [start.id, start]));
    return this.entriesAt('things').flatMap(([name, fields]) => {
      if (!fields || fields.holder) return [];
      const [start, { at }] = [starts.get(name), fields];
      const [letter] = typeof at === 'string' ? this.cellsOfLetters((one) => one === at) : [];
      const object = typeof at === 'string' && !this.letters ? start?.object : undefined;
      const place =
        (letter && this.places.layout.centreOf(letter)) ??
        this.places.read(object === undefined ? at : valueAt(this.changeTo(object), ['at'])) ??
        start?.place ??
        bodies.find(({ id }) => id === name);
      const route = this.routeIn(fields) ?? [];
      return place ? { label: name, kind: String(fields.kind), place, route, name, letter, object } : [];
    });
  }

  private letterThings(named: readonly Placed[]): Placed[] {
    const taken = new Set(named.map(({ letter }) => letter && `${letter.x},${letter.y}`));
    const spawning = new Set(this.entriesAt('level', 'spawn').flatMap(([key, rule]) => (rule ? key : [])));
    return this.cellsOfLetters((letter) => spawning.has(letter)).flatMap((letter) => {
      const rule = this.ruleOf(this.letters?.at(letter) ?? '');
      if (!rule || taken.has(`${letter.x},${letter.y}`)) return [];
      const place = this.places.layout.centreOf(letter);
      return { label: rule.kind, kind: rule.kind, place, route: this.routeIn(rule) ?? [], letter };
    });
  }

  private objectThings(): Placed[] {
    return this.blueprint.starts.flatMap(({ id, kind, place, route, object }) => {
      const change = this.changeTo(object);
      if (!place || object === undefined || change === null || valueAt(this.data, ['things', id])) return [];
      const at = this.places.read(valueAt(change, ['at'])) ?? place;
      return { label: id, kind, place: at, route: this.routeIn(change) ?? route, object };
    });
  }

  private dealt(bodies: readonly Seen[]): Placed[] {
    const [{ starts }, kinds] = [this.blueprint, this.entriesAt('place').map(([kind]) => kind)];
    const known = new Set([...starts.map(({ id }) => id), ...this.entriesAt('things').map(([name]) => name)]);
    return bodies
      .filter(({ id, kind }) => kinds.includes(kind) && !known.has(id))
      .map(({ id, kind, x, y, z }) => ({ label: id, kind, place: { x, y, z }, route: [] }));
  }

  private allRooms(): SketchedRoom[] {
    const [{ places, blueprint }, areas] = [this, this.entriesAt('level', 'areas')];
    const written = areas.flatMap(([name, area]) => {
      const [from, to] = [places.read(area?.from), places.read(area?.to)];
      return from && to ? { name, from, to, outline: places.boxRound(from, to) } : [];
    });
    const inset = blueprint.axes ? 0 : 0.5;
    const own = blueprint.regions
      .filter(({ name }) => !areas.some(([other]) => other === name))
      .map(({ name, x, y, width, height, points }) => {
        const corners = [
          { x: x + inset, y: y + inset },
          { x: x + width - inset, y: y + height - inset },
        ];
        const [from, to] = corners.map((corner) => places.snap(corner));
        return { name, from, to, outline: points ?? places.boxRound(corners[0], corners[1]) };
      });
    return [...written, ...own];
  }

  private allLinks(): DrawnLink[] {
    const written = this.entriesAt('level', 'links').flatMap(([name, link]) => {
      const [from, to] = [this.places.read(link?.from), this.places.read(link?.to)];
      return from && to ? ({ ...link, name, from, to } as DrawnLink) : [];
    });
    const isOwn = ({ object }: DrawnLink): boolean =>
      this.changeTo(object) !== null && !written.some(({ name }) => name === object);
    return [...written, ...this.blueprint.links.filter(isOwn)];
  }
}
