import type { Point } from '../../core/geometry.ts';
import { hintsAtWalls, meansSolid } from '../guess/names.ts';
import type { Entry } from '../parse/entry.ts';
import { isFalse, isTrue, readProperties } from './properties.ts';

/** A layer, with what it takes from the groups that it is in. */
export interface Layer {
  entry: Entry;
  /** In pixels. */
  offset: Point;
  /** The groups' names. */
  within?: string;
  /** Whether it scrolls at its own rate, or has a property such as `collides` that is false. */
  isScenery: boolean;
  /** Whether its name, its class or a property that is true hints at walls. */
  isLikeWalls: boolean;
}

const TOP: Omit<Layer, 'entry'> = { offset: { x: 0, y: 0 }, isScenery: false, isLikeWalls: false };

export function layersWithin(parent: Entry, group = TOP): Layer[] {
  return parent.entries('layers').flatMap((entry) => {
    const [name, type, properties] = [entry.text('name', ''), entry.text('type'), [...readProperties(entry)]];
    const switches = properties.flatMap(([key, value]) => (isTrue(value) ? [key] : []));
    const hasParallax = ['parallaxx', 'parallaxy'].some((factor) => entry.number(factor, 1) !== 1);
    const layer = {
      entry,
      offset: { x: group.offset.x + entry.number('offsetx', 0), y: group.offset.y + entry.number('offsety', 0) },
      within: group.within,
      isScenery: group.isScenery || hasParallax || properties.some(([key, value]) => isFalse(value) && meansSolid(key)),
      isLikeWalls: group.isLikeWalls || [name, entry.text('class', ''), ...switches].some(hintsAtWalls),
    };
    return type === 'group' ? layersWithin(entry, { ...layer, within: `${group.within ?? ''} ${name}` }) : [layer];
  });
}
