import { distance } from '../../../core/geometry.ts';
import { sayValue } from '../../../decide/why/sentence.ts';
import type { Check, RuleAction } from '../../../rules/actions.ts';
import { type Doing, inReach, reachOf, whyNotOffered } from '../../../rules/attempt.ts';
import { Cursor, sourceFromData } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Situation } from '../../../rules/thing.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { staysInReach } from './action-execution.ts';
import type { Character } from '../character.ts';

type Probe = (doing: Doing) => { held: boolean; values: Record<string, unknown> };

const probes = new WeakMap<Check, Probe>();

/** The same check, compiled on first use to give what it reads. */
function probeOf(check: Check, written: string, { declared }: Rules): Probe {
  let probe = probes.get(check);
  if (probe) return probe;
  let values = new Map<string, unknown>();
  const onRead = (text: string, value: unknown): void => void values.set(text, value);
  const vocabulary = { ...situationVocabulary(declared, ['self', 'target', 'tool']), onRead };
  const holds = compileExpression<Situation, boolean>(
    written,
    'boolean',
    vocabulary,
    new Cursor(sourceFromData(written)),
  );
  probe = (doing) => {
    values = new Map();
    return { held: holds(doing), values: Object.fromEntries(values) };
  };
  probes.set(check, probe);
  return probe;
}

function isNearEnough(character: Character, action: RuleAction, doing: Doing): boolean {
  const { self, target, view } = doing;
  if (!target) return staysInReach(character, action, doing);
  const reach = reachOf(action, doing);
  if (action.stats?.reach ? inReach({ ...action, reach, stats: {} }, doing) : staysInReach(character, action, doing))
    return true;
  const apart = view.grid?.apart(self, target) ?? distance(self, target);
  // Rounded up, so that what is just out of reach does not read as just in it.
  const away = `${target.id} is ${Math.ceil(apart * 100) / 100} away`;
  return character.decline(
    reach === 'touch'
      ? `${away}, and it must touch to ${action.name}`
      : `${away}, and the reach of ${action.name} is ${sayValue(reach)}`,
  );
}

/** Whether an action is in reach and on offer, for one who is watched: it says which check failed, and asks nothing twice. */
export function checkAloud(character: Character, action: RuleAction, doing: Doing): boolean {
  const { journal, runtime } = character;
  const { rules } = runtime.world.scenario;
  if (!isNearEnough(character, action, doing)) return false;
  const misfit = whyNotOffered(rules, { ...action, requires: [] }, doing);
  if (misfit !== undefined)
    return journal?.hasCause ? false : character.decline(misfit.replace(/^It/, 'it').replace(/\.$/, ''));
  return action.requires.every((check) => {
    const { written: name } = check;
    if (name === undefined) return check.holds(doing) || character.decline(check.message);
    const { held, values } = probeOf(check, name, rules)(doing);
    if (!held) journal?.blame({ name, values });
    return held;
  });
}
