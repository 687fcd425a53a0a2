import type { Point } from '../../core/geometry.ts';
import type { Entry } from '../parse/entry.ts';

/** A layer, with what it takes from the groups that it is in. */
export interface Layer {
  entry: Entry;
  /** In pixels. */
  offset: Point;
  /** The groups' names. */
  within?: string;
}

export function layersWithin(parent: Entry, from: Point = { x: 0, y: 0 }, within?: string): Layer[] {
  return parent.entries('layers').flatMap((entry) => {
    const offset = { x: from.x + entry.number('offsetx', 0), y: from.y + entry.number('offsety', 0) };
    if (entry.text('type') !== 'group') return [{ entry, offset, within }];
    return layersWithin(entry, offset, `${within ?? ''} ${entry.text('name', '')}`);
  });
}
