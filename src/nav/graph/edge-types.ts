import { suggest } from '../../core/suggest.ts';
import { checkAmount } from '../checks.ts';
import type { EdgeType, EdgeTypes } from './types.ts';

const BUILT_IN: EdgeTypes = {
  walk: {},
  door: { animation: 'open', cost: 1.5 },
  ladder: { animation: 'climb', cost: 2, oneAtATime: true },
  jump: { cost: 1.5 },
  drop: { oneWay: true },
  vault: { cost: 2 },
  swim: { cost: 2 },
  fly: {},
  teleport: { instant: true },
};

/** The built-in edge types and a game's own, with every default filled in. */
export function declareEdgeTypes(declared: EdgeTypes = {}): Map<string, EdgeType> {
  const types = new Map<string, EdgeType>();
  for (const [name, given] of [...Object.entries(BUILT_IN), ...Object.entries(declared)]) {
    const base = types.get(name);
    types.set(name, {
      name,
      animation: given.animation ?? base?.animation ?? name,
      oneAtATime: given.oneAtATime ?? base?.oneAtATime ?? false,
      cost: checkAmount(`The cost of edge type "${name}"`, given.cost ?? base?.cost ?? 1),
      instant: given.instant ?? base?.instant ?? false,
      oneWay: given.oneWay ?? base?.oneWay ?? false,
    });
  }
  return types;
}

export function unknownName(name: string, what: string, known: Iterable<string>): RangeError {
  return new RangeError(`${JSON.stringify(name)} is not ${what}. ${suggest(String(name), known)}`);
}

export function requireEdgeType(types: ReadonlyMap<string, EdgeType>, name: string): EdgeType {
  const type = types.get(name);
  if (type === undefined) throw unknownName(name, 'an edge type', types.keys());
  return type;
}
