import { type FunctionWord, missing, type NameParameter } from '../../../rules/terms.ts';
import type { Situation, Thing } from '../../../rules/thing.ts';
import { KIN_SORTS } from '../../../social/kinship.ts';
import type { Society } from '../../../social/society.ts';
import { FEELINGS } from '../../../social/weights.ts';

type Answer = (society: Society, a: string, b: string, name: string) => unknown;

/** A question about two people, of whom the second is `self` unless given. It may start with a name. */
function aboutTwo(gives: 'number' | 'boolean', answer: Answer, first?: NameParameter): FunctionWord<Situation> {
  const ask = ({ view, self }: Situation, name: string, a: Thing | null, b = self): unknown =>
    a && b && view.society ? answer(view.society as Society, a.id, b.id, name) : missing(gives);
  return {
    takes: [...(first ? [first] : []), 'thing', 'thing'],
    optional: 1,
    gives,
    call: first ? ask : (situation, a: Thing | null, b?: Thing | null) => ask(situation, '', a, b),
  };
}

/** What any expression can ask about ties. */
export function socialFunctions(factions: readonly string[]): Record<string, FunctionWord<Situation>> {
  const faction = { what: 'a faction', names: factions };
  const kin = { what: 'a sort of kin', names: Object.keys(KIN_SORTS) };
  const someone = (
    first: NameParameter | 'thing',
    find: (society: Society, given: never) => string | undefined,
  ): FunctionWord<Situation> => ({
    takes: [first],
    gives: 'thing',
    call: ({ view }, given) => (view.society && given ? view.thing(find(view.society as Society, given) ?? '') : null),
  });
  return {
    ...Object.fromEntries(
      FEELINGS.map((name) => [name, aboutTwo('number', (society, a, b) => society.opinion(b, a, name).value)]),
    ),
    related: aboutTwo(
      'boolean',
      (society, a, b, sort) => {
        const kinship = society.kinship(b, a);
        return kinship !== undefined && KIN_SORTS[sort](kinship);
      },
      kin,
    ),
    commands: aboutTwo('boolean', (society, a, b) => society.factions.above(a, b, true) !== undefined),
    outranks: aboutTwo('boolean', (society, a, b) => society.factions.above(a, b, false) !== undefined),
    stance: aboutTwo('number', (society, a, b) =>
      society.factions.stances(b, a).reduce((sum, { stance }) => sum + stance, 0),
    ),
    member: {
      takes: [faction, 'thing'],
      optional: 1,
      gives: 'boolean',
      call: ({ view, self }, name: string, thing: Thing | null = self) =>
        (view.society as Society | undefined)?.factions.postIn(thing?.id ?? '', name) !== undefined,
    },
    leader: someone(faction, (society, name: string) => society.factions.byRank(name)[0]),
    superior: someone(
      'thing',
      ({ factions: all }, { id }: Thing) => all.postsOf(id).flatMap((post) => all.chainOf(id, post.faction.name))[0],
    ),
    heir: someone('thing', (society, { id }: Thing) => society.family.heirsOf(id)[0]),
  };
}
