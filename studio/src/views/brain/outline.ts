import type { MachineDefinition, ParameterDeclaration, UtilityDefinition, WordSummary } from 'gumption';
import type { Path } from '../../files/yaml-edit.ts';
import { printValue } from '../../ui/fields.tsx';
import type { GraphBox, GraphLink } from '../../ui/graph.tsx';

export type Fields = Record<string, unknown>;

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
export const MODIFIERS = ['when', 'while', 'until', 'for', 'timeout', 'cooldown', 'repeat', 'retry'];
const WRAPPERS = ['invert', 'succeed', 'fail', 'act'];
/** These stand beside a node, and do not say what it is. */
const BESIDE = ['label', 'as', 'with', 'weight', 'onEnter', 'onExit', 'final'];

/** A part of a brain as it was written. */
export interface Part extends GraphBox {
  path: Path;
  /** Where the compiled brain has it, if not at `path`: a bare `do` and its child are one node. */
  nodePath?: Path;
  /** A list's name, a word, or one of `do`, `if`, `machine`, `utility`, `state`, `option` and `transition`. */
  form: string;
}

export interface Outline {
  boxes: Part[];
  links: GraphLink[];
  transitions: Part[];
}

export function fieldsOf(node: unknown): Fields {
  return typeof node === 'object' && node !== null ? (node as Fields) : { [String(node ?? 'idle')]: null };
}

export function formOf(node: unknown): string {
  const keys = Object.keys(fieldsOf(node)).filter((key) => !BESIDE.includes(key));
  return keys.some((key) => key === 'do' || MODIFIERS.includes(key))
    ? 'do'
    : keys.includes('if')
      ? 'if'
      : (keys[0] ?? 'idle');
}

export function idOf(path: Path): string {
  return path.map((key) => encodeURIComponent(key)).join('/');
}

/** A tree as boxes. A machine inside it is one box. */
export function treeOutline(root: unknown, rootPath: Path): Outline {
  const outline: Outline = { boxes: [], links: [], transitions: [] };
  const add = (path: Path, part: Omit<Part, 'id' | 'path'>, parent?: Path, text = ''): void => {
    outline.boxes.push({ ...part, path, id: idOf(path) });
    if (parent) outline.links.push({ from: idOf(parent), to: idOf(path), text });
  };
  const visit = (node: unknown, path: Path, parent?: Path, text?: string): void => {
    const [fields, form] = [fieldsOf(node), formOf(node)];
    const box = (look: string, title: string, detail?: string): void =>
      add(path, { form, look, title, detail: detail || undefined }, parent, text);
    const child = (key: string, label = ''): void =>
      void (key in fields && visit(fields[key], [...path, key], path, label));
    const inner = fields[form];
    if (Object.hasOwn(LISTS, form)) {
      box('list', form);
      (Array.isArray(inner) ? inner : []).forEach((one, index) =>
        visit(one, [...path, form, index], path, String(index + 1)),
      );
    } else if (form === 'do') {
      const [first = 'do', ...rest] = MODIFIERS.filter((key) => key in fields).map(
        (key) => `${key} ${printValue(fields[key])}`,
      );
      box('condition', first, rest.join(', '));
      const next = outline.boxes.length;
      child('do');
      if (first === 'do' && outline.boxes[next]) outline.boxes[next].nodePath = path;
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
      .map((key) => (key === 'when' ? String(one.when) : `${key} ${one[key]}`));
    return {
      id: idOf([...path, 'transitions', index]),
      path: [...path, 'transitions', index],
      form: 'transition',
      title: triggers.join(', ') || 'at once',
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
      text: transitions[index].title,
      hasArrow: true,
    })),
    transitions,
  };
}

const BLANK_VALUES: Fields = { number: 1, time: '1s', boolean: true, text: "'text'" };

function blankValue({ type = '', values }: { type?: string; values?: readonly string[] }): unknown {
  return values ? `'${values[0]}'` : (BLANK_VALUES[type] ?? 'self');
}

/** A node that asks one of the game's conditions. */
export function blankTest(name: string, params: Record<string, ParameterDeclaration | string> = {}): unknown {
  const given = Object.values(params).map((one) => blankValue(typeof one === 'string' ? { type: one } : one));
  return { con: given.length > 0 ? `${name}(${given.join(', ')})` : name };
}

/** A node to start from. Each parameter that a word needs gets a value of its type, for the author to replace. */
export function blankNode(form: string, words: readonly WordSummary[]): unknown {
  const structures: Fields = {
    when: { when: true, do: 'idle' },
    if: { if: true, then: 'idle', else: 'idle' },
    con: { con: true },
    machine: { machine: { states: { START: 'idle' }, transitions: [] } },
    utility: { utility: { options: { idle: { weight: 0.1 } } } },
  };
  if (Object.hasOwn(LISTS, form)) return { [form]: ['idle'] };
  if (Object.hasOwn(structures, form)) return structures[form];
  const parameters = words.find(({ name }) => name === form)?.parameters ?? [];
  const needed = parameters.filter(({ required }) => required);
  if (needed.length === 0) return form;
  const given = needed.map((one) => [one.name, one.values?.[0] ?? (one.type === 'text' ? one.name : blankValue(one))]);
  return { [form]: needed.length === 1 && parameters[0].required ? given[0][1] : Object.fromEntries(given) };
}
