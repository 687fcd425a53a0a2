import type { Cursor } from '../../../rules/cursor.ts';
import { compileExpression } from '../../../rules/expression.ts';
import { checkName, checkNames, mapItems } from '../../../rules/lists.ts';
import type { Rules } from '../../../rules/rules.ts';
import type { Evaluate } from '../../../rules/terms.ts';
import type { Situation } from '../../../rules/thing.ts';
import { toSeconds } from '../../../rules/time.ts';
import { situationVocabulary } from '../../../rules/vocabulary.ts';
import { type SavedSociety, Society } from '../../../social/society.ts';
import type { SomeWeights } from '../../../social/weights.ts';
import { chooseLexicon, type Lexicon } from './lexicon.ts';
import type { SocietyDefinition } from './schema.ts';

/** What a scenario says about its society, checked. */
export interface Customs {
  weights: SomeWeights;
  start: SavedSociety;
  heardOf: [string, string[]][];
  secrets: [string, string[]][];
  landmarks: string[];
  /** The kinds that some action can put in someone's hands. */
  portable: ReadonlySet<string>;
  reluctance: { when: Evaluate<Situation, boolean>; by: number; because: string }[];
  worth: Evaluate<Situation, number>;
  lexicon: Lexicon | null;
}

type Written = NonNullable<SocietyDefinition['society']>;

function compileTies(written: Written, ids: readonly string[], at: Cursor): SavedSociety {
  const society = new Society();
  const people = [...ids, ...[written.ancestors ?? []].flat()];
  const isPerson = (id: string, idAt: Cursor, part?: 'key'): boolean =>
    checkName(id, people, 'one of the "things" or "ancestors"', idAt, part);
  const attempt = (tie: () => void, tieAt: Cursor): void => {
    try {
      tie();
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      tieAt.report(error.message);
    }
  };
  const ties = {
    parents: (child: string, parent: string) => society.family.addParent(child, parent),
    adopted: (child: string, parent: string) => society.family.addParent(child, parent, 'adoption'),
    spouses: (a: string, b: string) => society.family.marry(a, b),
  };
  for (const field of ['parents', 'adopted', 'spouses'] as const) {
    for (const [id, others] of Object.entries(written[field] ?? {})) {
      isPerson(id, at.at(field, id), 'key');
      mapItems(
        others,
        at.at(field, id),
        (other, otherAt) => isPerson(other, otherAt) && attempt(() => ties[field](id, other), otherAt),
      );
    }
  }
  for (const [name, { ranks, members = {}, stances = {}, succession = [] }] of Object.entries(written.factions ?? {})) {
    const factionAt = at.at('factions', name);
    society.factions.found({ name, ranks, stances, succession: [succession].flat() });
    for (const other of Object.keys(stances))
      checkName(other, Object.keys(written.factions ?? {}), 'a faction', factionAt.at('stances', other), 'key');
    const posts = new Map(
      Object.entries(members).map(([id, post]) => [id, typeof post === 'string' ? { rank: post } : post]),
    );
    for (const [id, { rank, under }] of posts) {
      const memberAt = factionAt.at('members', id);
      const above = [...posts]
        .filter(([, other]) => ranks.indexOf(other.rank) < ranks.indexOf(rank))
        .map(([other]) => other);
      checkNames(under, above, 'a member of higher rank', memberAt.at('under'));
      if (isPerson(id, memberAt, 'key')) attempt(() => society.factions.join(id, name, rank, under), memberAt);
    }
  }
  for (const [id, towards] of Object.entries(written.feelings ?? {})) {
    isPerson(id, at.at('feelings', id), 'key');
    for (const [other, feelings] of Object.entries(towards))
      if (isPerson(other, at.at('feelings', id, other), 'key')) society.setBaseline(id, other, feelings);
  }
  return society.save();
}

export function compileCustoms(definition: SocietyDefinition, rules: Rules, root: Cursor): Customs {
  const [written = {}, at] = [definition.society, root.at('society')];
  const ids = [...rules.declared.things.keys()];
  const lists = (field: 'heardOf' | 'secrets'): [string, string[]][] =>
    Object.entries(written[field] ?? {}).map(([id, things]) => {
      checkName(id, ids, 'one of the "things"', at.at(field, id), 'key');
      return [id, checkNames(things, ids, 'one of the "things"', at.at(field, id))];
    });
  const vocabulary = situationVocabulary(rules.declared, ['self', 'target', 'tool']);
  const reluctance = mapItems(written.reluctance, at.at('reluctance'), (rule, ruleAt) => ({
    ...rule,
    when: compileExpression<Situation, boolean>(rule.when, 'boolean', vocabulary, ruleAt.at('when')),
  }));
  checkNames(written.partner, ids, 'one of the "things"', at.at('partner'));
  const { fades, stale, ...weights } = written.weights ?? {};
  const portable = [...rules.actions.values()].flatMap(({ effects, targets, tools }) =>
    effects
      .filter(({ attribute, on }) => attribute.name === 'holder' && on !== 'self')
      .flatMap(({ on }) => (on === 'target' ? targets : tools)),
  );
  return {
    weights: {
      ...weights,
      ...(fades !== undefined && { fades: toSeconds(fades) || Number.MIN_VALUE }),
      ...(stale !== undefined && { stale: toSeconds(stale) }),
    },
    start: compileTies(written, ids, at),
    heardOf: lists('heardOf'),
    secrets: lists('secrets'),
    landmarks: checkNames(written.landmarks, rules.declared.kinds, 'a kind', at.at('landmarks')),
    portable: new Set(portable),
    reluctance,
    worth: compileExpression(written.worth ?? 10, 'number', vocabulary, at.at('worth')),
    lexicon: chooseLexicon(
      definition,
      reluctance.map(({ because }) => because),
      rules,
      root,
    ),
  };
}
