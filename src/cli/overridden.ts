import type { Scenario } from '../character/cast/compile/scenario.ts';
import { hash } from '../core/hash.ts';

const MOST_NAMED = 3;

function sayOverriddenValue(
  { spawns, rules }: Scenario,
  kind: string | undefined,
  attribute: string,
): string | undefined {
  const holders = spawns.filter((one) => (kind ?? one.kind) === one.kind && attribute in one.attributes);
  const wanted =
    kind === undefined ? rules.attributes.get(attribute)?.default : rules.kinds.get(kind)?.attributes[attribute];
  const others = holders.filter(({ attributes }) => hash([attributes[attribute]]) !== hash([wanted]));
  if (others.length === 0) return undefined;
  const ids = others.map(({ id }) => id);
  const named =
    ids.slice(0, MOST_NAMED).join(', ') + (ids.length > MOST_NAMED ? ` and ${ids.length - MOST_NAMED} more` : '');
  const givers = `${kind === undefined ? 'a kind\'s "attributes", ' : ''}"level.spawn" or "things"`;
  return `does not reach ${named}, whose own ${attribute} is given by ${givers}. Set it there.`;
}

function sayOverriddenPlacing(
  { spawns, definition, rules }: Scenario,
  kind: string,
  field: string,
): string | undefined {
  const held = spawns.filter((one) => rules.declared.isA(one.kind, kind));
  const { atLeast = 1, count = atLeast } = definition.place?.[kind] ?? {};
  if (held.length < Math.min(atLeast, count)) return undefined;
  if (field === 'route') {
    const isRouted = held.every(({ attributes: { route } }) => Array.isArray(route) && route.length > 0);
    return isRouted ? `has no effect, as the level gives each ${kind} its route.` : undefined;
  }
  if (count === held.length && (field === 'count' || field === 'atLeast')) return undefined;
  const mend = field === 'count' && count > held.length ? ` To have more, set place.${kind}.atLeast.` : '';
  return `has no effect, as the level has ${held.length} of kind "${kind}" already, and so none is placed.${mend}`;
}

/** A note for each of some paths of `--set` or `--vary` whose value the level or a thing overrides. */
export function notesOnOverridden(scenario: Scenario, paths: readonly string[]): string[] {
  return paths.flatMap((path) => {
    const [section, name, field, attribute] = path.split('.');
    let note: string | undefined;
    if (section === 'kinds' && field === 'attributes' && attribute)
      note = sayOverriddenValue(scenario, name, attribute);
    if (section === 'attributes' && field === 'default') note = sayOverriddenValue(scenario, undefined, name);
    if (section === 'place' && field) note = sayOverriddenPlacing(scenario, name, field);
    return note ? `${path} ${note}` : [];
  });
}
