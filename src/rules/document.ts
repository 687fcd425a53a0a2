import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  type Node,
  parseDocument,
  visit,
} from 'yaml';
import { InputError, inputError, type Problem, type SourcePosition } from '../core/errors.ts';
import type { Part, Path, Source } from './cursor.ts';

const MOST_CHARACTERS = 4_000_000;
const DEEPEST_NESTING = 200;
const MOST_ALIAS_USES = 2000;

/** Causes that the parser's own messages do not name. They are looked for only in a file that is faulty. */
const SLIPS: [RegExp, string][] = [
  [/^```/m, 'this is a Markdown fence. Remove it, and the one that closes it.'],
  [/(?<=^ {0,80}|:)\u00A0/m, 'this is a no-break space, as copying from a web page leaves. Type a plain space.'],
  [/(?<=^ {0,80})\t(?=[ \t]{0,80}[\p{L}-])/mu, 'YAML cannot be indented with tabs. Use spaces.'],
  [/(?<=^[ \t]{0,80})\/[/*]/m, 'a comment starts with "#".'],
];

/** Reads YAML, or JSON, which is a part of it. Throws an InputError that lists every fault of syntax. */
export function parseSource(saved: string, file: string): Source {
  const text = saved.replace(/\r\n?/g, '\n');
  if (text.length > MOST_CHARACTERS) throw inputError(file, `the file is longer than ${MOST_CHARACTERS} characters.`);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, merge: true, prettyErrors: false, logLevel: 'silent' });
  const positionOf = (offset: number): SourcePosition => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(1, line), column: Math.max(1, col) };
  };

  const problems: Problem[] = document.errors.map(({ pos, message }) => ({ ...positionOf(pos[0]), message }));
  for (const [pattern, message] of problems.length > 0 || hasStrayKey(document) ? SLIPS : []) {
    const offset = text.search(pattern);
    if (offset >= 0) throw inputError(positionOf(offset), message);
  }
  visit(document, {
    Node(_, node, ancestors) {
      const fault = faultOf(node, ancestors, document);
      if (fault === undefined) return undefined;
      const start = node.range?.[0] ?? 0;
      problems.push({ ...positionOf(node.tag ? text.lastIndexOf('!', start) : start), message: fault });
      return visit.SKIP;
    },
  });
  if (problems.length > 0) throw new InputError(problems.sort((a, b) => a.line - b.line || a.column - b.column));

  try {
    const data: unknown = document.toJS({ maxAliasCount: MOST_ALIAS_USES });
    return { data, locate: (path, part) => positionOf(offsetOf(document, text, path, part)) };
  } catch (cause) {
    throw inputError(file, (cause as Error).message, { cause });
  }
}

/** Some slips leave valid YAML, in which they have become part of a key. */
function hasStrayKey(document: Document): boolean {
  let found = false;
  visit(document, {
    Pair: (_, { key }) => void (found ||= isScalar(key) && /^(\/[/*]|```)|\u00A0/.test(String(key.value))),
  });
  return found;
}

function faultOf(node: Node, ancestors: readonly unknown[], document: Document): string | undefined {
  if (ancestors.length > DEEPEST_NESTING * 2) return `this is nested more than ${DEEPEST_NESTING} deep.`;
  if (node.tag?.startsWith('!')) {
    return `YAML reads "${node.tag}" as a tag. Put the expression in quotes, or write "not" for "!".`;
  }
  if (!isAlias(node)) return undefined;
  const anchored = node.resolve(document);
  if (anchored === undefined) return `"*${node.source}" has no anchor "&${node.source}" before it.`;
  return ancestors.includes(anchored) ? `"*${node.source}" is used inside itself.` : undefined;
}

/** The offset of as much of the path as exists. */
function offsetOf(document: Document, text: string, path: Path, part: Part): number {
  let entry: Entry = { value: document.contents };
  for (const key of path) {
    const next = entryOf(document, entry.value, key);
    if (next === undefined) return startOf(entry.key ?? entry.value);
    entry = next;
  }
  if (part === 'key' || !isNode(entry.value)) return startOf(entry.key ?? entry.value);
  const start = startOf(entry.value);
  if (part === 0 || !isScalar(entry.value)) return start;
  // Escapes and folded lines move the characters about, so those values are pointed at whole.
  const written = text.slice(start, entry.value.range?.[1]).indexOf(String(entry.value.value).trimEnd());
  return written < 0 ? start : start + written + part;
}

interface Entry {
  key?: unknown;
  value: unknown;
}

function startOf(node: unknown): number {
  return (isNode(node) ? node.range?.[0] : 0) ?? 0;
}

function entryOf(document: Document, parent: unknown, key: string | number): Entry | undefined {
  const node = isAlias(parent) ? parent.resolve(document) : parent;
  if (isSeq(node)) return Number(key) < node.items.length ? { value: node.items[Number(key)] } : undefined;
  if (!isMap(node)) return undefined;
  const named = (name: string): Entry | undefined =>
    node.items.find((pair) => isScalar(pair.key) && pair.key.source === name);
  const merged = named('<<')?.value;
  const parents = isSeq(merged) ? merged.items : [merged];
  return named(String(key)) ?? parents.map((other) => entryOf(document, other, key)).find(Boolean);
}
