import { type Condition, createDraft } from './draft.ts';
import { explainFailure } from './failure.ts';
import { Grounding } from './grounding.ts';
import type { Goal, Scene, Step, Trial } from './scene.ts';
import { PLACE } from './sketch.ts';

function groundWhole(scene: Scene, goal: Goal, listed?: string[]): Grounding {
  const grounding = new Grounding(scene, goal, createDraft(listed));
  return grounding.run(() => true) === 'spoilt' ? groundWhole(scene, goal, grounding.draft.listed) : grounding;
}

/**
 * `planTrial` for rules that have no actions. Only the planner's own place can then change, so a plan is a shortest
 * path among places, and a game need not fetch the planner's search.
 */
export function walkTrial(scene: Scene, goal: Goal): Trial {
  const grounding = groundWhole(scene, goal);
  const { draft, sketch } = grounding;
  const place = sketch.variable(scene.self.id, PLACE);
  const holdsAt = (site: number, { cases }: Condition): boolean =>
    cases.some((when) => when.every(([variable, value]) => variable !== place || value === site));

  const open = [{ site: 0, cost: 0, steps: [] as Step[] }];
  const settled = new Set<number>();
  for (let way = open.pop(); way; way = open.sort((a, b) => b.cost - a.cost).pop()) {
    const { site, cost, steps } = way;
    if (settled.has(site)) continue;
    settled.add(site);
    if (holdsAt(site, draft.goal as Condition))
      return {
        status: 'found',
        cost,
        steps,
        why: site === 0 ? `${goal.text} holds already` : `the goal is ${goal.text}`,
      };
    for (const walk of draft.deeds)
      if (walk.isPossible && walk.conditions.every((condition) => holdsAt(site, condition))) {
        const next = draft.variables[place].values.indexOf(walk.to as string);
        if (!settled.has(next)) open.push({ site: next, cost: cost + walk.cost, steps: [...steps, walk.step] });
      }
  }
  return {
    status: grounding.isCutShort ? 'budget' : 'impossible',
    cost: null,
    steps: [],
    why: explainFailure(grounding),
  };
}
