import type { Scenario } from '../../character/cast/compile/scenario.ts';
import { boardEntries } from '../../character/tasks/blackboard.ts';
import type { WordDeclarations } from '../../character/tasks/game-words.ts';
import type { WordUse } from '../../character/tasks/word-use.ts';
import { parametersOf } from '../../decide/file/stored-trees.ts';
import { type Place, placesUnder } from '../../decide/outline.ts';
import { branchNames } from '../../decide/why/why-not.ts';
import type { Attribute } from '../../rules/attributes.ts';

export interface ValueSummary {
  type: string;
  /** For text: the choices. */
  values?: readonly string[];
}

/** A scenario's names, as data with the fields of `ScenarioNames`. All is in order of name, but for words' parameters. */
export interface NameList {
  name: string;
  kinds: Record<string, { attributes: string[]; states: string[] }>;
  things: Record<string, string>;
  attributes: Record<string, ValueSummary>;
  world: Record<string, ValueSummary>;
  blackboard: Record<string, ValueSummary>;
  actions: string[];
  states: string[];
  messages: string[];
  branches: string[];
  tasks: string[];
  trees: Record<string, string[]>;
  words: Required<WordDeclarations>;
  pluginWords: Record<string, string[]>;
  pluginFunctions: string[];
}

const MESSAGE_ASKED = /(?<![\p{L}\p{N}_])(?:received|sender)\s*\(\s*(?:'([^']*)'|"([^"]*)"|([^\s()$]+))\s*\)/gu;

function sorted(names: Iterable<string>): string[] {
  return [...new Set(names)].sort();
}

function byName<Item, Result>(
  entries: Iterable<readonly [string, Item]>,
  describe: (item: Item, name: string) => Result,
): Record<string, Result> {
  const items = new Map(entries);
  return Object.fromEntries(sorted(items.keys()).map((name) => [name, describe(items.get(name) as Item, name)]));
}

function summaryOf({ type, values }: Attribute): ValueSummary {
  return values ? { type, values } : { type };
}

function textsIn(data: unknown): string[] {
  if (typeof data === 'string') return [data];
  return typeof data === 'object' && data !== null ? Object.values(data).flatMap(textsIn) : [];
}

function messagesAsked(text: string): string[] {
  return [...text.matchAll(MESSAGE_ASKED)].map(([, single, double, bare]) => single ?? double ?? bare);
}

function messagesHeard({ node }: Place): string[] {
  if (node.type === 'transition') return node.on === undefined ? [] : [node.on];
  if (node.type === 'con' && node.hears !== undefined) return [node.hears];
  return 'name' in node ? messagesAsked(node.name) : [];
}

function messagesSent({ word, given }: WordUse): string[] {
  return (word === 'send' || word === 'broadcast') && given.has('message') ? [String(given.get('message')?.value)] : [];
}

/** Every place in a kind's brains, with stored trees written out. */
function placesOf({ characterKinds }: Scenario, kind: string): Place[] {
  const { brain, controls } = characterKinds.get(kind) ?? {};
  const outlines = [brain, controls].flatMap((one) => one?.program.outline ?? []);
  return outlines.flatMap(({ root, body }) => [root, ...body].flatMap((place) => placesUnder(place)));
}

/** `uses` are those of the built-in words, as the scenario was compiled. */
export function collectNames(scenario: Scenario, uses: readonly WordUse[]): NameList {
  const { rules, definition, ownWords, gamePlugins, player } = scenario;
  const places = new Map([...rules.kinds.keys()].map((kind) => [kind, placesOf(scenario, kind)]));
  const kinds = byName(rules.kinds, ({ attributes }, kind) => ({
    attributes: sorted(Object.keys(attributes)),
    states: sorted(places.get(kind)?.flatMap(({ node }) => (node.type === 'state' ? node.name : [])) ?? []),
  }));
  const brains = [...scenario.characterKinds.values()].flatMap(({ brain, controls }) => [brain ?? [], controls].flat());
  const section = <Word>(words: Record<string, Word> = {}): Record<string, Word> =>
    byName(Object.entries(words), (word) => word);
  return {
    name: scenario.name,
    kinds,
    things: byName([...(player === null ? [] : [[player, player] as const]), ...rules.declared.things], (kind) => kind),
    attributes: byName(rules.attributes, summaryOf),
    world: byName(rules.world, summaryOf),
    blackboard: byName(boardEntries(definition.blackboard), summaryOf),
    actions: sorted(rules.actions.keys()),
    states: sorted(Object.values(kinds).flatMap(({ states }) => states)),
    messages: sorted([
      ...[...places.values()].flat().flatMap(messagesHeard),
      ...textsIn([definition.kinds, definition.trees, definition.words]).flatMap(messagesAsked),
      ...uses.flatMap(messagesSent),
    ]),
    // A word with its subject, such as `chase player`, is known by the word.
    branches: sorted(brains.flatMap(({ program }) => branchNames(program))).filter(
      (name, _, all) => !name.includes(' ') || !all.includes(name.split(' ')[0]),
    ),
    tasks: sorted(Object.keys(definition.tasks ?? {})),
    trees: byName(Object.entries(definition.trees ?? {}), (tree) => sorted(parametersOf(tree))),
    words: {
      conditions: section(ownWords.conditions),
      values: section(ownWords.values),
      actions: section(ownWords.actions),
    },
    pluginWords: byName(
      gamePlugins.flatMap(({ words = {} }) => Object.entries(words)),
      ({ parameters }) => Object.keys(parameters),
    ),
    pluginFunctions: sorted(
      gamePlugins.flatMap((plugin) =>
        Object.keys({ ...plugin.functions?.(definition), ...plugin.conditions?.(rules) }),
      ),
    ),
  };
}
