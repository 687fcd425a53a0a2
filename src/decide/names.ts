import { childIn, type PartOf, type Place, placesUnder } from './outline.ts';
import type { Amount } from './tree.ts';

/** Whether a place is a leaf that does something. */
export function isAction({ node: { type } }: Place): boolean {
  return type === 'act' || type === 'ask' || type === 'wait';
}

/** Whether a place is in a state's entry or exit. */
export function isInHook(place: Place | null): boolean {
  return place !== null && (place.role === 'enter' || place.role === 'exit' || isInHook(place.parent));
}

function amount(value: Amount<unknown> | undefined, unit: string): string {
  return typeof value === 'number' && value < Number.MAX_SAFE_INTEGER ? ` ${value}${unit}` : '';
}

/** What makes a transition be taken, such as `on alarm when awake`. */
export function triggerOf(place: Place): string {
  const { on, after, done } = place.node as PartOf<'transition'>;
  const condition = childIn(place, 'if');
  const parts = [
    on === undefined ? '' : `on ${on}`,
    after === undefined ? '' : `after${amount(after, ' s') || ' a time'}`,
    done === undefined ? '' : done === true ? 'once done' : `on ${done}`,
    condition ? `when ${titleOf(condition)}` : '',
  ];
  return parts.filter(Boolean).join(' ') || 'at once';
}

/** What a node is, in a few words, without its label. */
export function titleOf(place: Place): string {
  const { node, children } = place;
  switch (node.type) {
    case 'wait':
    case 'timeout':
    case 'cooldown':
      return node.type + amount(node.seconds, ' s');
    case 'repeat':
    case 'retry':
      return node.type + amount(node.times, '×');
    case 'branch':
      return `if ${titleOf(children[0])}`;
    case 'while':
    case 'until':
      return `${node.type} ${titleOf(children[0])}`;
    case 'parallel':
      if (node.successes === children.length) return 'parallel';
      return node.successes === 1 && node.failures === children.length
        ? 'race'
        : `parallel, ${node.successes} to succeed`;
    case 'transition':
      return `${[node.from].flat().join(', ')} to ${node.to ?? 'the last state'} ${triggerOf(place)}`;
    case 'sel':
    case 'seq':
      return children.length > 0 ? node.type : node.type === 'sel' ? 'fail' : 'succeed';
    default:
      return 'name' in node ? node.name : node.type;
  }
}

/** What to call a branch: its label or name, or else that of its first action. */
export function nameOf(place: Place): string {
  const { node } = place;
  if (node.label !== undefined) return node.label;
  if ('name' in node || node.type === 'transition' || node.type === 'wait') return titleOf(place);
  const inner = placesUnder(place).find((one) => isAction(one) || one.node.label !== undefined);
  return inner ? nameOf(inner) : titleOf(place);
}
