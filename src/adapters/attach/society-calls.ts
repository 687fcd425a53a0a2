import type { Cast } from '../../character/cast/cast.ts';
import type { Society } from '../../social/society.ts';

type Methods = Record<string, (...values: unknown[]) => unknown>;

const CHANGES = {
  society: ['setBaseline', 'setMemories', 'learn', 'remove'],
  family: ['addParent', 'marry'],
  factions: ['found', 'join', 'leave'],
};

/** The methods by which a game changes `cast.society`, each with its object, by names such as `family.marry`. */
export function societyCalls({ runtime }: Cast): Map<string, [owner: Methods, method: string]> {
  const society = runtime.world.society as Society | null;
  if (!society) return new Map();
  const owners = { society, family: society.family, factions: society.factions } as unknown as Record<string, Methods>;
  return new Map(
    Object.entries(CHANGES).flatMap(([part, methods]) =>
      methods.map((method) => [`${part}.${method}`, [owners[part], method]]),
    ),
  );
}
