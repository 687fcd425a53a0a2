import { BLOCKS_WALKING, Terrain } from '../../level/level.ts';
import { declareEdgeTypes } from '../../nav/graph/edge-types.ts';
import type { EdgeTypes, Traveller } from '../../nav/graph/types.ts';
import type { Cursor } from '../../rules/cursor.ts';
import { checkName, checkNames } from '../../rules/lists.ts';
import type { Kind, Rules } from '../../rules/rules.ts';
import type { CoreKindDefinition } from './schema.ts';

/** How a kind gets about. */
export interface Travel extends Required<Omit<Traveller, 'size'>> {
  /** Its collision mask: the terrains that it cannot simply move onto. */
  mask: number;
  /** Whether its bias makes some terrain dearer or cheaper. */
  mindsTerrain: boolean;
}

function collisionMaskFor(abilities: readonly string[]): number {
  if (abilities.includes('fly')) return Terrain.solid;
  return (
    BLOCKS_WALKING |
    (abilities.includes('swim') ? 0 : Terrain.water) |
    (abilities.includes('ladder') ? 0 : Terrain.ladder)
  );
}

export const ON_FOOT: Travel = { abilities: [], bias: {}, mask: collisionMaskFor([]), mindsTerrain: false };

/** A kind that can do an action that opens something has the `door` ability. */
export function compileTravel(
  kind: Kind,
  definition: CoreKindDefinition,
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
  return { abilities, bias, mask: collisionMaskFor(abilities), mindsTerrain: Object.keys(bias.terrain).length > 0 };
}
