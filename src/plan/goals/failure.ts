import { asSum } from '../counts/linear.ts';
import { addSums, countSum, type Sum } from '../counts/sum.ts';
import { THERE, TRIED } from './deeds.ts';
import type { Condition, Grounded, Variable, Wanting } from './draft.ts';
import type { Grounding } from './grounding.ts';
import { sayStep } from './scene.ts';
import { EXISTS, PLACE, TALLY } from './sketch.ts';

type Naming = (id: string) => string;

/** A variable that would have to change, and for a count which way. */
interface Suspect {
  number: number;
  variable: Variable;
  sign?: number;
}

function sayVariable([thing, attribute]: readonly string[], name: Naming): string {
  return thing === TALLY ? `the number of ${attribute}` : `the ${attribute} of ${name(thing)}`;
}

/** Follows the first unmet need back from the goal, to the condition that is missing. */
export function explainFailure(grounding: Grounding): string {
  const { draft, scene, sketch, nameOf: name } = grounding;
  const { variables } = draft;
  const goal = draft.goal as Condition;
  if (grounding.isCutShort) return 'there is too much to consider';
  if (goal.cases.length > 0) return 'each part can be done, but no order of doing them works';
  const seen = new Set<Grounded>();
  const unmet = ({ conditions }: Grounded): Condition => conditions[conditions.length - 1];

  const suspectsOf = ({ reads }: Condition): Suspect[] =>
    reads.flatMap((number): Suspect[] => {
      const { sum, values } = variables[number];
      if (!sum) return [{ number, variable: variables[number] }];
      return sum.terms.map(([count, factor]) => ({
        number: count,
        variable: variables[count],
        sign: values[0] ? -factor : factor,
      }));
    });
  const mayHelp = ({ number, sign }: Suspect, amount: () => Sum | undefined): boolean => {
    const result = sign === undefined ? undefined : sketch.peek(amount);
    const gain = result && addSums(result, countSum(number), -1);
    return !gain || gain.terms.length > 0 || !((sign as number) * gain.constant <= 0);
  };
  const amountBy = ({ action, role }: Wanting, { thing, name: attribute }: Variable): Sum | undefined => {
    const effect = scene.rules.actions
      .get(action)
      ?.effects.find((one) => one.on === role && one.attribute.name === attribute);
    const as = (part: string): string | null => (role === part ? thing : null);
    return effect && asSum(effect.value)(sketch.situation(scene.self.id, as('target'), as('tool')));
  };

  const blame = (condition: Condition): string[] => {
    const [kind] = condition.lacking;
    if (kind !== undefined) return [scene.whyTaken?.([kind]) ?? `I know of no ${kind}`];
    // What was read last is what settled it.
    const suspects = suspectsOf(condition).reverse();
    for (const suspect of suspects) {
      const { variable } = suspect;
      const { deeds = [], wanting = [] } = variable.changers ?? {};
      const blocked = deeds
        .filter(
          (one) =>
            !draft.deeds[one].isPossible && mayHelp(suspect, () => grounding.deedAt(one).changeOf(variable)?.sum()),
        )
        .map((one) => draft.deeds[one]);
      const untried = blocked.filter((deed) => unmet(deed).text !== TRIED);
      const fresh = untried.filter((one) => !seen.has(one)).sort((a, b) => b.conditions.length - a.conditions.length);
      const deed = fresh.find((one) => suspectsOf(unmet(one)).at(-1)?.variable !== variable);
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
      for (const { action, kinds, role } of wanting.filter((one) => mayHelp(suspect, () => amountBy(one, variable)))) {
        const subject = role === 'target' ? ` ${name(variable.thing)}` : '';
        const withheld = scene.whyTaken?.(kinds);
        return [
          `to ${action}${subject}, I need some ${kinds.join(' or ')}, ${withheld ? `but ${withheld}` : 'and know of none'}`,
        ];
      }
    }
    if (condition.text === THERE || suspects.some(({ variable }) => variable.name === PLACE))
      return ['I know of no way there'];
    const stuck = suspects.find(({ variable }) => variable.name !== EXISTS)?.variable;
    if (!stuck) return [];
    const moves = stuck.values.length > 1 || stuck.count?.rises || stuck.count?.falls;
    return [
      `nothing that I can do ${moves ? 'is enough for' : 'changes'} ${sayVariable([stuck.thing, stuck.name], name)}`,
    ];
  };
  return blame(goal).join('; ') || 'nothing that I can do changes it';
}
