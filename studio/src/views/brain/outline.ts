import type { MachineDefinition, UtilityDefinition } from 'gumption';
import type { Path } from '../../files/edits.ts';
import type { Fields } from '../../files/meaning.ts';
import type { GraphBox, GraphLink } from '../../ui/graph.tsx';
import { listOf, printValue } from '../../ui/values.ts';
import { idOf } from '../form/hints.ts';

export const LISTS: Record<string, string> = {
  priority: 'The first that does not fail. An earlier one interrupts.',
  seq: 'Each in turn, from the first on every tick.',
  steps: 'Each in turn, going on where it was.',
  tries: 'Each in turn until one succeeds.',
  parallel: 'All at once, until all succeed.',
  race: 'All at once, until one succeeds.',
  random: 'One of them, by chance.',
  sel: 'The same as priority.',
};
export const MODIFIERS: Record<string, { help: string; blank: unknown }> = {
  when: { help: 'Only while this holds.', blank: true },
  while: { help: 'Like "when", but asked again between the steps of one tick.', blank: true },
  until: { help: 'Again and again. It succeeds once this holds.', blank: false },
  for: { help: 'Again and again. It succeeds when this time is up.', blank: '2s' },
  timeout: { help: 'It fails if it takes longer than this.', blank: '5s' },
  cooldown: { help: 'It fails for this long after it has succeeded or been interrupted.', blank: '2s' },
  repeat: { help: 'Again after each success, up to so many times, or "forever".', blank: 2 },
  retry: { help: 'Again after each failure, up to so many times, or "forever".', blank: 2 },
  claim: { help: 'Reserves a thing of this kind, as "target", for as long as it runs.', blank: 'target' },
};
export const WRAPPERS = ['invert', 'succeed', 'fail', 'act'];
/** These stand beside a node, and do not say what it is. */
const BESIDE = ['label', 'as', 'with', 'weight', 'onEnter', 'onExit', 'final'];

/** A part of a brain as it was written. */
export interface Part extends GraphBox {
  path: Path;
  /** Where the compiled brain has it, if not at `path`: a bare `do` and its child are one node. */
  nodePath?: Path;
  /** A list's name, a word, or one of `do`, `if`, `machine`, `utility`, `state`, `option` and `transition`. */
  form: string;
  /** In a tree: the part that holds it, and what it is to that one, such as "2" or "else". */
  parent?: Part;
  role?: string;
}

export interface Outline {
  boxes: Part[];
  links: GraphLink[];
  transitions: Part[];
}

export function ancestorsOf({ parent }: Part): Part[] {
  return parent ? [...ancestorsOf(parent), parent] : [];
}

export function fieldsOf(node: unknown): Fields {
  return typeof node === 'object' && node !== null ? (node as Fields) : { [String(node ?? 'idle')]: null };
}

export function formOf(node: unknown): string {
  const keys = Object.keys(fieldsOf(node)).filter((key) => !BESIDE.includes(key));
  return keys.some((key) => key === 'do' || Object.hasOwn(MODIFIERS, key))
    ? 'do'
    : keys.includes('if')
      ? 'if'
      : (keys[0] ?? 'idle');
}

/** The key of the list that holds a node's children, if it is a list. */
export function listKeyOf(node: unknown): string | undefined {
  const form = formOf(node);
  return Object.hasOwn(LISTS, form) || (form === 'schedule' && Array.isArray(fieldsOf(node)[form])) ? form : undefined;
}

/** What stands beside a `do`: its `hours` in a schedule, the modifiers, and any others. */
export function modifiersOf(node: unknown): string[] {
  const keys = Object.keys(fieldsOf(node)).filter((key) => key !== 'do' && !BESIDE.includes(key));
  return [...new Set(['hours', ...Object.keys(MODIFIERS), ...keys])].filter((key) => keys.includes(key));
}

/** A tree as boxes. A machine inside it is one box. */
export function treeOutline(root: unknown, rootPath: Path): Outline {
  const outline: Outline = { boxes: [], links: [], transitions: [] };
  const byId = new Map<string, Part>();
  const add = (path: Path, part: Omit<Part, 'id' | 'path'>, parent?: Path, text = ''): void => {
    const whole = { ...part, path, id: idOf(path), parent: parent && byId.get(idOf(parent)), role: text };
    outline.boxes.push(whole);
    byId.set(whole.id, whole);
    if (parent) outline.links.push({ from: idOf(parent), to: idOf(path), text });
  };
  const visit = (node: unknown, path: Path, parent?: Path, text?: string): void => {
    const [fields, form] = [fieldsOf(node), formOf(node)];
    const box = (look: string, title: string, detail?: string): void =>
      add(
        path,
        { form, look, title, detail: [printValue(fields.label), detail].filter(Boolean).join(': ') || undefined },
        parent,
        text,
      );
    const child = (key: string, label = ''): void =>
      void (key in fields && visit(fields[key], [...path, key], path, label));
    const inner = fields[form];
    if (listKeyOf(node) !== undefined) {
      box('list', form);
      (Array.isArray(inner) ? inner : []).forEach((one, index) =>
        visit(one, [...path, form, index], path, String(index + 1)),
      );
    } else if (form === 'do') {
      const [first = 'do', ...rest] = modifiersOf(node).map((key) => `${key} ${printValue(fields[key])}`);
      box('condition', first, rest.join(', '));
      const next = outline.boxes.length;
      child('do');
      if (modifiersOf(node).every((key) => key === 'hours') && outline.boxes[next]) outline.boxes[next].nodePath = path;
    } else if (form === 'if') {
      box('condition', `if ${printValue(inner)}`);
      for (const key of ['then', 'else']) child(key, key);
    } else if (WRAPPERS.includes(form) && inner !== null) {
      box('list', form);
      child(form);
    } else if (form === 'utility') {
      box('list', form);
      for (const [name, option] of Object.entries((inner as UtilityDefinition | null)?.options ?? {})) {
        const optionPath = [...path, form, 'options', name];
        add(
          optionPath,
          { form: 'option', look: 'state', title: name, detail: option?.targets && `for each ${option.targets}` },
          path,
        );
        if (option?.do !== undefined) visit(option.do, [...optionPath, 'do'], optionPath);
      }
    } else if (form === 'machine')
      box('state', form, Object.keys((inner as MachineDefinition | null)?.states ?? {}).join(', '));
    else if (typeof inner === 'object') box('word', form, inner === null ? '' : printValue(inner).slice(1, -1).trim());
    else box(form === 'con' ? 'condition' : 'word', `${form} ${printValue(inner)}`);
    if (path === rootPath) for (const key of ['onEnter', 'onExit']) child(key, key);
  };
  visit(root, rootPath);
  return outline;
}

/** `path` is that of the machine's own fields. */
export function machineOutline(machine: Partial<MachineDefinition>, path: Path): Outline {
  const names = Object.keys(machine.states ?? {});
  const stateAt = (name: unknown): Path => [...path, 'states', String(name).split('.')[0]];
  const written = Array.isArray(machine.transitions) ? machine.transitions.map((one) => ({ ...one })) : [];
  const transitions = written.map((one, index): Part => {
    const triggers = (['on', 'after', 'done', 'when'] as const)
      .filter((key) => one[key] !== undefined)
      .map((key) => (key === 'when' ? (one.when === false ? 'never' : String(one.when)) : `${key} ${one[key]}`));
    return {
      id: idOf([...path, 'transitions', index]),
      path: [...path, 'transitions', index],
      form: 'transition',
      title: `${listOf(one.from ?? 'any').join(', ')} → ${one.to ?? 'the last'}`,
      detail: triggers.join(', ') || 'at once',
    };
  });
  const pairs = written.flatMap(({ from, to = 'the last' }, index) =>
    [from].flat().map((one) => ({ from: one === '*' ? 'any' : one, to, index })),
  );
  const others = ['any', 'the last'].filter(
    (name) => !names.includes(name) && pairs.some(({ from, to }) => from === name || to === name),
  );
  return {
    boxes: [...names, ...others].map((name) => ({
      ...{ id: idOf(stateAt(name)), path: stateAt(name), title: name },
      ...(others.includes(name) ? { form: 'machine', look: 'list' } : { form: 'state', look: 'state' }),
      detail: name === (machine.initial ?? names[0]) ? 'starts here' : undefined,
    })),
    links: pairs.map(({ from, to, index }) => ({
      id: transitions[index].id,
      from: idOf(stateAt(from)),
      to: idOf(stateAt(to)),
      text: transitions[index].detail ?? '',
      hasArrow: true,
    })),
    transitions,
  };
}
