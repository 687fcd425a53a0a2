import type { Belief, Cast } from 'gumption';
import { type Brain, type Diagram, diagramOf, sayReason } from 'gumption/decide';
import type { Point } from 'gumption/core';
import { layoutOf } from 'gumption/level';
import { placeKey, type Portrait, showValue } from './frame.ts';

const MOST_BELIEFS = 60;
const diagrams = new WeakMap<Brain<never>, Diagram>();

/** The nodes of a kind's brain and of its controls. */
function nodesOf({ scenario: { brains } }: Cast, kind: string): Diagram['nodes'][] {
  return [kind, `${kind}.controls`].flatMap((name) => {
    const brain = brains.get(name);
    if (!brain) return [];
    if (!diagrams.has(brain)) diagrams.set(brain, diagramOf(brain));
    return [diagrams.get(brain)?.nodes ?? []];
  });
}

/** Where the nodes that lead to what a character is doing were written. */
export function litPlaces(cast: Cast, id: string): string[] {
  const { path, reasons } = cast.explain(id);
  const both = nodesOf(cast, cast.kindOf(id) ?? '');
  const nodes = both.find((some) => some.some((node) => node.id === path)) ?? both[0] ?? [];
  const states = reasons.flatMap((reason) => (reason.type === 'state' ? reason.state : []));
  const isLit = ({ id: own, role, text }: Diagram['nodes'][0]): boolean =>
    `${path}/`.startsWith(`${own}/`) ||
    (role === 'state' && states.includes(text)) ||
    (role === 'action' && path?.replace(/^body\//, 'ask ') === text);
  return nodes.flatMap((node) => (node.at && isLit(node) ? placeKey(node.at) : []));
}

function compare(cast: Cast, belief: Belief): Portrait['beliefs'][0] {
  const truth = cast.entity(belief.id);
  const { level } = cast.scenario;
  const cellOf = (at: Point): Point => (level.drawn ? layoutOf(level).cellAt(at) : at);
  const cell = (at: { x: number; y: number }): string =>
    Object.values(cellOf(cast.scenario.frame.toCells(at)))
      .map(Math.floor)
      .join(',');
  const facts = Object.keys({ ...belief.attributes, ...truth?.attributes })
    .filter((what) => !['name', 'gender', 'route'].includes(what))
    .map((what) => ({
      what,
      believed: what in belief.attributes ? showValue(belief.attributes[what]) : 'unknown',
      truth: truth ? showValue(truth.attributes[what]) : 'gone',
    }));
  const place = { what: 'place', believed: cell(belief), truth: truth ? cell(truth) : 'gone' };
  return { name: cast.nameOf(belief.id), source: belief.source, age: belief.age, facts: [place, ...facts] };
}

export function portraitOf(cast: Cast, id: string): Portrait | null {
  const entity = cast.entity(id);
  if (!entity) return null;
  const isCharacter = cast.scenario.isCharacter(entity.kind);
  const { action, reasons, scores, interrupted, notes, text } = cast.explain(id);
  const clauses = [...reasons.map(sayReason), ...interrupted.map((one) => `${one.action} was interrupted`), ...notes];
  const branches = nodesOf(cast, entity.kind)
    .flat()
    .filter(({ role }) => role === 'state' || role === 'action');
  return {
    entity,
    name: cast.nameOf(id),
    action,
    blackboard: isCharacter ? cast.blackboard(id) : {},
    reasons: clauses.length > 0 || action !== null ? clauses : [text],
    scores: scores.toSorted((a, b) => b.score - a.score).slice(0, 12),
    lit: litPlaces(cast, id),
    branches: [...new Set(branches.map((node) => node.text.replace(/^ask |:.*/g, '')))],
    beliefs: isCharacter
      ? cast
          .beliefs(id)
          .toSorted((a, b) => a.age - b.age)
          .slice(0, MOST_BELIEFS)
          .map((one) => compare(cast, one))
      : [],
    ...(isCharacter ? cast.intentions(id) : { plan: [], motives: [] }),
  };
}
