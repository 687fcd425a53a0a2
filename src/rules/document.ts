import {
  type Document,
  isAlias,
  isMap,
  isScalar,
  LineCounter,
  type Node,
  parseDocument,
  type Scalar,
  visit,
} from 'yaml';
import { InputError, inputError, type Problem, type SourcePosition } from '../core/errors.ts';
import type { Source } from './cursor.ts';
import { locator } from './locator.ts';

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
  // The parser's own ways of finding doubled keys and anchors take quadratic time.
  const document = parseDocument(text, {
    lineCounter,
    merge: true,
    uniqueKeys: false,
    prettyErrors: false,
    logLevel: 'silent',
  });
  const positionOf = (offset: number): SourcePosition => {
    const { line, col } = lineCounter.linePos(offset);
    return { file, line: Math.max(1, line), column: Math.max(1, col) };
  };

  const problems: Problem[] = document.errors.map(({ pos, code, message }) => ({
    ...positionOf(pos[0]),
    message: code === 'BAD_SCALAR_START' ? `YAML needs quotes round text that starts with "${text[pos[0]]}".` : message,
  }));
  for (const [pattern, message] of problems.length > 0 || hasStrayKey(document) ? SLIPS : []) {
    const offset = text.search(pattern);
    if (offset >= 0) throw inputError(positionOf(offset), message);
  }
  const anchors = new Map<string, Node>();
  const anchored = new Map<unknown, Node | undefined>();
  visit(document, {
    Node(_, node, ancestors) {
      if (isAlias(node)) anchored.set(node, anchors.get(node.source));
      else if (node.anchor) anchors.set(node.anchor, node);
      for (const key of doubledKeys(node))
        problems.push({ ...positionOf(key.range?.[0] ?? 0), message: `"${key.source}" is given twice.` });
      const fault = faultOf(node, ancestors, anchored.get(node));
      if (fault === undefined) return undefined;
      const start = node.range?.[0] ?? 0;
      problems.push({ ...positionOf(node.tag ? text.lastIndexOf('!', start) : start), message: fault });
      return visit.SKIP;
    },
  });
  if (problems.length > 0) throw new InputError(problems.sort((a, b) => a.line - b.line || a.column - b.column));

  try {
    const data: unknown = document.toJS({ maxAliasCount: MOST_ALIAS_USES });
    const offsetOf = locator(document.contents, text, anchored);
    return { data, locate: (path, part) => positionOf(offsetOf(path, part)) };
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

function doubledKeys(node: Node): Scalar[] {
  const seen = new Set<unknown>();
  const keys = isMap(node) ? node.items.map(({ key }) => key).filter(isScalar) : [];
  return keys.filter(({ value }) => seen.has(value) || !seen.add(value));
}

function faultOf(node: Node, ancestors: readonly unknown[], anchored: Node | undefined): string | undefined {
  if (ancestors.length > DEEPEST_NESTING * 2) return `this is nested more than ${DEEPEST_NESTING} deep.`;
  if (node.tag?.startsWith('!')) {
    return `YAML reads "${node.tag}" as a tag. Put the expression in quotes, or write "not" for "!".`;
  }
  if (!isAlias(node)) return undefined;
  if (anchored === undefined) return `"*${node.source}" has no anchor "&${node.source}" before it.`;
  return ancestors.includes(anchored) ? `"*${node.source}" is used inside itself.` : undefined;
}
