import type { Point } from '../core/geometry.ts';
import type { Laid } from './layout.ts';
import type { FieldValue, Level, LevelObject, Region, Terrain } from './level.ts';
import type { Pen } from './terrain/pen.ts';

export const RULE_KINDS = [
  'layer',
  'property',
  'layer-property',
  'shapes',
  'objects',
  'intgrid',
  'tag',
  'letter',
] as const;
/** Rules that pick among all of a map's tiles and objects, so that no list holds what they can name. */
export const PICKING_RULE_KINDS = ['tiles', 'empty', 'tileset', 'class', 'object-property'] as const;
/** A `property` rule is one when it gives a value. */
export type PickingRuleKind = (typeof PICKING_RULE_KINDS)[number] | 'property';
export type RuleKind = (typeof RULE_KINDS)[number] | PickingRuleKind;

export type Layout = Laid & {
  objects: LevelObject[];
  /** The regions that the format itself defines. */
  regions?: Region[];
  /** Terrain that the format defines and no rule can take away. */
  terrain?: Uint16Array;
};

/** Something in a file that a rule can name: a layer, a property, a letter or one value of an IntGrid layer. */
export interface Feature {
  kind: RuleKind;
  name: string;
  value?: number;
  valueName?: string;
  /** The name of an IntGrid value's group. */
  group?: string;
  /** The names of the groups that a Tiled layer is in. */
  within?: string;
  /** Whether it is a layer that scrolls at its own rate, or whose properties say that nothing collides with it. */
  isScenery?: boolean;
  /** What the format says that it is. */
  terrain?: keyof typeof Terrain;
  /** Sets the cells where it is to 1, with one cell to a tile and no offsets. */
  mark(cells: Uint8Array, layout: Layout): void;
  /** Draws it where the editor shows it, in place of `mark`. */
  draw?: (pen: Pen) => void;
}

/** What a rule comes to in one level. An `unmatched` rule is well formed, but may be meant for another level. */
export type RuleMatch =
  { status: 'matched'; features: Feature[]; note?: string } | { status: 'malformed' | 'unmatched'; message: string };

export interface PickingRules {
  match(kind: PickingRuleKind, argument: string): RuleMatch;
  /** A rule for each tileset and each class. */
  choices(): string[];
}

/** A level as a reader gives it, before rules have said what its cells are. */
export interface Draft extends Pick<Level, 'name' | 'file' | 'format'> {
  /** Those of an LDtk project or a Tiled world. */
  levelNames?: string[];
  features: Feature[];
  /** All that the author drew as ground or walls, in a format that can leave a cell blank. */
  artwork?: Feature[];
  /** The objects where the first release put them, if it could play this level. */
  firstObjects?: (layout: Layout) => LevelObject[];
  pickingRules?: PickingRules;
  /** Rules for what is marked as walls in a way that no convention trusts, such as by its class. */
  hints?: string[];
  notes: string[];
  /** `walls` are the features that make cells solid, and `used` are all that rules name. */
  layOut(walls: readonly Feature[], used: readonly Feature[]): Layout;
}

/** Fields without a prototype, so that `__proto__` and `constructor` are names like any other. */
export function createFields(...sources: Iterable<readonly [string, FieldValue]>[]): Record<string, FieldValue> {
  const fields = Object.create(null) as Record<string, FieldValue>;
  for (const source of sources) for (const [name, value] of source) fields[name] = value;
  return fields;
}

export function cellOf({ x, y }: Point): Point {
  return { x: Math.floor(x), y: Math.floor(y) };
}

/** A file's name without its folder and extension. */
export function baseName(file: string): string {
  return file.slice(Math.max(file.lastIndexOf('/'), file.lastIndexOf('\\')) + 1).replace(/\.\w+$/, '');
}

/** Gives `door-1`, `door-2` and so on for each prefix. */
export function createNumbering(): (prefix: string) => string {
  const counts = new Map<string, number>();
  return (prefix) => {
    const count = (counts.get(prefix) ?? 0) + 1;
    counts.set(prefix, count);
    return `${prefix}-${count}`;
  };
}
