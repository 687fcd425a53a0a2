import type { Point } from '../../../core/geometry.ts';
import { type Cursor, isMap } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { soundPart } from '../../../rules/shape.ts';
import { type Vocabulary, withNames } from '../../../rules/terms.ts';
import { MEASURE_NAMES } from '../../../tactics/choose/measures.ts';
import { type PositionQuery, queryFault } from '../../../tactics/choose/query.ts';
import type { Character } from '../../tasks/character.ts';
import type { Parameter } from '../../tasks/word.ts';
import { querySchemaWith } from './schema.ts';

type OwnMeasure = (character: Character, place: Point) => unknown;

export interface CompiledQuery {
  query: PositionQuery;
  /** Those of its measures that are not built in, as one character takes them. */
  measuresFor(character: Character): Record<string, (place: Point) => number>;
}

/** The functions that can be asked about a place alone. The game's own that take nothing are given the place too. */
function measuringFunctions({ functions }: Vocabulary<Character>): string[] {
  const measures = [...functions].filter(([, { takes, optional = 0, gives, varies }]) => {
    const suits =
      takes.length === 0 ? varies : takes.length - optional <= 1 && ['place', 'any'].includes(`${takes[0]}`);
    return suits && (gives === 'number' || gives === 'boolean');
  });
  return measures.map(([name]) => name);
}

/** A function's name, or an expression in which `it` is the place. */
function compileMeasure(written: string, vocabulary: Vocabulary<Character>, at: Cursor): OwnMeasure {
  const word = vocabulary.functions.get(written);
  if (word) return (word.onUse?.(), (character, place) => word.call(character, place as never));
  let it: Point | null = null;
  const names = withNames(vocabulary, { it: { type: 'place', evaluate: () => it } });
  const evaluate = compileExpression(written, 'any', names, at);
  return (character, place) => ((it = place), evaluate(character));
}

export const queryParameter: Parameter<CompiledQuery> = {
  required: true,
  compile(written, { vocabulary }, at) {
    const keysOf = (part: string): [string, Cursor][] =>
      Object.keys((isMap(written) && isMap(written[part]) && written[part]) || {}).map((key) => [
        key,
        at.at(part, key),
      ]);
    const functions = measuringFunctions(vocabulary);
    const own = [...keysOf('require'), ...keysOf('prefer')].filter(
      ([key]) => !(MEASURE_NAMES as string[]).includes(key) && (functions.includes(key) || /\bit\b/.test(key)),
    );
    const measures = own.map(([key, keyAt]) => [key, compileMeasure(key, vocabulary, keyAt)] as const);
    const query = soundPart(querySchemaWith([...functions, ...own.map(([key]) => key)]), written, at);
    const fault = query && queryFault(query);
    if (fault) at.report(fault);
    return {
      query: query ?? {},
      measuresFor: (character) =>
        Object.fromEntries(
          measures.map(([key, measure]) => [key, (at) => Number(measure(character, character.space.spotOf(at))) || 0]),
        ),
    };
  },
};
