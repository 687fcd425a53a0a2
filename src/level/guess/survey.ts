import type { ReadFile } from '../../core/files.ts';
import { hintedWalls } from './choose-walls.ts';
import { wallConventions } from './conventions.ts';
import { readDraft, splitPath } from '../load.ts';
import { writeRules } from '../terrain/terrain-rules.ts';

/** What there is to choose from in a level's file. */
export interface LevelSurvey {
  /** Each rule that matches something. `isWall` is for those that are solid by convention. */
  rules: { rule: string; valueName?: string; isWall: boolean }[];
  /** The levels of an LDtk project, or the maps of a Tiled world. */
  levels: string[];
}

/**
 * Lists what a level file offers as walls, such as its layers and tile properties, to help in choosing terrain rules.
 */
export async function surveyLevel(path: string, options: { read: ReadFile }): Promise<LevelSurvey> {
  const { file, levelName } = splitPath(path);
  const draft = await readDraft(file, levelName, options);
  const conventions = wallConventions(draft);
  const hinted = hintedWalls(draft, conventions);
  const walls = new Set(conventions.at(0)?.features ?? hinted);
  const rules = [...draft.features, ...hinted].map((feature) => ({
    rule: writeRules([feature])[0],
    valueName: feature.valueName,
    isWall: feature.terrain === 'solid' || walls.has(feature),
  }));
  return { rules: [...new Map(rules.map((one) => [one.rule, one])).values()], levels: draft.levelNames ?? [] };
}
