import type jsep from 'jsep';
import { Cursor, sourceFromData } from '../../rules/cursor.ts';
import { nameIn, originOf, TermCompiler } from '../../rules/expression.ts';
import { addSums, constantSum, scaleSum, type Sum } from './sum.ts';
import { parseExpression, type Syntax } from '../../rules/syntax.ts';
import type { Evaluate, Term, Vocabulary } from '../../rules/terms.ts';
import type { Situation, Thing, View } from '../../rules/thing.ts';

/** A view that keeps some numbers as symbols, so that a planner learns what is asked of them and not only the answer. */
export interface Ledger extends View {
  /** A number of a thing's or, with null, of the world's. */
  amountOf(id: string | null, name: string): Sum;
  /** How many things of a kind there are. Undefined when they are to be counted one by one. */
  tallyOf(kind: string): Sum | undefined;
  /** Whether a sum is 0 or more. */
  isMet(sum: Sum): boolean;
}

export function ledgerOf({ view }: Situation): Ledger | undefined {
  return 'isMet' in view ? (view as Ledger) : undefined;
}

type Summing = Evaluate<Situation, Sum>;
type Comparing = (isMet: (factor: 1 | -1) => boolean) => boolean;

/** Each by whether the left less the right, or its opposite, is 0 or more. */
const COMPARISONS: Record<string, Comparing> = {
  '>=': (isMet) => isMet(1),
  '<=': (isMet) => isMet(-1),
  '>': (isMet) => !isMet(-1),
  '<': (isMet) => !isMet(1),
  '==': (isMet) => isMet(1) && isMet(-1),
  '!=': (isMet) => !(isMet(1) && isMet(-1)),
};

function isFiniteSum({ constant, terms }: Sum): boolean {
  return Number.isFinite(constant) && terms.every((term) => Number.isFinite(term[1]));
}

/** Compiles an expression for a `Ledger`. Whatever is not linear in it is run as usual, and reads plain numbers. */
class LinearCompiler extends TermCompiler<Situation> {
  protected override within(vocabulary: Vocabulary<Situation>): LinearCompiler {
    return new LinearCompiler(this.text, vocabulary, this.at);
  }

  protected override binary(syntax: jsep.BinaryExpression): Term<Situation> {
    const plain = super.binary(syntax);
    const compare = COMPARISONS[syntax.operator.slice(0, 2)];
    const sides = [syntax.left, syntax.right] as Syntax[];
    if (!compare || sides.some((side) => this.term(side).type !== 'number')) return plain;
    const [left, right] = sides.map((side) => this.sum(side));
    const evaluate = (situation: Situation): unknown => {
      const difference = addSums(left(situation), right(situation), -1);
      if (Number.isNaN(difference.constant) && difference.terms.length > 0) return syntax.operator.startsWith('!');
      if (!isFiniteSum(difference)) return plain.evaluate(situation);
      return compare((factor) => (situation.view as Ledger).isMet(scaleSum(difference, factor)));
    };
    return { type: 'boolean', evaluate };
  }

  sum(syntax: Syntax): Summing {
    let term: Term<Situation> | undefined;
    const plain: Summing = (situation) => constantSum((term ??= this.term(syntax)).evaluate(situation) as number);
    switch (syntax.type) {
      case 'Identifier':
        return this.parts(this.vocabulary.name(syntax.name) ?? this.spare(syntax.name), ({ self }) => self) ?? plain;
      case 'MemberExpression': {
        const name = nameIn(syntax.property);
        const ofWorld = syntax.object.type === 'Identifier' && syntax.object.name === 'world' && this.ofWorld(name);
        if (ofWorld) return ({ view }) => (view as Ledger).amountOf(null, name);
        return this.parts(this.vocabulary.members.get(name), this.expect(syntax.object, 'any', '')) ?? plain;
      }
      case 'UnaryExpression': {
        const inner = this.sum(syntax.argument as Syntax);
        return (situation) => scaleSum(inner(situation), syntax.operator === '-' ? -1 : 1);
      }
      case 'BinaryExpression':
        return this.arithmetic(syntax, plain);
      case 'ConditionalExpression': {
        const holds = this.expect(syntax.test, 'boolean', '');
        const [yes, no] = [syntax.consequent, syntax.alternate].map((side) => this.sum(side as Syntax));
        return (situation) => (holds(situation) ? yes(situation) : no(situation));
      }
      case 'CallExpression':
        return this.called(syntax, plain);
      default:
        return plain;
    }
  }

  private spare(name: string): Term<Situation> | undefined {
    return this.vocabulary.functions.has(name) ? undefined : this.vocabulary.spareName?.(name);
  }

  private parts(term: Pick<Term<Situation>, 'parts'> | undefined, owner: Evaluate<Situation>): Summing | undefined {
    const { parts } = term ?? {};
    if (!parts) return undefined;
    return (situation) => {
      const thing = owner(situation) as Thing | null;
      if (!thing) return constantSum(NaN);
      return parts.reduce(
        (sum, name) => addSums(sum, (situation.view as Ledger).amountOf(thing.id, name)),
        constantSum(0),
      );
    };
  }

  private arithmetic({ operator, left, right }: jsep.BinaryExpression, plain: Summing): Summing {
    if (!['+', '-', '*', '/'].includes(operator)) return plain;
    const [first, second] = [this.sum(left as Syntax), this.sum(right as Syntax)];
    return (situation) => {
      const [a, b] = [first(situation), second(situation)];
      if (operator === '+' || operator === '-') return addSums(a, b, operator === '+' ? 1 : -1);
      if (operator === '*' && b.terms.length === 0) return scaleSum(a, b.constant);
      if (operator === '*' && a.terms.length === 0) return scaleSum(b, a.constant);
      // Any other divisor would round otherwise than the rules do.
      const isExact = operator === '/' && a.terms.length > 0 && b.terms.length === 0 && isPowerOfTwo(b.constant);
      return isExact ? scaleSum(a, 1 / b.constant) : plain(situation);
    };
  }

  private called({ callee, arguments: given }: jsep.CallExpression, plain: Summing): Summing {
    const form = this.vocabulary.functions.get(nameIn(callee))?.linear;
    if (form === 'count' && given.length === 1)
      return (situation) => (situation.view as Ledger).tallyOf(nameIn(given[0])) ?? plain(situation);
    if (form !== 'min' && form !== 'max') return plain;
    const [first, second] = given.map((side) => this.sum(side as Syntax));
    return (situation) => {
      const [a, b] = [first(situation), second(situation)];
      const difference = addSums(a, b, -1);
      if (!isFiniteSum(difference)) return plain(situation);
      return (situation.view as Ledger).isMet(difference) === (form === 'max') ? a : b;
    };
  }
}

function isPowerOfTwo(number: number): boolean {
  return Number.isInteger(number) && number > 0 && number <= 1 << 30 && (number & (number - 1)) === 0;
}

function recompiling<Result>(
  compile: (compiler: LinearCompiler, syntax: Syntax) => Evaluate<Situation, Result>,
): (evaluate: Evaluate<Situation>) => Evaluate<Situation, Result> | undefined {
  const known = new WeakMap<object, Evaluate<Situation, Result>>();
  return (evaluate) => {
    const origin = known.has(evaluate) ? undefined : originOf(evaluate);
    if (origin) {
      const compiler = new LinearCompiler(origin.text, origin.vocabulary, new Cursor(sourceFromData(null)));
      known.set(evaluate, compile(compiler, parseExpression(origin.text)));
    }
    return known.get(evaluate);
  };
}

const comparing = recompiling((compiler, syntax) => compiler.expect(syntax, 'any', ''));
const summing = recompiling((compiler, syntax) => compiler.sum(syntax));

/** A compiled expression as a `Ledger` runs it: each linear comparison in it is put to the ledger. */
export function forLedger<Result>(evaluate: Evaluate<Situation, Result>): Evaluate<Situation, Result> {
  return comparing(evaluate) ?? evaluate;
}

/** A compiled number as a sum of a `Ledger`'s counts. */
export function asSum(evaluate: Evaluate<Situation>): Summing {
  return summing(evaluate) ?? ((situation) => constantSum(evaluate(situation) as number));
}
