import * as z from 'zod/mini';
import { type Cursor, isMap } from '../../../rules/cursor.ts';
import { fields, optional } from '../../../rules/fields.ts';
import { named } from '../../../rules/schema.ts';
import { describe } from '../../../rules/wording.ts';
import { OWN_WORDS } from '../../game/lookup.ts';
import { PLUGINS } from '../../plugins/built-in.ts';
import type { Plugin, PluginSchema } from '../../plugins/plugin.ts';
import { YIELDING } from './game-plugins.ts';
import { actionWithPluginsSchema, kindSchema, scenarioSchema } from './schema.ts';

/** Reports what is amiss with a game's own plugins, and gives those that can be used. */
export function soundPlugins(given: readonly Plugin[], at: Cursor): Plugin[] {
  if (!Array.isArray(given)) return at.report(`"plugins" must be a list, not ${describe(given)}.`) ?? [];
  const taken = {
    name: new Set([OWN_WORDS, ...PLUGINS.map(({ name }) => name)]),
    scenario: new Set<string>(),
    kind: new Set<string>(),
    action: new Set<string>(),
  };
  const faultOf = (plugin: Plugin): string | undefined => {
    if (!isMap(plugin) || typeof plugin.name !== 'string' || typeof plugin.compile !== 'function')
      return 'must be an object with a "name" and a "compile" function.';
    if (taken.name.has(plugin.name)) return 'has the name of another plugin. Choose another.';
    taken.name.add(plugin.name);
    for (const [part, { shape }] of [
      ['scenario', scenarioSchema] as const,
      ['kind', kindSchema] as const,
      ['action', actionWithPluginsSchema] as const,
    ]) {
      for (const [field, schema] of Object.entries(plugin.schema?.[part] ?? {})) {
        if (!isMap(schema) || !('_zod' in schema)) return `must give the field "${field}" as a Zod 4 schema.`;
        if ((field in shape && !YIELDING[part].includes(field)) || taken[part].has(field))
          return `adds the field "${field}", which every ${part} has already.`;
        taken[part].add(field);
      }
    }
    return undefined;
  };
  return (given as Plugin[]).filter((plugin, index) => {
    const fault = faultOf(plugin);
    if (fault) at.report(`the game's plugin ${plugin?.name ? `"${plugin.name}"` : index + 1} ${fault}`);
    return fault === undefined;
  });
}

/** A scenario file, with the fields of a game's own plugins too. None of those is ever required. */
export function schemaWith(plugins: readonly Plugin[]): typeof scenarioSchema {
  if (plugins.length === 0) return scenarioSchema;
  const added = (part: keyof PluginSchema): object =>
    z.partial(fields(Object.assign({}, ...plugins.map(({ schema }) => schema?.[part])))).shape;
  const kinds = optional(named(z.nullable(fields({ ...kindSchema.shape, ...added('kind') }))));
  const actions = optional(named(fields({ ...actionWithPluginsSchema.shape, ...added('action') })));
  return fields({ ...scenarioSchema.shape, ...added('scenario'), kinds, actions });
}
