import type { Brain } from '../../../decide/brain.ts';
import { parametersOf } from '../../../decide/file/stored-trees.ts';
import type { Cursor } from '../../../rules/cursor.ts';
import type { KindNeeds, Plugin } from '../../plugins/plugin.ts';
import { compileTravel } from '../../scenario/travel.ts';
import { compileCharacterKind } from '../../tasks/character-kind.ts';
import type { CharacterKind } from '../../tasks/character.ts';
import { compileKindBrains, type Language } from '../../tasks/kind-brains.ts';
import type { OnWord } from '../../tasks/word-use.ts';
import type { ScenarioDefinition } from './schema.ts';

export interface KindsSetting {
  language: Language;
  plugins: readonly Plugin[];
  player: string | null;
  /** The kinds that every character must keep track of. */
  tracked: readonly string[];
  onWord?: OnWord;
}

/** Every kind that is a character, and each brain that was written: under its kind's name, or `KIND.controls`. */
export function compileKinds(
  definition: ScenarioDefinition,
  { language, plugins, player, tracked, onWord }: KindsSetting,
  at: Cursor,
): { characterKinds: Map<string, CharacterKind>; brains: Map<string, Brain<never>> } {
  const { rules } = language;
  const characterKinds = new Map<string, CharacterKind>();
  const brains = new Map<string, Brain<never>>();
  for (const [name, kind] of rules.kinds) {
    const own = definition.kinds?.[name] ?? {};
    const kindAt = at.at('kinds', name);
    const travel = compileTravel(kind, own, rules, definition.navigation?.edgeTypes, kindAt);
    const needs: KindNeeds[] = plugins.map((plugin) => plugin.needs?.(own, definition) ?? {});

    const {
      controls = 'steer',
      collisionMask = travel.mask,
      group,
      isCharacter,
    }: KindNeeds = Object.assign({}, ...needs);
    const extras = {
      travel: collisionMask === travel.mask ? travel : { ...travel, mask: collisionMask },
      usualControls: controls,
      tracked: [...needs.flatMap(({ tracks = [] }) => tracks), ...tracked],
      isPlayer: name === player,
      onWord,
    };
    const compiled = compileCharacterKind(kind, { group, ...own }, { ...language, ...extras }, kindAt);
    if (name === player || own.brain !== undefined || isCharacter) characterKinds.set(name, compiled);
    if (compiled.brain) brains.set(name, compiled.brain as Brain<never>);
    if (own.controls !== undefined) brains.set(`${name}.controls`, compiled.controls as Brain<never>);
  }
  checkUnusedTrees(definition, language, at);
  return { characterKinds, brains };
}

/** A stored tree is checked where it is used. This also checks those that nobody uses yet, where that can be done. */
function checkUnusedTrees({ trees = {}, kinds = {} }: ScenarioDefinition, language: Language, at: Cursor): void {
  const unbound = Object.keys(trees).filter((name) => parametersOf(trees[name]).length === 0);
  const everyAction = Object.assign({}, ...Object.values(kinds).map((kind) => kind?.body ?? {}));
  const body = Object.fromEntries(Object.keys(everyAction).map((name) => [name, { do: 'succeed' }]));
  const anyone = { name: 'character', can: [...language.rules.actions.keys()] };
  compileKindBrains(anyone, { body, brain: { sel: unbound.map((subtree) => ({ subtree })) } }, language, at);
}
