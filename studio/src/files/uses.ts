import type { ScenarioDefinition } from 'gumption';
import { isMap, isScalar, isSeq, parseDocument, type Scalar } from 'yaml';
import { valueAt } from './edits.ts';

/** The parts of a scenario whose entries are used by name elsewhere in it. */
export const NAMED_SECTIONS = [
  'attributes',
  'items',
  'actions',
  'kinds',
  'things',
  'world',
  'blackboard',
  'trees',
  'tasks',
] as const;

export type Section = (typeof NAMED_SECTIONS)[number];

export interface Use {
  /** Of the name, in the file's text. */
  offset: number;
  isDefinition: boolean;
}

/** Patterns are matched against a scalar's keys, joined by slashes. In them, `@` is any one key. */
function anyOf(...patterns: string[]): RegExp {
  return new RegExp(patterns.join('|').replaceAll('@', '[^/]+'));
}

const ITEM = '(/\\d+)?$';
const BRAIN = '(kinds/@/(brain|controls|body/@)|trees/@|tasks/@|jobs/@/do|words/actions/@/standIn)';
/** Maps of attributes and their first values. */
const FIRST_VALUES = '(kinds/@/attributes|things/@|level/(spawn|changes)/@)';

const VALUE_KEYS = anyOf(
  `^(${FIRST_VALUES}|deal|actions/@/(effects|takes|gives)|states/@|jobs/@/drops)$`,
  '/(take|put)$',
);

/** The maps whose keys are names. */
const NAMING_KEYS: Record<Section, RegExp> = {
  attributes: VALUE_KEYS,
  items: VALUE_KEYS,
  actions: anyOf('^verbs/@$', `^${BRAIN}(?!.*/(states|claim|take|set)$)`),
  kinds: anyOf('^(place|nouns/@)$'),
  things: anyOf('^(nouns/@|society/(parents|adopted|spouses|secrets|heardOf|feelings(/@)?|factions/@/members))$'),
  world: anyOf('/(effects|set)$'),
  blackboard: anyOf('/set$'),
  trees: anyOf('^trees$'),
  tasks: anyOf('^tasks/@/\\d+/do(/\\d+)?$'),
};

/** Prose, and the names of other things. */
const NOT_NAMES = anyOf(
  '^(summary|name|include|language|grammar|nouns|verbs|states|level(/(file|terrain|rooms|areas|links)|$))(/|$)',
  `^lines(?!.*/when${ITEM})`,
  `/(need|because|as|label|animation|initial|group|abilities|removes|subtree|ask|team)${ITEM}`,
  '^words/@/@/(type|summary|runs|params(?!/@/default$))',
  '^(attributes|world)/@/(type|values|default|hidden)',
  `^society/factions/@/(ranks|succession|members/@(/rank)?$)`,
  '/verify/\\d+/else$',
  `/transitions/\\d+/(from|to|on)${ITEM}`,
  `^${FIRST_VALUES}/(?!kind$)`,
  '/look(/cases/\\d+)?(/(icon|sprite|colou?r)(/.*)?)?$',
);
const ACTION_LISTS = anyOf(`/(can|offers|enables|openWith|does|firing|use|use/action|bestTurn/actions)${ITEM}`);
/** These sections are named in no expression, but only here. */
const NAMING_VALUES: Partial<Record<Section, RegExp>> = {
  trees: anyOf('/subtree$'),
  tasks: anyOf('/task(/name)?$', `^tasks/@/\\d+/do${ITEM}`),
};
const FIRST_VALUE = anyOf(`^${FIRST_VALUES}/@$`);
const BARE_WORD = anyOf(`^${BRAIN}(.*/(\\d+|do|then|else|act|invert|succeed|fail|onEnter|onExit|states/@))?$`);
const QUOTED_OR_WORD = /'[^']*'|"[^"]*"|[\p{L}\p{M}\p{N}_$]+/gu;

/** Where a file names a definition. Prose, and other things that have the same name, are left out. */
export function usesIn(text: string, section: Section, name: string, definition: ScenarioDefinition): Use[] {
  const { attributes = {}, world = {} } = definition;
  const uses: Use[] = [];
  // Nothing tells a kind from a named thing of the same name, so the two go together.
  const bodies = (['kinds', 'things'] as const).filter(
    (one) => one === section || valueAt(definition, [one, name]) !== undefined,
  );
  const sections: Section[] = section === 'kinds' || section === 'things' ? bodies : [section];
  /** Whether the name stands where this section's would: `world.alarm` is not the attribute `alarm`. */
  const isInSection = (before: string): boolean =>
    (name in world && /(?<![\w.])world\.$/.test(before)) === (section === 'world');
  const addWords = (
    { range, value }: Scalar,
    fits: (before: string, after: string) => boolean,
    isDefinition = false,
  ): void => {
    const [start = 0, end = 0] = range ?? [];
    const [source, words] = [text.slice(start, end), String(value)];
    // The nth time that the name stands in the value is the nth time that it stands in the source.
    const offsets = [...source.matchAll(/[\p{L}\p{M}\p{N}_$]+/gu)].filter(([word]) => word === name);
    let count = 0;
    for (const { 0: token, index } of words.matchAll(QUOTED_OR_WORD)) {
      const before = words.slice(0, index);
      if (token === name && (isDefinition || isInSection(before)) && fits(before, words.slice(index + name.length)))
        uses.push({ offset: start + offsets[count].index, isDefinition });
      count += token.split(/[^\p{L}\p{M}\p{N}_$]+/u).filter((word) => word === name).length;
    }
  };
  /** In a stand-in, a word's own parameter hides anything else of its name. */
  const isParameter = ([top, sort, word, field]: string[]): boolean =>
    top === 'words' &&
    field === 'standIn' &&
    section !== 'world' &&
    valueAt(definition, [top, sort, word, 'params', name]) !== undefined;
  const visitValue = (node: Scalar, keys: string[]): void => {
    const path = keys.join('/');
    const [only, key] = [NAMING_VALUES[section], keys[keys.length - 1]];
    const holdsThing =
      sections.includes('things') && FIRST_VALUE.test(path) && (key === 'holder' || attributes[key]?.type === 'thing');
    if (only || holdsThing)
      return addWords(node, () => node.value === name && (holdsThing || only?.test(path) === true));
    const choices =
      keys.at(-2) === 'effects' ? attributes[keys[keys.length - 1].replace(/.*\./, '')]?.values : undefined;
    if (NOT_NAMES.test(path) || isParameter(keys) || choices?.includes(String(node.value))) return;
    const namesAction = ACTION_LISTS.test(path) || BARE_WORD.test(path);
    const isInCan = (before: string): boolean => /\bcan\(\s*$/.test(before);
    if (section === 'actions') addWords(node, (before) => isInCan(before) || (namesAction && node.value === name));
    else if (!(namesAction && node.value === name && !/\/(score|when)\/\d+$/.test(path)))
      addWords(
        node,
        (before, after) =>
          !isInCan(before) &&
          !/^\s*\(/.test(after) &&
          (section === 'attributes' || section === 'items' || section === 'world' || !before.endsWith('.')),
      );
  };
  const visit = (node: unknown, keys: string[]): void => {
    if (isScalar(node) && typeof node.value === 'string') visitValue(node, keys);
    if (isSeq(node)) node.items.forEach((item, index) => visit(item, [...keys, String(index)]));
    for (const { key, value } of isMap(node) ? node.items : []) {
      if (!isScalar(key)) continue;
      const isDefinition = sections.some((one) => one === keys.join('/'));
      if (isDefinition || sections.some((one) => NAMING_KEYS[one].test(keys.join('/'))))
        addWords(key, (before) => !before.endsWith('='), isDefinition);
      visit(value, [...keys, String(key.value)]);
    }
  };
  visit(parseDocument(text).contents, []);
  return uses;
}

export function renameIn(text: string, uses: readonly Use[], from: string, to: string): string {
  return uses
    .toSorted((a, b) => b.offset - a.offset)
    .reduce((rest, { offset }) => rest.slice(0, offset) + to + rest.slice(offset + from.length), text);
}
