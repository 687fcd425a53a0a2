import { Terrain } from '../../level/level.ts';
import { declareEdgeTypes } from '../../nav/graph/edge-types.ts';
import type { EdgeTypes, Traveller } from '../../nav/graph/types.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { checkName, checkNames } from '../../rules/lists.ts';
import type { Kind, Rules } from '../../rules/rules.ts';
import { stoppersFor } from '../space/barriers.ts';
import type { KindDefinition } from './schema.ts';

/** How a kind gets about. */
export interface Travel extends Required<Omit<Traveller, 'size'>> {
  /** The terrains that it cannot simply move onto. */
  stoppers: number;
}

export const ON_FOOT: Travel = { abilities: [], bias: {}, stoppers: stoppersFor([]) };

/** A kind that can do an action that opens something has the `door` ability. */
export function compileTravel(
  kind: Kind,
  definition: KindDefinition,
  rules: Rules,
  edgeTypes: EdgeTypes | undefined,
  at: Cursor,
): Travel {
  const ways = [...declareEdgeTypes(edgeTypes).keys()];
  const { terrains } = rules.declared;
  const abilities = checkNames(definition.abilities, ways, 'a way of travelling', at.at('abilities'));
  if ([...rules.kinds.values()].some(({ openWith }) => openWith !== null && kind.can.includes(openWith)))
    abilities.push('door');
  const bias = { edges: {} as Record<string, number>, terrain: {} as Record<string, number> };
  for (const [name, factor] of Object.entries(definition.bias ?? {})) {
    if (!checkName(name, [...ways, ...terrains], 'a way of travelling or a terrain', at.at('bias', name), 'key'))
      continue;
    bias[ways.includes(name) ? 'edges' : 'terrain'][name] = factor;
  }
  return { abilities, bias, stoppers: definition.physics === undefined ? stoppersFor(abilities) : Terrain.solid };
}
