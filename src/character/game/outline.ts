import { mapTree } from '../../decide/map-tree.ts';
import type { TreeNode } from '../../decide/tree.ts';
import { ANSWERS, dataIn, SECTIONS } from './declarations.ts';
import type { GameCode } from './own-words.ts';
import type { CodeTree } from './trees.ts';

/** What stands for a function in an outline. */
export const CODE = '<code>';

function withoutCode(data: unknown): unknown {
  const replace = (_: string, value: unknown): unknown =>
    typeof value === 'function' ? CODE : value === Infinity ? Number.MAX_VALUE : value;
  return JSON.parse(JSON.stringify(data, replace));
}

/** Those of an object's functions that are there, be they its own or its class's. */
function hooksIn(given: unknown, names: readonly string[]): Record<string, unknown> {
  const fields = (given ?? {}) as Record<string, unknown>;
  return Object.fromEntries(names.filter((name) => typeof fields[name] === 'function').map((name) => [name, CODE]));
}

/** A tree's shape, as data that JSON can hold. What is only for its functions is left out. */
export function outlineOfTree(tree: CodeTree): unknown {
  const bare = (node: TreeNode): object => {
    const { test, action, control, tree: inner } = node as unknown as Record<string, unknown>;
    const hooks = typeof action === 'object' && hooksIn(action, ['available', 'start', 'tick', 'halt']);
    const unused = test || action || control || inner ? { args: undefined, params: undefined } : {};
    return { ...node, ...unused, ...(hooks && { action: hooks }), at: undefined, probe: undefined };
  };
  return withoutCode(mapTree(tree as TreeNode, (node) => bare(node) as TreeNode));
}

/** All of a game's words, but for what their functions do. A recording holds it in place of the code. */
export function outlineOf(code: GameCode): unknown {
  const sections = SECTIONS.map((section) => {
    const words = Object.entries(code[section] ?? {}).map(([name, given]) => [
      name,
      typeof given === 'object'
        ? { ...dataIn(given, section), ...hooksIn(given, [ANSWERS[section], 'start', 'halt', 'why']) }
        : given,
    ]);
    return [section, Object.fromEntries(words)];
  });
  const trees = Object.entries(code.trees ?? {}).map(([name, tree]) => [name, outlineOfTree(tree)]);
  return withoutCode({ ...Object.fromEntries(sections), trees: Object.fromEntries(trees) });
}

/** Words of the same shapes whose functions do nothing, for a recording to answer for. */
export function codeFromOutline(outline: unknown): GameCode {
  return JSON.parse(JSON.stringify(outline), (_, value) => (value === CODE ? () => undefined : value)) as GameCode;
}
