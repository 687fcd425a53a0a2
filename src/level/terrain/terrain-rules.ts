import { suggest } from '../../core/suggest.ts';
import { type Draft, type Feature, RULE_KINDS, type RuleKind, type RuleMatch, PICKING_RULE_KINDS } from '../draft.ts';

const FORMATS: Record<Draft['format'], { title: string; kinds: RuleKind[] }> = {
  tiled: { title: 'a Tiled map', kinds: ['layer', 'property', 'layer-property', 'shapes', 'objects'] },
  ldtk: { title: 'an LDtk level', kinds: ['intgrid', 'tag', 'layer', 'objects'] },
  'moving-ai': { title: 'a Moving AI map', kinds: ['letter'] },
  dungeon: { title: 'a dungeon', kinds: ['objects'] },
  text: { title: 'a text level', kinds: ['letter'] },
  gltf: { title: 'a 3D level', kinds: [] },
  obj: { title: 'a 3D level', kinds: [] },
  mesh: { title: 'a 3D level', kinds: [] },
};

const NOUNS: Record<RuleKind, string> = {
  layer: 'tile layer',
  property: 'tile property',
  'layer-property': 'tile layer property',
  shapes: 'tile with a collision shape',
  objects: 'object layer',
  intgrid: 'IntGrid layer',
  tag: 'enum tag',
  letter: 'letter',
  tiles: 'Tiled tile',
  empty: 'Tiled tile',
  tileset: 'Tiled tileset',
  class: 'Tiled tile',
  'object-property': 'Tiled object',
};

/** The fewest rules that name these features. */
export function writeRules(features: readonly Feature[]): string[] {
  const values = new Map<string, Set<number>>();
  for (const { kind, name, value } of features) {
    const rule = kind === 'shapes' ? kind : `${kind}:${name}`;
    if (!values.has(rule)) values.set(rule, new Set());
    if (value !== undefined) values.get(rule)?.add(value);
  }
  return Array.from(values, ([rule, list]) =>
    list.size > 0 ? `${rule}=${[...list].sort((a, b) => a - b).join()}` : rule,
  );
}

/** Every rule that the level has something for, with the names of IntGrid values. */
export function listChoices({ features }: Draft): string {
  const choices = features.map((one) => `"${writeRules([one])[0]}"${one.valueName ? ` (${one.valueName})` : ''}`);
  return [...new Set(choices)].join(', ');
}

function matchValues(layer: Feature[], list: string): RuleMatch {
  const wanted = list.split(',').map((word) => word.trim());
  if (wanted.includes('')) return { status: 'malformed', message: 'write the values as in "intgrid:Walls=1,3".' };
  const valueNames = new Set(layer.map(({ valueName }) => valueName));
  const isNamed = (feature: Feature, word: string): boolean =>
    feature.value === Number(word) || (valueNames.has(word) ? feature.valueName : feature.group) === word;
  const features = layer.filter((feature) => wanted.some((word) => isNamed(feature, word)));
  const missing = wanted.filter((word) => !layer.some((feature) => isNamed(feature, word)));
  if (missing.length === 0) return { status: 'matched', features };
  const lacks = `"${layer[0].name}" has no value ${missing.join(' or ')}.`;
  if (features.length > 0 && missing.every((word) => /^\d+$/.test(word)))
    return { status: 'matched', features, note: lacks };
  const known = layer.map(({ value, valueName }) => (valueName ? `${value} (${valueName})` : value));
  const groups = layer.flatMap(({ group }) => (group ? [`the group ${group}`] : []));
  return { status: 'unmatched', message: `${lacks} It has ${[...new Set([...known, ...groups])].join(', ')}.` };
}

function explainAbsence(draft: Draft, kind: RuleKind, name: string): string {
  const { title, kinds } = FORMATS[draft.format];
  if (!kinds.includes(kind))
    return `this is ${title}, which has no ${NOUNS[kind]}s. Choose from ${listChoices(draft)}.`;
  if (kind === 'shapes') return `this level has no ${NOUNS[kind]}.`;
  const namesake = draft.features.find((feature) => feature.name === name);
  const names = draft.features.filter((feature) => feature.kind === kind).map((feature) => feature.name);
  const hint = namesake ? `Did you mean "${writeRules([namesake])[0]}"?` : suggest(name, names);
  return `this level has no ${NOUNS[kind]} "${name}". ${hint}`;
}

export function matchRule(draft: Draft, rule: string): RuleMatch {
  const colon = rule.indexOf(':');
  const word = (colon < 0 ? rule : rule.slice(0, colon)).trim();
  const argument = colon < 0 ? '' : rule.slice(colon + 1);
  if (word === 'none' && colon < 0) return { status: 'matched', features: [] };
  const pickingKind = PICKING_RULE_KINDS.find((known) => known === word);
  const kind = pickingKind ?? RULE_KINDS.find((known) => known === word);
  if (!kind) {
    const namesake = draft.features.find(({ name }) => name === rule.trim());
    const hint = namesake
      ? `Did you mean "${writeRules([namesake])[0]}"?`
      : suggest(word, [...RULE_KINDS, ...PICKING_RULE_KINDS, 'none']);
    return { status: 'malformed', message: `"${word}" is not a kind of rule. ${hint}` };
  }
  const isBare = kind === 'shapes' || kind === 'empty';
  if (isBare ? argument.trim() !== '' : colon < 0) {
    const form = isBare ? kind : `${kind}:${kind === 'tiles' ? '5,6,9-24' : 'NAME'}`;
    return { status: 'malformed', message: `write it as "${form}".` };
  }
  if (pickingKind && draft.pickingRules) return draft.pickingRules.match(pickingKind, argument);
  const equals = kind === 'intgrid' ? argument.indexOf('=') : -1;
  const written = equals < 0 ? argument : argument.slice(0, equals);
  const name = written.trim().normalize();
  if (kind === 'letter' && [...name].length !== 1) {
    return { status: 'malformed', message: 'give one letter, as in "letter:X".' };
  }
  const features = draft.features.filter(
    (feature) => feature.kind === kind && feature.name.trim().normalize() === name,
  );
  if (
    features.length === 0 &&
    kind === 'property' &&
    name.includes('=') &&
    draft.format === 'tiled' &&
    draft.pickingRules
  )
    return draft.pickingRules.match(kind, argument);
  if (features.length === 0) return { status: 'unmatched', message: explainAbsence(draft, kind, name) };
  return equals < 0 ? { status: 'matched', features } : matchValues(features, argument.slice(equals + 1));
}
