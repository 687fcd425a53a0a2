import type { SourcePosition } from '../../core/errors.ts';
import { type Box, placeOf, type Point } from '../../core/geometry.ts';
import { nearestName } from '../../core/suggest.ts';
import type { FieldValue, Level, LevelObject } from '../../level/level.ts';
import { GROUND_LAYER } from '../../level/mesh-files.ts';
import { type Attribute, bounded, checkedValue, findAttribute, valueFault } from '../../rules/attributes.ts';
import { type Cursor, isMap } from '../../rules/cursor.ts';
import { compileExpression, type Wanted } from '../../rules/expression.ts';
import { checkName } from '../../rules/lists.ts';
import { type Kind, type Rules, USUAL_SIZE } from '../../rules/rules.ts';
import type { Evaluate, Vocabulary } from '../../rules/terms.ts';
import type { Value } from '../../rules/thing.ts';
import { facingOf, splitFacing } from './facing.ts';
import type { LevelDefinition } from './schema.ts';

/** A thing that the level itself holds. Its box is in cells. */
export interface Spawn extends Box {
  id: string;
  kind: string;
  attributes: Record<string, Value>;
  /** A unit vector, in cells. East unless given. */
  facing?: Point;
  source: SourcePosition;
  /** The id of the level's object that it is made from. */
  object?: string;
}

interface SpawnRule {
  key: string;
  kind: Kind;
  values: { attribute: Attribute; evaluate: Evaluate<LevelObject> }[];
  facing: Evaluate<LevelObject, Point | undefined>;
  /** The fields that it reads, and where it names each. */
  fields: Map<string, Cursor>;
  at: Cursor;
}

export function compileSpawnRules(written: LevelDefinition['spawn'] = {}, rules: Rules, at: Cursor): SpawnRule[] {
  return Object.entries(written).flatMap(([key, entry]) => {
    if (entry === null) return [];
    const entryAt = at.at(key);
    const { kind: name, ...given } = typeof entry === 'string' ? { kind: entry } : entry;
    checkName(name, rules.declared.kinds, 'a kind', typeof entry === 'string' ? entryAt : entryAt.at('kind'));
    const fields = new Map<string, Cursor>();
    const { facing: writtenFacing, attributes } = splitFacing(given, rules);
    const facing = compileFacing(writtenFacing, fields, entryAt.at('facing'));
    const values = Object.entries(attributes).flatMap(([attributeName, value]) => {
      const valueAt = entryAt.at(attributeName);
      const attribute = findAttribute(rules.attributes, attributeName, valueAt);
      return attribute ? [{ attribute, evaluate: compileSpawnValue(attribute, value, fields, valueAt) }] : [];
    });
    const kind = rules.kinds.get(name);
    return kind ? [{ key, kind, values, facing, fields, at: entryAt }] : [];
  });
}

/** Text that starts with `$` is an expression over the object's fields. Anything else is the value itself. */
function readsFields(written: unknown): written is string {
  return typeof written === 'string' && written.startsWith('$');
}

function compileFacing(written: unknown, fields: Map<string, Cursor>, at: Cursor): SpawnRule['facing'] {
  if (readsFields(written)) {
    const read = compileOverFields(written, 'any', fields, at);
    return (object) => facingOf(read(object), at);
  }
  const facing = facingOf(written, at);
  return () => facing;
}

function compileSpawnValue(
  attribute: Attribute,
  written: unknown,
  fields: Map<string, Cursor>,
  at: Cursor,
): Evaluate<LevelObject> {
  if (readsFields(written)) return compileOverFields(written, attribute, fields, at);
  const value = checkedValue(attribute, written, at);
  return () => value;
}

function compileOverFields(
  written: string,
  wanted: Wanted,
  fields: Map<string, Cursor>,
  at: Cursor,
): Evaluate<LevelObject> {
  const vocabulary: Vocabulary<LevelObject> = {
    names: ['$field'],
    members: new Map(),
    functions: new Map(),
    name(name) {
      if (!name.startsWith('$')) return undefined;
      const field = name.slice(1);
      fields.set(field, at);
      return { type: 'any', evaluate: (object) => (Object.hasOwn(object.fields, field) ? object.fields[field] : null) };
    },
  };
  return compileExpression(written, wanted, vocabulary, at);
}

/** Whether a name in a scenario means an object: by its type or, if it has none, by its name or its layer. */
export function isCalled(object: Pick<LevelObject, 'type' | 'name' | 'layer'>, name: string): boolean {
  // A text level's letters differ by case.
  const matches = (own: string): boolean =>
    name.length === 1 ? own === name : own.toLowerCase() === name.toLowerCase();
  return matches(object.type) || matches(object.name) || (object.type === '' && matches(object.layer));
}

/** The id of the nth thing of a kind. The player's is its kind's name. */
export function idOf(kind: string, number: number, player: string | null): string {
  return kind === player && number === 1 ? kind : `${kind}-${number}`;
}

export function spawnFromLevel(
  spawnRules: readonly SpawnRule[],
  level: Level,
  player: string | null,
  at: Cursor,
): Spawn[] {
  const byId = new Map(level.objects.map((object) => [object.id, object]));
  const counts = new Map<string, number>();
  const spawning = new Map<string, { object: LevelObject; rule: SpawnRule; id: string }>();
  for (const object of level.objects) {
    const rule =
      spawnRules.find(({ key }) => key === object.type) ?? spawnRules.find(({ key }) => isCalled(object, key));
    if (!rule) continue;
    const number = (counts.get(rule.kind.name) ?? 0) + 1;
    counts.set(rule.kind.name, number);
    spawning.set(object.id, { object, rule, id: idOf(rule.kind.name, number, player) });
  }
  return [...spawning.values()].map(({ object, rule, id }) => {
    const attributes = { ...rule.kind.attributes };
    for (const { attribute, evaluate } of rule.values) {
      const field = evaluate(object) as FieldValue;
      if (field === null) {
        attributes[attribute.name] ??= attribute.default;
        continue;
      }
      const read = fromField(attribute, field, level, byId);
      const value = attribute.type === 'thing' ? (spawning.get(String(read))?.id ?? null) : read;
      const fault = valueFault(attribute, value);
      if (fault === undefined) attributes[attribute.name] = value as Value;
      else at.add([{ ...object.source, message: `this ${rule.key} cannot become a ${rule.kind.name}: ${fault}` }]);
    }
    const size = rule.kind.size ?? { w: object.w || USUAL_SIZE, h: object.h || USUAL_SIZE };
    return {
      id,
      kind: rule.kind.name,
      ...placeOf(object),
      ...size,
      attributes,
      facing: rule.facing(object),
      source: object.source,
      object: object.id,
    };
  });
}

/** Editors keep numbers and switches as text unless they are told otherwise, and routes in several ways. */
function fromField(attribute: Attribute, field: FieldValue, level: Level, byId: Map<string, LevelObject>): unknown {
  const { type } = attribute;
  const referred = (value: FieldValue): LevelObject | undefined =>
    typeof value === 'string'
      ? level.objects.find(({ name }) => name === value)
      : isMap(value) && 'ref' in value
        ? byId.get(String(value.ref))
        : undefined;
  if (type === 'thing') return referred(field)?.id;
  if (type === 'place') {
    const at: unknown = field === '' ? null : (referred(field) ?? field);
    return isMap(at) && 'x' in at ? placeOf(at as unknown as Point) : at;
  }
  if (type === 'route') {
    const stops = (Array.isArray(field) ? field : [field]).filter((stop) => stop !== null && stop !== '');
    const points = stops.flatMap((stop): unknown[] => {
      const object = referred(stop);
      return object ? routeAlong(object) : [stop];
    });
    return valueFault(attribute, points) === undefined ? points : field;
  }
  if (type === 'text') return typeof field === 'object' ? field : String(field);
  if (type === 'boolean') return field === 'true' || field === 'false' ? field === 'true' : field;
  return bounded(
    attribute,
    typeof field === 'string' && field.trim() !== '' && Number.isFinite(Number(field)) ? Number(field) : field,
  );
}

/** The points of a drawn line, closed if it is a polygon; or else the object's centre. */
export function routeAlong(object: LevelObject): Point[] {
  const { points, shape } = object;
  return points ? [...points, ...(shape === 'polygon' ? [points[0]] : [])] : [placeOf(object)];
}

/** Rules may name types and fields that a level lacks, since they serve many levels; but a near miss is a slip. */
export function reportSlips(spawnRules: readonly SpawnRule[], level: Level): void {
  // A 3D level's "Floor" is no misspelt "Door".
  const markers = level.objects.filter(({ layer }) => !level.mesh || layer !== GROUND_LAYER);
  const unused = markers.filter((object) => !spawnRules.some(({ key }) => isCalled(object, key)));
  const everyField = new Set(spawnRules.flatMap(({ fields }) => [...fields.keys()]));
  for (const { key, fields, at } of spawnRules) {
    const objects = level.objects.filter((object) => isCalled(object, key));
    const meant =
      objects.length > 0 || key.length === 1
        ? undefined
        : nearestName(
            key,
            unused.flatMap(({ type, name }) => [type, name]),
          );
    if (meant !== undefined) at.report(`the level has no "${key}". Did you mean "${meant}"?`, 'key');
    const present = new Set(objects.flatMap((object) => Object.keys(object.fields)));
    for (const [field, fieldAt] of fields) {
      const near = present.has(field)
        ? undefined
        : nearestName(
            field,
            [...present].filter((name) => !everyField.has(name)),
          );
      if (near !== undefined) fieldAt.report(`no ${key} in the level has a field "${field}". Did you mean "$${near}"?`);
    }
  }
}
