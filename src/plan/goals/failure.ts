import { THERE, TRIED } from './deeds.ts';
import type { Condition, Grounded, Grounding } from './grounding.ts';
import { sayStep, type Scene } from './scene.ts';
import { EXISTS, PLACE, WORLD } from './sketch.ts';

/** Follows the first unmet need back from the goal, to the condition that is missing. */
export function explainFailure(
  { goal, changers, isCutShort }: Grounding,
  name: (id: string) => string,
  whyTaken?: Scene['whyTaken'],
): string {
  if (isCutShort) return 'there is too much to consider';
  if (goal.cases.length > 0) return 'each part can be done, but no order of doing them works';
  const seen = new Set<Grounded>();
  const unmet = ({ conditions }: Grounded): Condition => conditions[conditions.length - 1];

  const blame = ({ reads, lacking, text }: Condition): string[] => {
    const [kind] = lacking;
    if (kind !== undefined) return [whyTaken?.([kind]) ?? `I know of no ${kind}`];
    // What was read last is what settled it.
    const variables = [...reads].reverse();
    for (const variable of variables) {
      const { deeds = [], wanting = [] } = changers.get(variable) ?? {};
      const blocked = deeds.filter(({ isPossible }) => !isPossible);
      const untried = blocked.filter((deed) => unmet(deed).text !== TRIED);
      const fresh = untried.filter((one) => !seen.has(one)).sort((a, b) => b.conditions.length - a.conditions.length);
      const deed = fresh.find((one) => [...unmet(one).reads].at(-1) !== variable);
      // Each that is left needs the very thing that it would change. The plainest says it best.
      const plainest = fresh.at(-1);
      if (!deed && plainest) return [`to ${sayStep(plainest.step, name)}, ${unmet(plainest).text}`];
      if (deed) {
        seen.add(deed);
        const rest = blame(unmet(deed));
        return [`to ${sayStep(deed.step, name)}, ${unmet(deed).text}`, ...rest];
      }
      if (untried.length > 0)
        return [`but first I would have to ${sayStep(untried[0].step, name)}, which goes in a circle`];
      if (blocked.length > 0) {
        const { step } = blocked[0];
        return [`every way that I know to ${sayStep({ ...step, tool: null }, name)} has been tried`];
      }
      for (const { action, kinds } of wanting) {
        const isUnnamed = kinds === action.targets || action.targets.length === 0 || variable.thing === WORLD;
        const subject = isUnnamed ? '' : ` ${name(variable.thing)}`;
        const taken = whyTaken?.(kinds);
        return [
          `to ${action.name}${subject}, I need some ${kinds.join(' or ')}, ${taken ? `but ${taken}` : 'and know of none'}`,
        ];
      }
    }
    if (text === THERE || variables.some((variable) => variable.name === PLACE)) return ['I know of no way there'];
    const stuck = variables.find((variable) => variable.name !== EXISTS);
    if (!stuck) return [];
    return [
      `nothing that I can do ${stuck.values.length > 1 ? 'is enough for' : 'changes'} the ${stuck.name} of ${name(stuck.thing)}`,
    ];
  };
  return blame(goal).join('; ') || 'nothing that I can do changes it';
}
