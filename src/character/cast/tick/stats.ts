import { rounded } from '../../../core/maths.ts';
import { BrainError } from '../../../decide/errors.ts';
import type { Stat } from '../../../rules/stat.ts';
import type { Character, Runtime } from '../../tasks/character.ts';

/** Works out the speeds and ranges of sight that are expressions, in the true world, for the tick that is starting. */
export function refreshStats(runtime: Runtime): void {
  const { speeds } = runtime.ground.movers;
  const { ranges } = runtime.perception;
  if (!speeds.isUsed && !ranges.isUsed) return;
  const blame = (row: number, { text }: Stat, error: unknown): void => {
    const character = runtime.minds.character[row] as Character;
    runtime.blame(character, new BrainError(error, text, character.board));
  };
  speeds.refresh(blame);
  ranges.refresh(blame);
}

/** What its stats that are expressions now are: its kind's, and those of the action that it is doing. */
export function explainStats({ self, kind, view, runtime, seenState, target: chosen }: Character): string[] {
  const say = (name: string, stat: Stat | undefined, value: (stat: Stat) => number | undefined): string[] =>
    stat ? [`${name} is ${rounded(value(stat) ?? 0, 2)} (${stat.text})`] : [];
  const action = runtime.world.rules.actions.get(seenState.doing ?? '');
  const nearest = (kinds: readonly string[] = []): Character['target'] =>
    kinds.map((name) => view.nearest(name)).find(Boolean) ?? null;
  const doing = { self, view, target: chosen ?? nearest(action?.targets), tool: nearest(action?.tools) };
  return [
    ...say('its speed', kind.stats.speed, () => runtime.ground.movers.speeds.at(self.index)),
    ...say('its range of sight', kind.stats.range, () => runtime.perception.ranges.at(self.index)),
    ...Object.entries(action?.stats ?? {}).flatMap(([name, stat]) =>
      say(`the ${name} of ${action?.name}`, stat, ({ value }) => value(doing)),
    ),
  ];
}
