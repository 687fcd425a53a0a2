import { suggest } from '../../core/suggest.ts';
import type { Draft, PickingRules } from '../draft.ts';
import { hintsAtWalls } from '../guess/names.ts';
import type { Entry } from '../parse/entry.ts';
import { entityFeature } from './layers.ts';

/** The `class` rule, which picks a level's entities by their identifier, and hints at those that are named as walls. */
export function entityRules(layers: readonly Entry[]): Pick<Draft, 'pickingRules' | 'hints'> {
  const typesIn = (layer: Entry): string[] => layer.entries('entityInstances').map((one) => one.text('__identifier'));
  const types = [...new Set(layers.flatMap(typesIn))];
  const match: PickingRules['match'] = (kind, argument) => {
    if (kind !== 'class')
      return { status: 'unmatched', message: `this is an LDtk level, and "${kind}" is for Tiled maps.` };
    const type = argument.trim();
    const features = layers.filter((layer) => typesIn(layer).includes(type)).map((layer) => entityFeature(layer, type));
    if (features.length > 0) return { status: 'matched', features };
    return { status: 'unmatched', message: `this level has no entity "${type}". ${suggest(type, types)}` };
  };
  const ruleOf = (type: string): string => `class:${type}`;
  return { pickingRules: { match, choices: () => types.map(ruleOf) }, hints: types.filter(hintsAtWalls).map(ruleOf) };
}
