import { type Path, valueAt } from '../../files/edits.ts';
import { keysOf, listOf } from '../../ui/values.ts';

type Names = (data: unknown, path: Path) => string[];

/** What a form needs beyond the schema. A field with no hint still gets a box, named by its key. */
export interface Hint {
  label?: string;
  /** In place of the schema's description. */
  help?: string;
  placeholder?: string;
  /** The names that its value may be. */
  names?: Names;
  /** The names that its entries may have. */
  keys?: Names;
  /** What one entry or item is called. */
  noun?: string;
  /** The field that a lone value stands for. By default, the first that is required. */
  short?: string;
  /** The value that it starts with. */
  blank?(data: unknown, path: Path): unknown;
  isExpression?: boolean;
  isIcon?: boolean;
  /** Its fields are shown even while it is empty. */
  isSpread?: boolean;
}

function namesIn(...sections: string[]): Names {
  return (data) => sections.flatMap((section) => keysOf(valueAt(data, section.split('/'))));
}

const [kinds, actions, things] = ['kinds', 'actions', 'things'].map((section) => namesIn(section));
const attributes = namesIn('attributes', 'items');
const TERRAINS = ['solid', 'lowWall', 'ladder', 'oneWay', 'hazard', 'water', 'pit'];
const terrains: Names = (data, path) => [...TERRAINS, ...namesIn('level/terrain')(data, path)];
const abilities: Names = (data, path) => [
  ...['ladder', 'jump', 'vault', 'swim', 'fly'],
  ...namesIn('navigation/edgeTypes')(data, path),
];
const ofTheWorld: Names = (data, path) => namesIn('world')(data, path).map((name) => `world.${name}`);
const writable: Names = (data, path) => [
  ...['', 'target.', 'tool.'].flatMap((owner) => attributes(data, path).map((name) => owner + name)),
  ...ofTheWorld(data, path),
];
const teams: Names = (data, path) => [
  ...namesIn('teams')(data, path),
  ...kinds(data, path).flatMap((kind) => listOf(valueAt(data, ['kinds', kind, 'team'])).map(String)),
];
const lastKey = (_: unknown, path: Path): unknown => path.at(-1);
const choicesOf: Names = (data, path) => listOf(valueAt(data, ['attributes', ...path.slice(-1), 'values'])).map(String);

function firstValue(data: unknown, path: Path): unknown {
  const of = (key: string): unknown => valueAt(data, ['attributes', ...path.slice(-1), key]);
  const blanks: Record<string, unknown> = { boolean: false, text: '', thing: null, place: null, route: [] };
  const type = path.at(-1) === 'route' ? 'route' : String(of('type'));
  return of('default') ?? choicesOf(data, path)[0] ?? (type in blanks ? blanks[type] : (of('min') ?? 0));
}

/** Each pattern is a path, in which `*` is any one key and `**` any keys. All that match apply, and later ones win. */
const HINTS: Record<string, Hint> = {
  '(attributes|world)/*/min': { label: 'Least' },
  '(attributes|world)/*/max': { label: 'Most' },
  '(attributes|world)/*/values': { label: 'Choices', noun: 'choice' },
  '(attributes|world)/*/default': { help: 'Its value where a kind gives it none.' },
  'kinds/*/is': { label: 'A sort of', names: (data, path) => kinds(data, path).filter((one) => one !== path[1]) },
  'kinds/*/size': { placeholder: '0.8' },
  'kinds/*/speed': { placeholder: '3' },
  'kinds/*/(can|offers|enables|openWith|missile/does|projectile/does)': { names: actions },
  'kinds/*/enables': { label: 'Is a tool for' },
  'kinds/*/blocks': { label: 'Blocks while' },
  'kinds/*/conceals': { label: 'Conceals while' },
  'kinds/*/gone': { label: 'Gone when' },
  'kinds/*/(knows|suspicion/of)': { names: kinds },
  'kinds/*/attributes': { noun: 'attribute', keys: attributes },
  '(kinds/*/attributes|things/*|level/spawn/*)/(?!kind$)*': { names: choicesOf, blank: firstValue },
  'kinds/*/abilities': { noun: 'ability', keys: abilities },
  'kinds/*/abilities/*': { names: abilities },
  'kinds/*/bias': { keys: (data, path) => [...abilities(data, path), ...terrains(data, path)] },
  'kinds/*/sight/range': {
    label: 'Sight',
    placeholder: '10',
    help: 'How far it sees, in cells: a number or an expression.',
  },
  'kinds/*/sight/angle': { placeholder: '360' },
  'kinds/*/sight/forget': { label: 'Forgets after', placeholder: '10s' },
  'kinds/*/sight/every': { label: 'Looks every', placeholder: '1 tick' },
  'kinds/*/suspicion': { help: 'It grows sure of a kind by degrees, from glimpses and noises.' },
  'kinds/*/brain': { help: 'What decides for it. The player’s is the stand-in, who plays until you steer.' },
  'kinds/*/body': { noun: 'body action' },
  'kinds/*/motives': { noun: 'motive' },
  'kinds/*/motives/*': {
    help: 'What it plans to keep true. Its brain needs a satisfy node.',
    isExpression: true,
    blank: (data, [, kind]) => `${keysOf(valueAt(data, ['kinds', kind, 'attributes'])).at(-1) ?? 'hunger'} < 90`,
  },
  'kinds/*/motives/*/keep': { isExpression: true },
  'kinds/*/physics': { isSpread: true, placeholder: 'the game’s step function, or else fill in below' },
  'kinds/*/slots': { noun: 'slot' },
  'kinds/*/team': { noun: 'team', keys: teams },
  'kinds/*/look': { short: 'icon' },
  'kinds/*/(look|look/icon|look/cases/*/icon)': { isIcon: true },
  'kinds/*/look/(bars|values)': { names: attributes },
  'kinds/*/look/frame': { placeholder: '[0, 0, 16, 16]' },
  'kinds/*/look/cases': { noun: 'case' },
  'kinds/*/suspicion/fades': { help: 'How long its suspicion takes to empty, while it senses nothing.' },
  'kinds/*/suspicion/perNoise': { placeholder: '0.35', help: 'How much one noise adds. At 1 it is sure.' },
  'kinds/*/physics/runSpeed': { placeholder: '7' },
  'kinds/*/physics/maxSlope': { placeholder: '50' },
  'actions/*/target': { label: 'Done to', names: kinds },
  'actions/*/tool': { label: 'Done with', names: kinds },
  'actions/*/reach': { placeholder: 'cells, or touch' },
  'actions/*/(duration|cooldown|windup|recover|hit/stun)': { placeholder: 'such as 2s' },
  'actions/*/requires': { noun: 'requirement', placeholder: 'a condition' },
  'actions/*/verify': { label: 'Verifies', noun: 'check', placeholder: 'a condition' },
  'actions/*/verify/*/else': { label: 'Message', blank: () => 'That does not work.' },
  'actions/*/effects': { noun: 'effect', keys: writable, placeholder: 'an attribute, such as target.state' },
  'actions/*/effects/*': { blank: lastKey },
  'actions/*/(takes|gives)': { keys: writable, placeholder: 'an item, such as target.logs' },
  'actions/*/(makes|makes/kind|aim/projectile)': { names: kinds },
  'jobs/*/(for|by|drops/*)': { names: kinds },
  'jobs/*/task': { names: namesIn('tasks') },
  'jobs/*/drops': { keys: namesIn('items') },
  '(player|deal/*/to|deal/*/keys|place/*/from|things/*/kind|level/spawn/*|level/spawn/*/kind)': { names: kinds },
  '(won|lost)': { placeholder: 'a condition', help: 'A condition on the true world. If both hold, it is lost.' },
  won: { label: 'Won when' },
  lost: { label: 'Lost when' },
  expect: { noun: 'expectation' },
  hz: { label: 'Ticks a second', placeholder: '30' },
  'level/(terrain|costs)|tactics/heights': { keys: terrains },
  'level/spawn': { noun: 'spawn rule', placeholder: 'a letter, or a type of object' },
  place: { keys: kinds },
  deal: { keys: attributes },
  things: { noun: 'thing' },
  'things/*': { keys: attributes, noun: 'attribute' },
  items: { noun: 'item' },
  trees: { noun: 'stored tree' },
  tasks: { noun: 'task' },
  'tasks/*/*/do/*|tasks/*/do/*': { names: namesIn('actions', 'tasks') },
  'teams|teams/*/enemies': { noun: 'team', keys: teams },
  moves: { short: 'directions' },
  'turns|level': { isSpread: true },
  level: { short: 'file' },
  'society/(parents|adopted|spouses|feelings|heardOf|secrets|feelings/*|factions/*/members)': { keys: things },
  'society/(parents|adopted|spouses|heardOf|secrets)/*': { keys: things },
  'society/partner': { names: things },
  'society/landmarks': { names: kinds },
  'society/factions': { noun: 'faction' },
  'society/factions/*/members': { noun: 'member', help: 'Each member’s rank.' },
  'society/factions/*/members/*': {
    names: (data, path) => listOf(valueAt(data, [...path.slice(0, 3), 'ranks'])).map(String),
  },
  'society/factions/*/stances': { keys: namesIn('society/factions'), help: 'How it stands towards other factions.' },
  'society/weights/kinRange': { placeholder: '4', help: 'The furthest kin who have a baseline of feeling.' },
  'society/weights/friend': { placeholder: '30', help: 'The liking from which someone cares what is done to another.' },
  'society/weights/sympathy': { placeholder: '0.6', help: 'The share of it that such a friend feels.' },
  'society/weights/fades': { placeholder: '30min', help: 'How long the memory of a deed lasts.' },
  'society/weights/memories': { placeholder: '48', help: 'How many memories are kept.' },
  'society/weights/repeats': { placeholder: '3', help: 'How many times one deed counts.' },
  'society/weights/belief': { placeholder: '0.3', help: 'How sure someone must be to believe a rumour.' },
  'society/weights/stale': { placeholder: '2min', help: 'After how long a wrong rumour is not blamed on its teller.' },
  'society/weights/lies': { placeholder: '-40', help: 'The willingness below which an answer is a lie.' },
  'society/weights/(kin|superior|faction)': { help: 'What is felt for such a person to begin with.' },
  'society/weights/deeds': { help: 'How greet, thank, insult, threaten and lie are felt.' },
  'society/weights/leverage': { help: 'How much each feeling adds to the willingness, for each way of asking.' },
  'words/conditions': { noun: 'condition' },
  'words/values': { noun: 'value' },
  'words/actions': { noun: 'action' },
  'words/*/*/params': { label: 'Parameters', noun: 'parameter' },
  'words/*/*/standIn': { label: 'Stand-in' },
  'words/*/*/params/*': { short: 'type' },
  'nouns/*/*': { short: 'one' },
  '**/set': {
    noun: 'entry',
    placeholder: 'an entry of the blackboard, or world.NAME',
    keys: (data, path) => [...namesIn('blackboard')(data, path), ...ofTheWorld(data, path)],
  },
  '**/options/*/score': { noun: 'consideration', placeholder: 'a consideration, such as hunger / 100' },
  '**/options/*/score/*/curve': { isSpread: true },
  '**/options/*/score/*/of': { label: 'Input' },
  '**/options/*/targets': { label: 'For each', names: kinds },
};

const PATTERNS = Object.entries(HINTS).map(([pattern, hint]) => {
  const source = pattern.replace(/\*\*?/g, (stars) => (stars === '*' ? '[^/]+' : '.+'));
  return { pattern: new RegExp(`^(${source})$`), hint };
});

export function idOf(path: Path): string {
  return path.map((key) => encodeURIComponent(key)).join('/');
}

export function hintAt(path: Path): Hint {
  const id = idOf(path);
  return Object.assign({}, ...PATTERNS.filter(({ pattern }) => pattern.test(id)).map(({ hint }) => hint));
}

/** `wholeRoom` is "Whole room". */
export function titleOf(key: string | number): string {
  return String(key)
    .replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replace(/^./, (letter) => letter.toUpperCase());
}
