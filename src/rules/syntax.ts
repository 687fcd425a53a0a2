import jsep from 'jsep';

export const MOST_CHARACTERS = 1000;

/** A fault in an expression, `offset` characters in. */
export class SyntaxFault extends Error {
  readonly offset: number;

  constructor(message: string, offset = 0) {
    super(message);
    this.offset = offset;
  }
}

/** Each is padded to its word's length, which keeps the offsets true. */
const SYMBOLS: Record<string, string> = { and: '&& ', or: '||', not: '!  ' };
const QUOTED_OR_WORD = /'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|[\p{L}\p{M}\p{N}_$]+/gu;
const QUOTED_WORD_OR_SPACE = new RegExp(`${QUOTED_OR_WORD.source}|\\s`, 'gu');

export type Syntax = jsep.CoreExpression;

export function parseExpression(text: string): Syntax {
  if (text.length > MOST_CHARACTERS)
    throw new SyntaxFault(`the expression is longer than ${MOST_CHARACTERS} characters.`);
  try {
    return jsep(text.replace(QUOTED_WORD_OR_SPACE, spellForParser)) as Syntax;
  } catch (error) {
    const { description, index } = error as { description: string; index: number };
    throw new SyntaxFault(`cannot read the expression: ${description.trim()}.${hintFor(text, index)}`, index);
  }
}

/** The parser would take a no-break or ideographic space for a letter. */
function spellForParser(token: string): string {
  if (token.trim() === '') return ' ';
  return Object.hasOwn(SYMBOLS, token) ? SYMBOLS[token] : token;
}

function hintFor(text: string, index: number): string {
  if (text[index] === '=') return ' Compare with ==.';
  const unclosed = text.split('(').length > text.split(')').length;
  return unclosed ? ' Inside { } or [ ], put quotes round an expression that has a comma.' : '';
}

/** Where a name first stands in an expression. */
export function offsetOfName(text: string, name: string): number {
  return [...text.matchAll(QUOTED_OR_WORD)].find(([word]) => word === name || word.slice(1, -1) === name)?.index ?? 0;
}

export function namesIn(text: string): string[] {
  return text.match(QUOTED_OR_WORD) ?? [];
}

/** A part of an expression as text. */
export function printSyntax(part: jsep.Expression, isInner = false, spelling: Record<string, string> = {}): string {
  const syntax = part as Syntax;
  const bracketed = (text: string): string => (isInner ? `(${text})` : text);
  const inner = (one: jsep.Expression): string => printSyntax(one, true, spelling);
  const spelt = (operator: string): string => spelling[operator] ?? operator;
  switch (syntax.type) {
    case 'Identifier':
      return syntax.name;
    case 'Literal':
      return syntax.raw;
    case 'MemberExpression':
      return `${inner(syntax.object)}.${inner(syntax.property)}`;
    case 'CallExpression':
      return `${inner(syntax.callee)}(${syntax.arguments.map((one) => printSyntax(one, false, spelling)).join(', ')})`;
    case 'UnaryExpression':
      return spelt(syntax.operator) + inner(syntax.argument);
    case 'BinaryExpression':
      return bracketed(`${inner(syntax.left)} ${spelt(syntax.operator)} ${inner(syntax.right)}`);
    case 'ConditionalExpression':
      return bracketed(`${inner(syntax.test)} ? ${inner(syntax.consequent)} : ${inner(syntax.alternate)}`);
    default:
      return '';
  }
}
