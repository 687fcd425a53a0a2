import type * as z from 'zod/mini';
import type { SourcePosition } from '../../core/errors.ts';
import type { Cursor } from '../../rules/cursor.ts';
import type { LookDefinition, lookSchema } from './look-schema.ts';

/** A kind's own look, and where it is written. */
export interface WrittenLook extends LookDefinition {
  at: SourcePosition;
}

type Kinds = Record<string, { look?: z.input<typeof lookSchema> } | null>;

/** `written` has each kind's own fields. `builtIn` lacks `look` if a game's plugin has taken that name. */
export function looksIn(written: Kinds = {}, builtIn: Kinds, at: Cursor): Map<string, WrittenLook> {
  const looks = new Map<string, WrittenLook>();
  for (const [name, kind] of Object.entries(written)) {
    if (kind?.look === undefined || builtIn[name]?.look === undefined) continue;
    const place = at.at('kinds', name, 'look').position();
    looks.set(name, { ...(typeof kind.look === 'string' ? { icon: kind.look } : kind.look), at: place });
  }
  return looks;
}

/** A definition without what only changes how it is drawn. */
export function withoutLooks<Definition extends { kinds?: Kinds }>(
  definition: Definition,
  looks: ReadonlyMap<string, WrittenLook>,
): Definition {
  if (looks.size === 0) return definition;
  const kinds = Object.entries(definition.kinds ?? {}).map(([name, kind]) => [
    name,
    looks.has(name) ? Object.fromEntries(Object.entries(kind ?? {}).filter(([field]) => field !== 'look')) : kind,
  ]);
  return { ...definition, kinds: Object.fromEntries(kinds) };
}
