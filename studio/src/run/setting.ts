import type { Scenario } from 'gumption';
import { viewOf } from 'gumption/sim';
import type { Setting } from './frame.ts';

export function settingOf(scenario: Scenario, sort: Setting['sort'], notes: string[]): Setting {
  const { name, hz, level, player, talks, words, definition, rules } = scenario;
  const choices = Object.fromEntries([...rules.attributes].map(([key, { values }]) => [key, values]));
  const isSideView = Object.values(definition.kinds ?? {}).some((kind) => kind?.physics !== undefined);
  const { width, height, isSlanted } = viewOf(level);
  const { file: levelFile, width: columns, height: rows } = level.drawn ?? level;
  return {
    sort,
    name,
    hz,
    width,
    height,
    isSlanted,
    columns,
    rows,
    levelFile,
    isTextLevel: level.format === 'text' && !isSlanted,
    player,
    keys: scenario.keys,
    isSideView,
    isByTurns: scenario.isByTurns === true,
    talks,
    hasSociety: definition.society !== undefined,
    definition,
    words,
    ownWords: scenario.ownWords,
    functions: scenario.functions,
    choices,
    notes,
  };
}
