import { NO_STEP, sayStep } from '../../../plan/goals/scene.ts';
import { inReach } from '../../../rules/attempt.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import { callThing } from '../../plugins/society/host.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import { narrator } from '../inspect/narration.ts';

/** Something that a player can be told to do. With no action, it is to go to the target. */
export interface Order {
  action: string | null;
  target?: string | null;
  tool?: string | null;
}

export interface MenuEntry extends Required<Order> {
  text: string;
  inReach: boolean;
}

/** An action in words, as they would be said to someone: in the scenario's language if it has one. */
export function phraseOf(runtime: Runtime, order: Order, hearer: string | null): string {
  const { action, target = null, tool = null } = order;
  const voice = narrator(runtime, [hearer, target], hearer);
  if (voice && action !== null) return voice.phrase(voice.favour({ action, target, tool }));
  return sayStep({ ...NO_STEP, ...order, target, tool }, (id) => (id === hearer ? 'you' : callThing(runtime, id)));
}

/** The actions that are on offer by what a character believes, nearest first. One that would fail its `verify` is listed. */
export function menuOf(character: Character): MenuEntry[] {
  const { self, memory, view, runtime } = character;
  const { rules } = runtime.world.scenario;
  const known = memory.save().sort((a, b) => compareNearness(self, a, b));
  const entries: MenuEntry[] = [];
  for (const target of [null, ...known]) {
    for (const action of runtime.world.kindOf(self).can.flatMap((name) => rules.actions.get(name) ?? [])) {
      if (target ? !action.targets.includes(target.kind) : action.targets.length > 0) continue;
      const tools: (Thing | null)[] =
        action.tools.length > 0 ? known.filter((one) => one !== target && action.tools.includes(one.kind)) : [null];
      for (const tool of tools) {
        const doing = { self, view, target, tool };
        if (!action.requires.every((check) => check.isGuess || check.holds(doing))) continue;
        const order = { action: action.name, target: target?.id ?? null, tool: tool?.id ?? null };
        entries.push({
          ...order,
          text: phraseOf(runtime, order, self.id),
          inReach: inReach(action, doing),
        });
      }
    }
  }
  return entries;
}
