import type { Cast } from 'gumption';
import { type Cause, kinTerm } from 'gumption/social';

export type TieSort = 'family' | 'command' | 'liking';

export interface Ties {
  people: { id: string; title: string; detail?: string }[];
  links: { from: string; to: string; text: string; isDashed?: boolean }[];
}

const MOST_PEOPLE = 120;
const MOST_LIKINGS = 12;

function sayCause(cast: Cast, cause: Cause): string {
  if (cause.type === 'deed') return `${cause.what} ${cast.nameOf(cause.to)}`;
  if (cause.type === 'kin') return kinTerm(cause.kinship);
  return cause.type === 'faction' ? cause.to : cause.type === 'own' ? 'from the start' : 'superior';
}

/** One sort of tie as a graph. Feelings, and the names of kin, are those of `focus`. */
export function tiesOf(cast: Cast, sort: TieSort, focus: string): Ties {
  const { society } = cast;
  const { family, factions } = society.save();
  const person = (id: string, detail?: string): Ties['people'][0] => ({
    id,
    title: cast.entity(id) ? cast.nameOf(id) : `${id} †`,
    detail,
  });
  const among = (people: Ties['people'], links: Ties['links']): Ties => {
    const shown = new Set(people.slice(0, MOST_PEOPLE).map(({ id }) => id));
    return {
      people: people.slice(0, MOST_PEOPLE),
      links: links.filter(({ from, to }) => shown.has(from) && shown.has(to)),
    };
  };
  if (sort === 'family') {
    const ids = new Set([...family.parents.flatMap(([child, parent]) => [child, parent]), ...family.spouses.flat()]);
    const people = [...ids].map((id) => {
      const [kinship, gender] = [society.kinship(focus, id), cast.entity(id)?.attributes.gender];
      return person(id, kinship && kinTerm(kinship, gender === 'f' || gender === 'm' ? gender : 'n'));
    });
    // A couple meet at a point of their own, which keeps them on one row.
    const couples = family.spouses.map((couple) => ({ couple, id: `${couple.join(' ')} wed` }));
    const descents = family.parents.map(([child, parent, by]) => ({
      from:
        couples.find(
          ({ couple }) =>
            couple.includes(parent) && couple.every((one) => society.family.parentsOf(child).includes(one)),
        )?.id ?? parent,
      to: child,
      text: by === 'adoption' ? 'adopted' : '',
      isDashed: by === 'adoption',
    }));
    return among(
      [...couples.map(({ id }) => ({ id, title: 'wed' })), ...people],
      [
        ...couples.flatMap(({ couple, id }) => couple.map((from) => ({ from, to: id, text: '' }))),
        ...new Map(descents.map((one) => [one.from + one.to, one])).values(),
      ],
    );
  }
  if (sort === 'command') {
    const posts = factions.flatMap(({ name, members }) => members.map((member) => ({ ...member, name })));
    return among(
      posts.map(({ id, rank, name }) => ({ ...person(id, `${rank}, ${name}`), id: `${id} ${name}` })),
      posts.map(({ id, name }) => ({
        from: `${society.factions.chainOf(id, name)[0]} ${name}`,
        to: `${id} ${name}`,
        text: '',
      })),
    );
  }
  const others = cast.entities().filter(({ id, kind }) => id !== focus && cast.scenario.isCharacter(kind));
  const felt = others
    .map(({ id }) => ({ id, ...society.opinion(focus, id, 'liking') }))
    .filter(({ value }) => value !== 0)
    .sort((a, b) => Math.abs(b.value) - Math.abs(a.value))
    .slice(0, MOST_LIKINGS)
    .sort((a, b) => b.value - a.value);
  return {
    people: [
      person(focus),
      ...felt.map(({ id, reasons }) =>
        person(
          id,
          reasons
            .slice(0, 2)
            .map((cause) => sayCause(cast, cause))
            .join(', '),
        ),
      ),
    ],
    links: felt.map(({ id, value }) => ({
      from: focus,
      to: id,
      text: `${value > 0 ? 'likes +' : 'dislikes '}${Math.round(value)}`,
      isDashed: value < 0,
    })),
  };
}
