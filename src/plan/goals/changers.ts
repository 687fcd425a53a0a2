// Which actions, with which targets and tools, can change a variable.
import type { RuleAction } from '../../rules/actions.ts';
import type { Thing } from '../../rules/thing.ts';
import type { Role } from '../../rules/vocabulary.ts';
import { imagine } from './deeds.ts';
import type { Variable, Wanting } from './draft.ts';
import type { Scene, Step } from './scene.ts';
import { EXISTS, PLACE, type Sketch, TALLY, WORLD } from './sketch.ts';

/** A plan can tell apart this many new things of each kind. Any more are only counted. */
export const MOST_MADE = 4;

export function actionsOf({ rules, self }: Scene): RuleAction[] {
  return (rules.kinds.get(self.kind)?.can ?? []).map((name) => rules.actions.get(name)).filter((one) => !!one);
}

/** Stand-ins for the things that the planner could make. */
export function unmadeThings({ rules, self }: Scene, actions: readonly RuleAction[]): Thing[] {
  const things: Thing[] = [];
  for (const kind of new Set(actions.map(({ makes }) => makes?.kind)))
    for (let number = 1; kind && number <= MOST_MADE; number++) things.push(imagine(rules, kind, number, self));
  return things;
}

/** The parts that a thing can have in an action for it to change something about that thing. */
function rolesThatChange({ effects, removes, throws }: RuleAction, name: string): Role[] {
  if (name === EXISTS) return [...removes];
  const moves = name === PLACE || name === 'holder';
  const roles = effects.filter(({ attribute }) => attribute.name === (moves ? 'holder' : name)).map(({ on }) => on);
  return moves && throws ? [...roles, 'tool'] : roles;
}

/** The parts in an action by which it changes a variable. `any` is for a variable that is no one thing's. */
function partsIn(action: RuleAction, { rules, self }: Scene, { thing, name }: Variable, kind: string): string[] {
  const players = { self: [self.kind], target: action.targets, tool: action.tools };
  if (thing === WORLD) return action.worldEffects.some(({ attribute }) => attribute.name === name) ? ['any'] : [];
  if (thing === TALLY) {
    const kinds = [action.makes?.kind ?? [], ...action.removes.map((role) => players[role])].flat();
    return kinds.some((one) => rules.declared.isA(one, name)) ? ['any'] : [];
  }
  const fits = (role: Role): boolean => (role === 'self' ? thing === self.id : players[role].includes(kind));
  return [...new Set(rolesThatChange(action, name))].filter(fits);
}

export function changersOf(
  scene: Scene,
  { known }: Sketch,
  actions: readonly RuleAction[],
  unmade: readonly Thing[],
  variable: Variable,
): { steps: Step[]; wanting: Wanting[] } {
  const [steps, wanting]: [Step[], Wanting[]] = [[], []];
  const idsOf = (kinds: readonly string[]): (string | null)[] =>
    kinds.length === 0
      ? [null]
      : [...known.values()].filter((one) => one !== scene.self && kinds.includes(one.kind)).map(({ id }) => id);
  for (const action of variable.sum ? [] : actions) {
    const supply = unmade.filter((thing) => thing.kind === action.makes?.kind).map(({ id }) => id);
    const roles = partsIn(action, scene, variable, known.get(variable.thing)?.kind ?? '');
    const place = supply.indexOf(variable.thing);
    if (place >= 0) roles.push('made');
    for (const role of roles) {
      const targets = role === 'target' ? [variable.thing] : idsOf(action.targets);
      const tools = role === 'tool' ? [variable.thing] : idsOf(action.tools);
      if (targets.length * tools.length === 0)
        wanting.push({ action: action.name, role, kinds: tools.length === 0 ? action.tools : action.targets });
      const firsts =
        role === 'made'
          ? supply.slice(Math.max(0, place + 1 - (action.makes?.count ?? 1)), place + 1)
          : [...supply, null];
      for (const made of firsts)
        for (const target of targets)
          for (const tool of tools.filter((one) => one === null || one !== target))
            steps.push({ action: action.name, target, tool, to: null, through: null, made });
    }
  }
  return { steps, wanting };
}
