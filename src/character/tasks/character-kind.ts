import type { Cursor } from '../../rules/cursor.ts';
import type { Kind } from '../../rules/rules.ts';
import { compileTraits } from '../scenario/character-kind.ts';
import type { CoreKindDefinition } from '../scenario/schema.ts';
import type { Travel } from '../scenario/travel.ts';
import type { CharacterKind } from './character.ts';
import { compileKindBrains, type KindBrains, type Language } from './kind-brains.ts';

export const PLANNING_WORDS = ['achieve', 'satisfy', 'task', 'obey'];

/** `tracked` are the kinds that it keeps track of for the sake of plugins and rules. */
export function compileCharacterKind(
  kind: Kind,
  definition: CoreKindDefinition,
  {
    travel,
    isPlayer,
    tracked,
    usualControls,
    ...language
  }: Language & { travel: Travel; isPlayer: boolean; tracked: readonly string[]; usualControls: string },
  at: Cursor,
): CharacterKind {
  const { rules } = language;
  const { kinds } = rules.declared;
  const traits = compileTraits(kind, definition, rules.declared, travel, at);
  const actions = kind.can.flatMap((name) => rules.actions.get(name) ?? []);
  const dealsWith = [...tracked, ...actions.flatMap(({ mentions }) => [...mentions])];
  // A planner minds all that it could act on or with, and all that may be in the way.
  const means = [
    ...actions.flatMap(({ targets, tools }) => [...targets, ...tools]),
    ...[...rules.kinds.values()].filter(({ blocks, conceals }) => blocks ?? conceals).map(({ name }) => name),
  ];
  // A player's menu, talk or a reference may lead to a thing of any kind.
  const opaque =
    (isPlayer && (kind.can.length > 0 || definition.sight !== undefined)) ||
    language.lines.length > 0 ||
    [
      ...[...rules.attributes.values()].filter(({ name }) => name !== 'holder'),
      ...rules.world.values(),
      ...Object.values(language.blackboard.terms),
    ].some(({ type }) => type === 'thing');
  const brains = compileKindBrains(kind, { controls: usualControls, ...definition }, language, at);
  const plans = PLANNING_WORDS.some((name) => brains.mentions.words.has(name));
  const withBrains = ({ brain, controls, mentions, goals }: Omit<KindBrains, 'withTrees'>): CharacterKind => ({
    ...traits,
    plans,
    interests:
      opaque || mentions.words.has('sender') || mentions.words.has('task')
        ? kinds
        : [...new Set([...traits.knows, ...dealsWith, ...mentions.kinds, ...(plans ? means : [])])],
    goals,
    brain,
    controls,
    keys: [...mentions.keys],
    uses: mentions.words,
    runsGameCode: mentions.gameWords.size > 0,
    withTrees: (trees) => withBrains(brains.withTrees(trees)),
  });
  return withBrains(brains);
}

/** Whether a key of a character's notes is a planning word's. */
export function isPlanNote(key: string): boolean {
  return PLANNING_WORDS.some((word) => key.endsWith(` ${word}`));
}
