import type { Cast } from '../../character/cast/cast.ts';
import type { Scenario } from '../../character/cast/compile/scenario.ts';
import type { CharacterExplanation } from '../../character/cast/inspect/why.ts';
import { diagramOf } from '../../decide/index.ts';
import { isAction, nameOf } from '../../decide/names.ts';
import { type Place, placesUnder } from '../../decide/outline.ts';

export function placeKey({ file, line, column }: { file: string; line: number; column: number }): string {
  return `${file}:${line}:${column}`;
}

/** A node or a transition of a brain, with where it is written as `placeKey` gives it. */
export interface BrainPart {
  id: string;
  text: string;
  role: string;
  place: string | undefined;
}

const known = new WeakMap<object, BrainPart[]>();

/** `name` is a kind's, or `KIND.controls`. */
export function partsOf({ brains }: Scenario, name = ''): readonly BrainPart[] {
  const brain = brains.get(name);
  if (!brain) return [];
  if (!known.has(brain)) {
    const { nodes, edges } = diagramOf(brain);
    const transitions = edges
      .filter(({ isTransition }) => isTransition)
      .map(({ from, to, text, at }) => ({ id: `${from} → ${to}`, text, role: 'transition', at }));
    known.set(
      brain,
      [...nodes, ...transitions].map(({ id, text, role, at }) => ({ id, text, role, place: at && placeKey(at) })),
    );
  }
  return known.get(brain) ?? [];
}

/** The actions, states, options and labelled branches of a brain, by the names that `whyNot` takes. */
export function branchesOf({ brains }: Scenario, name = ''): string[] {
  const root = brains.get(name)?.program.outline.root;
  const isBranch = (place: Place): boolean =>
    place.node.label !== undefined ||
    (isAction(place) ? 'name' in place.node : ['state', 'option'].includes(place.node.type));
  return root ? [...new Set(placesUnder(root).filter(isBranch).map(nameOf))] : [];
}

/** Whether a part is at one of some paths, or above one. */
export function leadsTo({ id }: BrainPart, paths: readonly string[]): boolean {
  return paths.some((path) => path === id || path.startsWith(`${id}/`));
}

/** What a part of a brain has become in an edited one. */
function counterpart(
  part: BrainPart,
  before: readonly BrainPart[],
  after: readonly BrainPart[],
): BrainPart | undefined {
  const isAlike = ({ text, role }: BrainPart): boolean => text === part.text && role === part.role;
  const [were, are] = [before.filter(isAlike), after.filter(isAlike)];
  if (were.length === are.length) return are[were.indexOf(part)];
  const isNew = ({ text }: BrainPart): boolean => !before.some((old) => old.text === text);
  return are.find(({ id }) => id === part.id) ?? after.find((one) => one.id === part.id && isNew(one));
}

/** Where a part of a brain is written in another edition of the files. */
export function placeIn(edition: Scenario, part: BrainPart, own: Scenario, brain?: string): string | undefined {
  return edition === own ? part.place : counterpart(part, partsOf(own, brain), partsOf(edition, brain))?.place;
}

/** Where what was written at a place is in an edited scenario. Undefined if it is gone. */
export function movedPlace(place: string, before: Scenario, after: Scenario): string | undefined {
  for (const brain of before.brains.keys()) {
    const part = partsOf(before, brain)
      .filter((one) => one.place === place)
      .at(-1);
    const moved = part && placeIn(after, part, before, brain);
    if (moved) return moved;
  }
  return undefined;
}

/** Where, in the `latest` files, the nodes that lead to what a character is doing are written. */
export function litPlaces(
  { scenario }: Cast,
  { brain, active = [] }: CharacterExplanation,
  latest: Scenario,
): string[] {
  const lit = partsOf(scenario, brain).filter((part) => leadsTo(part, active));
  return [...new Set(lit.flatMap((part) => placeIn(latest, part, scenario, brain) ?? []))];
}
