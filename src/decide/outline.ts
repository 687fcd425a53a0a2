import { InputError, type Problem, type SourcePosition } from '../core/errors.ts';
import { suggest } from '../core/suggest.ts';
import { con, sel, toCondition } from './nodes.ts';
import type { BodyAction, BrainOptions } from './options.ts';
import type { MachineNode, Marks, Option, Outcome, State, Transition, TreeNode } from './tree.ts';

/** Limits on a brain, with its subtrees written out. */
export const MOST_NODES = 100_000;
export const DEEPEST = 250;

/** A node, or a piece of a machine, a utility or the body that has a place of its own. */
export type Part =
  | TreeNode
  | ({ type: 'state'; name: string; ends?: Outcome } & State)
  | ({ type: 'transition' } & Transition)
  | ({ type: 'option' } & Option)
  | ({ type: 'bodyAction'; name: string; action: BodyAction<unknown> } & Marks);

export type PartOf<Type extends Part['type']> = Part & { type: Type };

/** One use of a part in a brain. A stored tree has places for each use. */
export interface Place {
  node: Part;
  /** Names it in errors and saves, such as `sel/1/steps/0/walk`. */
  path: string;
  /** What it is to its parent: a number in a list, or a word such as `then` or `enter`. */
  role: string;
  parent: Place | null;
  children: Place[];
  /** The range of the steps in its subtree, in its own lane. */
  first: number;
  end: number;
}

export function childIn({ children }: Place, role: string): Place | undefined {
  return children.find((child) => child.role === role);
}

export function isWithin(place: Place | null, ancestor: Place): boolean {
  while (place !== null && place !== ancestor) place = place.parent;
  return place !== null;
}

/** Whether reaching a place means that a condition, a score or an earlier step has spoken for it. */
export function isLedTo(place: Place): boolean {
  const { parent } = place;
  if (parent === null) return false;
  const { type } = parent.node;
  if (type === 'seq' || type === 'steps') return place !== parent.children[0];
  return type === 'branch' || type === 'while' || type === 'until' || type === 'option';
}

/** A place and all under it, in tree order. */
export function placesUnder(place: Place, found: Place[] = []): Place[] {
  found.push(place);
  for (const child of place.children) placesUnder(child, found);
  return found;
}

/** The machine that a place is, or stands for through stored trees. */
export function machineAt(place: Place | undefined): Place | undefined {
  while (place?.node.type === 'subtree') place = place.children[0];
  return place?.node.type === 'machine' ? place : undefined;
}

export function positionOf(place: Place | null): SourcePosition {
  while (place !== null && !place.node.at) place = place.parent;
  return place?.node.at ?? { file: '<brain>', line: 1, column: 1 };
}

/** A brain with its stored trees written out, and the faults that have been found in it. */
export class Outline {
  readonly problems: Problem[] = [];
  readonly root: Place;
  readonly body: Place[];
  private readonly trees: NonNullable<BrainOptions<unknown>['trees']>;
  private count = 0;

  constructor(tree: TreeNode, { trees = {}, body = {} }: BrainOptions<unknown>) {
    this.trees = trees;
    this.root = this.place(tree, '', '', null, 0);
    this.body = Object.entries(body).map(([name, action]) =>
      this.place({ type: 'bodyAction', name, action, at: action.at }, 'body/', '', null, 0),
    );
  }

  report(place: Place, message: string): void {
    this.problems.push({ ...positionOf(place), message });
  }

  lookUp<T>(known: Record<string, T> = {}, name: string, what: string, place: Place): T | undefined {
    if (Object.hasOwn(known, name)) return known[name];
    const where = place.node.at ? '' : ` at ${place.path}`;
    this.report(place, `"${name}"${where} is not ${what}. ${suggest(name, Object.keys(known))}`);
    return undefined;
  }

  throwProblems(): void {
    const distinct = new Map(this.problems.map((problem) => [JSON.stringify(problem), problem]));
    if (distinct.size > 0) throw new InputError([...distinct.values()]);
  }

  private place(node: Part, prefix: string, role: string, parent: Place | null, depth: number): Place {
    if (typeof node?.type !== 'string') throw new TypeError(`Expected a node at "${prefix}", not ${String(node)}.`);
    const own = node.type === 'transition' ? role : 'name' in node ? node.name : node.type;
    const place: Place = { node, path: prefix + own, role, parent, children: [], first: 0, end: 0 };
    if (++this.count > MOST_NODES || depth > DEEPEST) {
      const excess = depth > DEEPEST ? `is nested more than ${DEEPEST} deep` : `has more than ${MOST_NODES} nodes`;
      this.report(place, `the brain ${excess}, with its subtrees written out.`);
      this.throwProblems();
    }
    place.children = this.partsOf(place).map(([childRole, child]) => {
      const unnumbered = ['do', 'state', 'option'].includes(childRole) || child?.type === 'transition';
      return this.place(child, `${place.path}/${unnumbered ? '' : `${childRole}/`}`, childRole, place, depth + 1);
    });
    return place;
  }

  private partsOf(place: Place): [role: string, part: Part][] {
    const { node } = place;
    const present = (parts: Record<string, Part | undefined>): [string, Part][] =>
      Object.entries(parts).filter((entry): entry is [string, Part] => entry[1] !== undefined);
    switch (node.type) {
      case 'branch':
        return present({ if: node.condition, then: node.yes, else: node.no });
      case 'while':
      case 'until':
        return present({ if: node.condition, do: node.child });
      case 'subtree':
        return [['do', node.tree ?? this.stored(node, place)]];
      case 'machine':
        return machineParts(node);
      case 'state':
        return present({ enter: node.enter, do: node.do, exit: node.exit });
      case 'transition':
        return present({ if: node.when === undefined ? undefined : toCondition(node.when) });
      case 'utility':
        return node.options.map((option) => ['option', { ...option, type: 'option' }]);
      case 'option':
        return [['do', node.do]];
      case 'bodyAction':
        return present(bodyParts(node.name, node.action));
      default:
        if ('child' in node) return [['do', node.child]];
        return 'children' in node ? node.children.map((child, index) => [String(index), child]) : [];
    }
  }

  private stored({ name, params = {} }: PartOf<'subtree'>, place: Place): TreeNode {
    const chain = [name];
    for (let above = place.parent; above !== null; above = above.parent) {
      if (above.node.type !== 'subtree') continue;
      chain.unshift(above.node.name);
      if (above.node.name !== name) continue;
      this.report(place, `the tree "${name}" is used inside itself: ${chain.join(', then ')}.`);
      return sel();
    }
    const tree = this.lookUp(this.trees, name, 'a tree', place) ?? sel();
    return typeof tree === 'function' ? tree(params) : tree;
  }
}

function machineParts({ states, transitions = [] }: MachineNode): [string, Part][] {
  const stateParts = Object.entries(states).map(([name, given]): [string, Part] => {
    const state = typeof given === 'string' ? { ends: given } : 'type' in given ? { do: given } : given;
    return ['state', { ...state, type: 'state', name }];
  });
  // A transition goes by its ends, so that a save outlives the adding of others.
  const counts = new Map<string, number>();
  const transitionParts = transitions.map((transition): [string, Part] => {
    const ends = `${String(transition.from)} to ${transition.to ?? 'the last'}`;
    const count = (counts.get(ends) ?? 0) + 1;
    counts.set(ends, count);
    return [count > 1 ? `${ends} ${count}` : ends, { ...transition, type: 'transition' }];
  });
  return [...stateParts, ...transitionParts];
}

function bodyParts(name: string, action: BodyAction<unknown>): Record<string, Part | undefined> {
  if ('do' in action) return { if: action.available ? toCondition(action.available) : undefined, do: action.do };
  const { available, start, tick, halt } = action;
  const hooks = { start: start?.bind(action), tick: tick?.bind(action), halt: halt?.bind(action) };
  return {
    if: available && con(`${name} is available`, available.bind(action)),
    do: { type: 'act', name, action: hooks },
  };
}
