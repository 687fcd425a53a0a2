import type { WordSummary } from 'gumption';
import type { ReactNode } from 'react';
import { useNames, useValue } from '../../files/workspace.ts';
import { useRun } from '../../run/run.ts';
import { Menu } from '../../ui/menu.tsx';
import { shapeOf } from '../form/shape.ts';
import { SCHEMA } from '../form/state.ts';
import { blankNode, blankTest } from './blanks.ts';
import { LISTS } from './outline.ts';

/** Until a scenario has once been sound, only the schema knows any words. */
const BUILT_IN = Object.entries(shapeOf(SCHEMA.$defs.brain).fields ?? {}).flatMap(([name, schema]): WordSummary[] => {
  const parameters = Object.entries(shapeOf(schema).fields ?? {}).map(([key, { description: type }]) => ({
    name: key,
    type,
    required: false,
  }));
  return schema.description === undefined ? [] : [{ name, summary: schema.description, parameters }];
});

export function useWords(): readonly WordSummary[] {
  return useRun(({ setting }) => setting?.words ?? BUILT_IN);
}

/** A menu of everything that a node can be. */
export function Palette({ label, onPick }: { label: string; onPick(node: unknown): void }): ReactNode {
  const [words, actions, trees] = [useWords(), useNames('actions'), useNames('trees')];
  const player = useValue<string>(['player']);
  const own = useRun(({ setting }) => setting?.ownWords);
  const [ownActions, ownConditions] = [Object.keys(own?.actions ?? {}), Object.keys(own?.conditions ?? {})];
  const pick = (name: string): void =>
    onPick(
      ownConditions.includes(name) && !ownActions.includes(name)
        ? blankTest(name, own?.conditions?.[name]?.params)
        : name === 'subtree'
          ? { subtree: trees[0] }
          : blankNode(name, words, player),
    );
  const structures = [
    ...Object.keys(LISTS).filter((name) => name !== 'sel'),
    ...['when', 'if', 'con', 'invert', 'succeed', 'fail', 'machine', 'utility', 'schedule', 'claim', 'ask'],
    ...(trees.length > 0 ? ['subtree'] : []),
  ];
  const groups = {
    "The game's actions": ownActions,
    "The game's conditions": ownConditions,
    'Actions of the rules': actions,
    Structure: structures,
    Words: words
      .map(({ name }) => name)
      .filter((name) => ![actions, ownActions, structures].some((names) => names.includes(name)))
      .sort(),
  };
  return (
    <Menu label={label} onPick={pick}>
      {Object.entries(groups)
        .filter(([, names]) => names.length > 0)
        .map(([group, names]) => (
          <optgroup key={group} label={group}>
            {names.map((name) => (
              <option key={name} title={words.find((one) => one.name === name)?.summary ?? LISTS[name]}>
                {name}
              </option>
            ))}
          </optgroup>
        ))}
    </Menu>
  );
}
