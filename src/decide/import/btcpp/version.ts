import type { Problem } from '../../../core/errors.ts';
import { toNumber } from '../../../level/parse/entry.ts';
import type { XmlElement } from '../../../level/parse/xml-element.ts';
import { lookUp } from '../supplied.ts';
import { BUILT_INS } from './built-ins.ts';
import { POSTCONDITIONS, PRECONDITIONS } from './decorators.ts';

/** Version 3's words, and what version 4 calls them. They also linger in files that were converted by hand. */
export const OLD_NODES: Record<string, string> = {
  SequenceStar: 'SequenceWithMemory',
  RetryUntilSuccesful: 'RetryUntilSuccessful',
};
export const OLD_PORTS: Record<string, string> = {
  success_threshold: 'success_count',
  failure_threshold: 'failure_count',
  __autoremap: '_autoremap',
  __shared_blackboard: '_autoremap',
};

const NEW_NODES =
  /^(Async|Script|Loop|SequenceWithMemory|ParallelAll|TryCatch|RunOnce|Precondition|Sleep|Unset|.*Update)/;
const NEW_PORTS = [...Object.keys(PRECONDITIONS), ...POSTCONDITIONS, '_autoremap'];

/** Whether only version 4 has a built-in node of this name. */
export function isNewNode(name: string): boolean {
  return lookUp(BUILT_INS, name) !== undefined && NEW_NODES.test(name);
}

/** Whether an element is written as the built-in node of that name is, and not as a game's own that shares the name. */
export function fitsBuiltIn({ values, children }: XmlElement, name: string): boolean {
  const { ports, children: counts } = BUILT_INS[name];
  const written = [...values.keys()].filter((port) => !/^(ID$|name$|_)/.test(port));
  return (
    written.every((port) => ports.includes(port)) &&
    children.length >= counts[0] &&
    children.length <= counts[1] &&
    (counts[1] > 0 || written.length > 0)
  );
}

function oldWordIn({ tag, values }: XmlElement): string | undefined {
  if (lookUp(OLD_NODES, tag) || tag === 'SubTreePlus' || tag.startsWith('BlackboardCheck')) return tag;
  return /^(Parallel|SubTree)$/.test(tag) ? [...values.keys()].find((port) => lookUp(OLD_PORTS, port)) : undefined;
}

function newWordIn(element: XmlElement, declared: ReadonlySet<string>): string | undefined {
  const { tag, values } = element;
  if (isNewNode(tag) && !declared.has(tag) && fitsBuiltIn(element, tag)) return tag;
  for (const [port, value] of values) {
    if (NEW_PORTS.includes(port) || (tag === 'Parallel' && port.endsWith('_count'))) return port;
    // In version 3 a subtree's port can only be an entry's bare name.
    const isNoName = String(value).startsWith('{') || toNumber(value) !== undefined;
    if (tag === 'SubTree' && port !== 'ID' && port !== 'name' && isNoName) return `${port}="${String(value)}"`;
  }
  return undefined;
}

function firstIn(
  elements: readonly XmlElement[],
  find: (element: XmlElement) => string | undefined,
): string | undefined {
  for (const element of elements) {
    const found = find(element) ?? firstIn(element.children, find);
    if (found) return found;
  }
  return undefined;
}

/**
 * Which of some files are of version 3. One that does not say is told by its words, then by the files that come with
 * it, and is otherwise of version 3, which had no way to say. `declared` are the names of the game's own nodes.
 */
export function version3Files(
  roots: readonly XmlElement[],
  declared: ReadonlySet<string>,
  notes: Problem[],
): Set<XmlElement> {
  const stated = (root: XmlElement): string | undefined => /^\s*([34])\b/.exec(root.text('BTCPP_format', ''))?.[1];
  const isBesideNew = roots.some((root) => stated(root) === '4');
  const isOld = (root: XmlElement): boolean => {
    if (stated(root)) return stated(root) === '3';
    const trees = root.all('BehaviorTree');
    const oldWord = firstIn(trees, oldWordIn);
    const word = oldWord ?? firstIn(trees, (element) => newWordIn(element, declared));
    const version = oldWord || !(word || isBesideNew) ? 3 : 4;
    const reading = `It is read as version ${version}${word ? `, since it has ${word}` : ''}`;
    const message = `this file does not say BTCPP_format="4". ${reading}. Write BTCPP_format="3" or "4" in <root> to choose.`;
    notes.push({ ...root.at, message });
    return version === 3;
  };
  return new Set(roots.filter(isOld));
}
