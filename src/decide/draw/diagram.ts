import type { SourcePosition } from '../../core/errors.ts';
import type { Brain } from '../brain.ts';
import { titleOf, triggerOf } from '../names.ts';
import type { PartOf, Place } from '../outline.ts';

export interface DiagramNode {
  /** Its path in the brain, as in explanations and findings. */
  id: string;
  text: string;
  role: 'choice' | 'condition' | 'action' | 'state';
  /** Where it was written, for a brain from a file. */
  at?: SourcePosition;
}

export interface DiagramEdge {
  from: string;
  to: string;
  text: string;
  /** A transition leads from state to state; any other edge from a node to one of its parts. */
  isTransition: boolean;
  /** Where a transition was written, for a brain from a file. */
  at?: SourcePosition;
}

/** A brain as boxes and arrows. A node's parts are in the order in which they are tried. */
export interface Diagram {
  nodes: DiagramNode[];
  edges: DiagramEdge[];
}

/** The outline of a node that led to what a character did. */
export const LIT = '#0072b2';

const ROLES: Record<string, DiagramNode['role']> = {
  con: 'condition',
  branch: 'condition',
  act: 'action',
  ask: 'action',
  wait: 'action',
  state: 'state',
};

/** A brain as nodes and edges, for drawing. */
export function diagramOf<Agent>(brain: Brain<Agent>): Diagram {
  const { outline } = brain.program;
  const diagram: Diagram = { nodes: [], edges: [] };
  for (const place of [outline.root, ...outline.body]) addPlace(place, diagram);
  return diagram;
}

function textOf(place: Place): string {
  const { node } = place;
  const title = titleOf(place);
  if (node.type === 'bodyAction')
    return `${title}: priority ${node.action.priority ?? 0}${node.action.holds ? ', holds' : ''}`;
  const text = node.type === 'ask' ? `ask ${title}` : title;
  return node.label === undefined ? text : `${node.label}: ${text}`;
}

function addPlace(place: Place, diagram: Diagram): void {
  const { node, path, children } = place;
  diagram.nodes.push({ id: path, text: textOf(place), role: ROLES[node.type] ?? 'choice', at: node.at });
  for (const child of children) {
    if (child.node.type === 'transition') addTransition(child, place, diagram);
    // A fork's or a guard's title holds its condition.
    else if (child.role !== 'if' || node.type === 'bodyAction') {
      addPlace(child, diagram);
      const text = edgeText(child, place);
      if (text !== null) diagram.edges.push({ from: path, to: child.path, text, isTransition: false });
    }
  }
}

/** Null for a state that is not the first: its transitions lead to it. */
function edgeText({ node, role }: Place, { node: parent, children }: Place): string | null {
  if (parent.type === 'machine') {
    const initial = parent.initial ?? Object.keys(parent.states)[0];
    return 'name' in node && node.name === initial.split('.')[0] ? 'start' : null;
  }
  if (node.type === 'option') return (node.considerations ?? []).map(({ name }) => name).join(' × ');
  if (parent.type === 'pick' && typeof parent.weights[Number(role)] === 'number')
    return `weight ${parent.weights[Number(role)]}`;
  if (/^\d+$/.test(role)) return children.length > 1 ? String(Number(role) + 1) : '';
  return role === 'do' ? '' : role;
}

/** What leaves any state, or goes back to one from the stack, is drawn from or to the machine itself. */
function addTransition(transition: Place, machine: Place, { edges }: Diagram): void {
  const { from, to, push, at } = transition.node as PartOf<'transition'>;
  const idOf = (name = ''): string =>
    machine.children.find(({ node }) => node.type === 'state' && [name, name.split('.')[0]].includes(node.name))
      ?.path ?? machine.path;
  for (const source of [from].flat()) {
    const words = [
      source === '*' && 'from any state,',
      push && 'push,',
      to === undefined && 'pop,',
      triggerOf(transition),
    ];
    const text = words.filter(Boolean).join(' ');
    edges.push({ from: idOf(source), to: idOf(to), text, isTransition: true, ...(at && { at }) });
  }
}
