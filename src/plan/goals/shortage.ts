import { shortageOf } from '../counts/outlook.ts';
import type { CountedTask } from '../counts/ranges.ts';
import type { Grounding } from './grounding.ts';
import { TALLY, WORLD } from './sketch.ts';

/** What runs out, or has no room, when the counts cannot add up. */
export function explainShortage(
  task: CountedTask & { variables: string[][]; counted?: number[] },
  grounding: Grounding,
): string | undefined {
  const { self, claimants } = grounding.scene;
  const shortage = shortageOf(task);
  if (!shortage) return undefined;
  const owner = (thing: string): string =>
    thing === self.id ? 'I' : thing === TALLY || thing === WORLD ? 'the world' : grounding.nameOf(thing);
  const say = (counts: number[], what: string): string[] => {
    const facts = counts.map((count) => task.variables[task.counted?.[count] ?? -1]);
    return [...new Set(facts.map((fact) => fact[1]))].map((attribute) => {
      const owners = facts
        .filter((fact) => fact[1] === attribute)
        .map(([thing]) => owner(thing))
        .sort();
      const subject = owners.length > 3 ? `${owners[0]} and ${owners.length - 1} others` : owners.join(' and ');
      const others = facts.flatMap(
        (fact) => (fact[1] === attribute && what === 'enough' && claimants?.(...(fact as [string, string]))) || [],
      );
      const promised = others.length > 0 ? ` that ${[...new Set(others)].join(' and ')} did not claim` : '';
      return `${subject} ${owners.length > 1 || subject === 'I' ? 'have' : 'has'} not got ${what} ${attribute}${promised}`;
    });
  };
  const phrases = [...say(shortage.lacking, 'enough'), ...say(shortage.full, 'room for enough')];
  const missing = missingMeans(grounding);
  return [...phrases, ...(missing ? [missing] : [])].join('; ') || 'nothing that I can do is enough';
}

/** An action that would change a count, if others did not have all that it can be done with. */
function missingMeans({ draft, scene }: Grounding): string | undefined {
  const wanting = draft.variables.flatMap(({ count, changers }) => (count && changers?.wanting) || []);
  for (const { action, kinds } of wanting) {
    const withheld = scene.whyTaken?.(kinds);
    if (withheld) return `to ${action}, I need some ${kinds.join(' or ')}, but ${withheld}`;
  }
  return undefined;
}
