import type { CoreDefinition, LevelDefinition } from './schema.ts';

/** `level: keep.tmx` is short for `level: { file: keep.tmx }`. */
export function levelOf({ level = {} }: Pick<CoreDefinition, 'level'>): LevelDefinition {
  return typeof level === 'string' ? { file: level } : level;
}
