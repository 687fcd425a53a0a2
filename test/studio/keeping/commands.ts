import { parse } from 'yaml';
import * as tree from '../../../studio/src/views/brain/commands.ts';
import * as machine from '../../../studio/src/views/brain/machine-commands.ts';
import * as option from '../../../studio/src/views/brain/option-commands.ts';
import { formOf, listKeyOf, treeOutline } from '../../../studio/src/views/brain/outline.ts';
import * as form from '../../../studio/src/views/form/commands.ts';
import * as rules from '../../../studio/src/views/rules/commands.ts';
import { at, pathsIn } from '../yaml/oracle.ts';

export const MODULES = [tree, machine, option, form, rules];

/** What those modules export that gives no edits. */
export const NOT_COMMANDS = ['argumentsOf', 'spotBy', 'copyOf', 'blankOf', 'namesAt', 'nameAmong', 'optionIn'];

const VALUES = [3, 0.25, true, '2s', 'distance(self, home) > 2', "state == 'open'", 'not: this', '12', [1, 2]];
const NODES = ['idle', { wait: '1s' }, { when: 'chance(0.5)', do: { priority: [{ wander: null }, 'idle'] } }];
const UTILITY = `- utility:
    options:
      # when all else scores low
      idle: { weight: 0.1 } # a floor
      stroll: # about
        score: [{ of: time, range: [0, 9] }] # more with time
        do: roam
`;
const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/** The paths that a form or a graph would offer, by their sorts. */
export function placesIn(data) {
  const paths = pathsIn(data);
  const isRoot = ([top, , field, more]) =>
    top === 'trees' ? field === undefined : top === 'kinds' && ['brain', 'controls'].includes(field) && !more;
  const machines = paths.filter((path) => path.at(-1) === 'machine' && isMap(at(data, [...path, 'states'])));
  const states = machines.flatMap((path) =>
    Object.keys(at(data, path).states).map((name) => [...path, 'states', name]),
  );
  const nodes = [...paths.filter((path) => path.length > 1 && isRoot(path)), ...states].flatMap((root) =>
    treeOutline(at(data, root), root)
      .boxes.filter((box) => box.form !== 'option' && at(data, box.path) !== undefined)
      .map(({ path }) => ({ root, path })),
  );
  const fields = paths.filter(
    (path) => path.length > 1 && !['include', 'trees', 'level'].includes(path[0]) && !isRoot(path.slice(0, 3)),
  );
  const holding = (test) => fields.filter((path) => test(at(data, path), path));
  return {
    ...{ nodes, machines, states, fields },
    'items of lists': nodes.filter(({ path }) => typeof path.at(-1) === 'number'),
    options: paths.filter((path) => path.at(-2) === 'options' && path.at(-3) === 'utility'),
    transitions: paths.filter((path) => path.at(-2) === 'transitions'),
    lists: nodes.filter(({ path }) => listKeyOf(at(data, path)) !== undefined),
    words: nodes.filter(({ path }) => ['chase', 'wait', 'goTo', 'flee', 'idle'].includes(formOf(at(data, path)))),
    maps: holding(isMap),
    entries: holding((_, path) => path.length > 3 && typeof path.at(-1) === 'string'),
    items: holding((_, path) => typeof path.at(-1) === 'number'),
    scalars: holding((value) => typeof value !== 'object'),
    series: holding((value, path) => path.length > 2 && !isMap(value)),
    names: holding((_, path) => ['can', 'offers', 'target', 'knows', 'abilities'].includes(path.at(-1))),
    kinds: Object.keys(data.kinds),
  };
}

/** Drives a command at a random place of one sort. `keeps` says that it deletes nothing, so every comment must stay. */
const on = (sort, keeps, command) => (data, places, random) => {
  const place = random.pick(places[sort]);
  const fresh = `n${Math.floor(random.next() * 1e6)}`;
  return place && { keeps, edits: command(data, place, { ...random, fresh, places }) };
};

function spot(data, { pick, places }) {
  const { root, path } = pick(places.nodes);
  return tree.spotBy(data, root, path, pick(['before', 'after', 'inside']));
}

/** No bundled scenario has a utility, so this comes first. */
export const PASTE_A_UTILITY = 'insertNode, a pasted utility';

export const COMMANDS = {
  [PASTE_A_UTILITY]: on('nodes', true, (data, { root, path }) => {
    const [to, [node]] = [tree.spotBy(data, root, path, 'inside'), parse(UTILITY)];
    return to
      ? tree.insertNode(to, node, UTILITY)
      : [...tree.putInList(data, path), ...tree.insertNode([...path, 'priority', 1], node, UTILITY)];
  }),
  putInList: on('nodes', true, (data, { path }) => tree.putInList(data, path)),
  addCondition: on('nodes', true, (data, { path }) => tree.addCondition(data, path)),
  unwrap: on('nodes', false, (data, { path }) => tree.unwrap(data, path)),
  replaceNode: on('nodes', false, (data, { path }, { pick }) => tree.replaceNode(data, path, pick(NODES))),
  removeNode: on('nodes', false, (data, { path }) => tree.removeNode(data, path)),
  changeList: on('lists', true, (data, { path }, { pick }) => tree.changeList(data, path, pick(['seq', 'steps']))),
  setBeside: on('nodes', true, (data, { path }, { fresh }) => tree.setBeside(data, path, 'label', fresh)),
  setArgument: on('words', true, (data, { path }, { pick }) =>
    tree.setArgument(data, path, formOf(at(data, path)), 'to', 'speed', pick(VALUES)),
  ),
  insertNode: on('nodes', true, (data, { path }, random) => {
    const to = spot(data, random);
    return to && tree.insertNode(to, random.pick([...NODES, tree.copyOf(data, path)]));
  }),
  'insertNode, a copy': on('items of lists', true, (data, { path }, { sourceAt }) =>
    tree.insertNode(path, at(data, path), sourceAt(path)),
  ),
  renameOption: on('options', true, (data, path, { fresh }) => option.renameOption(data, path, fresh)),
  addOption: on('options', true, (data, path, { sourceAt }) =>
    option.addOption(data, path.slice(0, -1), [path.at(-1), at(data, path)], sourceAt(path)),
  ),
  moveOption: on('options', true, (data, path, { pick, places }) => {
    const other = pick(places.options);
    return option.moveOption(data, path, other.slice(0, -1), pick([other.at(-1), undefined]));
  }),
  moveNode: on('nodes', true, (data, { path }, random) => {
    const to = spot(data, random);
    return to && tree.moveNode(data, path, to);
  }),

  addState: on('machines', true, (data, path, { fresh }) => machine.addState(data, path, fresh)),
  renameState: on('states', true, (data, path, { fresh }) =>
    machine.renameState(data, path.slice(0, -2), path.at(-1), fresh),
  ),
  removeState: on('states', false, (data, path) => machine.removeState(data, path.slice(0, -2), path.at(-1))),
  startAt: on('states', true, (data, path) => machine.startAt(path.slice(0, -2), path.at(-1))),
  removeTransition: on('transitions', false, (data, path) => machine.removeTransition(path)),
  addTransition: on('states', true, (data, path) => machine.addTransition(data, path.slice(0, -2), 'any', path.at(-1))),
  setTransition: on('transitions', false, (data, path, { pick }) =>
    machine.setTransition(data, path, pick(['when', 'after']), pick([...VALUES, undefined])),
  ),

  setField: on('scalars', true, (data, path, { pick }) => form.setField(data, path, pick(VALUES))),
  'setField, to nothing': on('entries', false, (data, path) => form.setField(data, path, undefined, 2)),
  'setField, a new one': on('kinds', true, (data, kind, { pick }) =>
    form.setField(data, ['kinds', kind, 'sight', 'range'], pick(VALUES)),
  ),
  addEntry: on('maps', true, (data, path, { fresh }) => form.addEntry(data, path, fresh)),
  renameEntry: on('entries', true, (data, path, { fresh }) =>
    form.renameEntry(data, path.slice(0, -1), path.at(-1), fresh),
  ),
  addItem: on('series', true, (data, path, { pick }) => form.addItem(data, path, pick(VALUES))),
  shiftItem: on('items', true, (data, path, { pick }) => form.shiftItem(data, path, pick([-1, 1]))),
  toggleName: on('names', true, (data, path, { fresh }) => form.toggleName(data, path, fresh, [])),
  spread: on('scalars', true, (data, path) => form.spread(data, path, { type: 'object', required: ['that'] })),
  setCount: on('kinds', true, (data, kind, { pick }) => rules.setCount(data, kind, pick([1, 4]))),
};
