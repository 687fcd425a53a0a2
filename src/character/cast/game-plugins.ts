import { type Cursor, isMap } from '../../rules/cursor.ts';
import { named } from '../../rules/schema.ts';
import { describe, fields } from '../../rules/shape.ts';
import { OWN_WORDS } from '../game/system.ts';
import { PLUGINS } from '../plugins/built-in.ts';
import type { Plugin, PluginSchema } from '../plugins/plugin.ts';
import { actionWithPluginsSchema, kindSchema, type ScenarioDefinition, scenarioSchema } from './schema.ts';

/** The built-in fields that give way to those of a game's plugins. Every field that is added from now on belongs here. */
const YIELDING: Record<keyof PluginSchema, readonly string[]> = {
  scenario: ['items', 'jobs', 'clock', 'turns', 'moves'],
  kind: ['slots', 'queue', 'turn', 'doors', 'look', 'height'],
  action: ['takes', 'gives', 'points'],
};

/** A scenario as the built-in parts have it: without the fields that a game's plugins have taken for their own. */
export function builtInPart(written: ScenarioDefinition, plugins: readonly Plugin[]): ScenarioDefinition {
  const takenIn = (part: keyof PluginSchema): string[] =>
    YIELDING[part].filter((field) => plugins.some(({ schema }) => Object.hasOwn(schema?.[part] ?? {}, field)));
  const [top, kind, action] = [takenIn('scenario'), takenIn('kind'), takenIn('action')];
  if (top.length + kind.length + action.length === 0) return written;
  const without = (from: object | null, names: string[]): object | null =>
    from && Object.fromEntries(Object.entries(from).filter(([field]) => !names.includes(field)));
  const each = (section: object | undefined, names: string[]): object | undefined =>
    section && Object.fromEntries(Object.entries(section).map(([name, one]) => [name, without(one, names)]));
  return {
    ...without(written, top),
    kinds: each(written.kinds, kind),
    actions: each(written.actions, action),
  } as ScenarioDefinition;
}

/** A game's plugin that is shown the whole scenario, whatever the built-in parts are. */
export function seeingAll(plugin: Plugin, whole: ScenarioDefinition, part: ScenarioDefinition): Plugin {
  const names = new Map<unknown, string>(Object.entries(part.kinds ?? {}).map(([name, kind]) => [kind, name]));
  const kindOf = (kind: object | undefined): never => (whole.kinds?.[names.get(kind) ?? ''] ?? kind) as never;
  const hooks: Partial<Plugin> = {
    attributes: () => plugin.attributes?.(whole) ?? {},
    functions: () => plugin.functions?.(whole) ?? {},
    conditions: (rules, onKind, kind) => plugin.conditions?.(rules, onKind, kindOf(kind)) ?? {},
    needs: (kind) => plugin.needs?.(kindOf(kind), whole) ?? {},
    layout: (level, _, rules) => plugin.layout?.(level, plugin.schema ? whole : part, rules),
    compile: (_, setting, at) => plugin.compile(whole, setting, at),
  };
  return Object.assign(Object.create(plugin), hooks);
}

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
    fields(Object.assign({}, ...plugins.map(({ schema }) => schema?.[part]))).partial().shape;
  const kinds = named(fields({ ...kindSchema.shape, ...added('kind') }).nullable()).optional();
  const actions = named(fields({ ...actionWithPluginsSchema.shape, ...added('action') })).optional();
  return fields({ ...scenarioSchema.shape, ...added('scenario'), kinds, actions });
}

/** What each of a game's plugins stands for in a save's edition: the fields that it adds at the top. */
export function pluginEditions(plugins: readonly Plugin[], definition: object): Record<string, unknown> {
  const fieldsOf = ({ schema }: Plugin): unknown[] =>
    Object.entries(definition).filter(([field]) => Object.hasOwn(schema?.scenario ?? {}, field));
  return Object.fromEntries(plugins.map((plugin) => [`plugins.${plugin.name}`, fieldsOf(plugin)]));
}
