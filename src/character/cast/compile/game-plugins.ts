import type { Plugin, PluginSchema } from '../../plugins/plugin.ts';
import type { ScenarioDefinition } from './schema.ts';

/** The built-in fields that give way to those of a game's plugins. Every field that is added from now on belongs here. */
export const YIELDING: Record<keyof PluginSchema, readonly string[]> = {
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

/** What each of a game's plugins stands for in a save's edition: the fields that it adds at the top. */
export function pluginEditions(plugins: readonly Plugin[], definition: object): Record<string, unknown> {
  const fieldsOf = ({ schema }: Plugin): unknown[] =>
    Object.entries(definition).filter(([field]) => Object.hasOwn(schema?.scenario ?? {}, field));
  return Object.fromEntries(plugins.map((plugin) => [`plugins.${plugin.name}`, fieldsOf(plugin)]));
}
