import type * as z from 'zod/mini';
import { placeOf, type Point } from '../../core/geometry.ts';
import type { Level } from '../../level/level.ts';
import { writtenPlace } from '../../rules/cell-places.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { checkName, checkNames } from '../../rules/lists.ts';
import { checkedValues, type Rules, USUAL_SIZE } from '../../rules/rules.ts';
import { facingOf, splitFacing } from './facing.ts';
import type { thingsSchema } from './schema.ts';
import { isCalled, type Spawn } from './spawn.ts';

/** As with `at`, a level may lack the object, since a scenario serves many levels. */
function placeCalled(name: string, level: Level | null): Point | null {
  const object = level?.objects.find((one) => isCalled(one, name));
  return object ? placeOf(object) : null;
}

/** One that has no place in the level has an `x` of NaN, for the seed to settle. */
export function spawnNamed(
  written: z.input<typeof thingsSchema>,
  rules: Rules,
  level: Level | null,
  thingsAt: Cursor,
): Spawn[] {
  return Object.entries(written).flatMap(([id, { kind: name, at: where, ...given }]) => {
    const thingAt = thingsAt.at(id);
    const { facing, attributes: values } = splitFacing(given, rules);
    const located = Object.entries(values).map(([key, value]) => [
      key,
      rules.attributes.get(key)?.type === 'place' && typeof value === 'string' ? placeCalled(value, level) : value,
    ]);
    const attributes = checkedValues(Object.fromEntries(located), rules.attributes, thingAt);
    for (const [key, own] of Object.entries(attributes)) {
      if (rules.attributes.get(key)?.type === 'thing' && typeof own === 'string')
        checkNames(own, Object.keys(written), 'one of the "things"', thingAt.at(key));
    }
    checkName(name, rules.declared.kinds, 'a kind', thingAt.at('kind'));
    const kind = rules.kinds.get(name);
    if (!kind) return [];
    const object = typeof where === 'string' ? level?.objects.find((one) => isCalled(one, where)) : undefined;
    const at = Array.isArray(where)
      ? writtenPlace(where as number[], rules.declared.places, thingAt.at('at'))
      : (object ?? { x: NaN, y: NaN });
    const size = kind.size ?? { w: object?.w || USUAL_SIZE, h: object?.h || USUAL_SIZE };
    return [
      {
        id,
        kind: name,
        ...placeOf(at),
        ...size,
        attributes: { ...kind.attributes, ...attributes },
        facing: facingOf(facing, thingAt.at('facing')),
        source: object?.source ?? thingAt.position('key'),
      },
    ];
  });
}
