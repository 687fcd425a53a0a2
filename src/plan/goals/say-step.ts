import type { RuleAction } from '../../rules/actions.ts';
import type { Rules } from '../../rules/rules.ts';
import type { Step } from './scene.ts';

/** Verbs whose grammar the rules do not give away. */
const USUAL: Record<string, string> = {
  ...{ sleep: 'in', nap: 'in', hide: 'in', bathe: 'in', sit: 'on', lie: 'on' },
  ...{ chop: '', harvest: '', loot: '', mine: '' },
  ...{ talk: 'to', speak: 'to', listen: 'to', go: 'to', look: 'at', wait: 'at' },
};
const ENDS_IN_PARTICLE = / (at|down|for|from|in|into|off|on|out|over|to|up|with)$/;

/** "ironKey" and "iron_key" are "iron key". */
export function spaced(name: string): string {
  return name
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[_-]/g, ' ')
    .toLowerCase();
}

/**
 * Whether an action is done at its target, as eating is at a table, and not to it. So it is when it makes something or
 * changes the doer, and changes nothing but amounts of a target that is no character.
 */
export function isDoneAt(
  { effects, gives, makes, removes, targets, tools, felt }: RuleAction,
  { kinds }: Rules,
): boolean {
  if (felt || tools.length > 0 || removes.includes('target')) return false;
  if (targets.some((kind) => kinds.get(kind)?.can.length)) return false;
  const onTarget = effects.filter(({ on }) => on === 'target');
  return (
    (makes !== null || Boolean(gives?.length) || onTarget.length < effects.length) &&
    onTarget.every((one) => one.attribute.type === 'number')
  );
}

/** What comes before the target: "open", "sleep in", "take logs at". */
function verbOf(action: RuleAction, rules: Rules): string {
  const verb = spaced(action.name);
  if (Object.hasOwn(USUAL, verb)) return `${verb} ${USUAL[verb]}`.trim();
  if (ENDS_IN_PARTICLE.test(verb)) return verb;
  return isDoneAt(action, rules) ? `${verb} at` : verb.includes(' ') ? `${verb} on` : verb;
}

const verbs = new WeakMap<RuleAction, string>();

/** Such as "unlock the cellar door with key-2", or "sleep in bed-3". */
export function sayStep({ action, target, tool, through }: Step, name: (id: string) => string, rules: Rules): string {
  if (action === null) return through === null ? `get to ${name(target ?? '')}` : `get past ${name(through)}`;
  const rule = rules.actions.get(action);
  if (rule && !verbs.has(rule)) verbs.set(rule, verbOf(rule, rules));
  const deed = target === null ? spaced(action) : `${(rule && verbs.get(rule)) ?? action} ${name(target)}`;
  return tool === null ? deed : `${deed} with ${name(tool)}`;
}
