import type { Problem } from '../../../core/errors.ts';
import type { Rules } from '../../../rules/rules.ts';
import { namesIn } from '../../../rules/syntax.ts';
import type { Character, Runtime } from '../../tasks/character.ts';
import type { JobType, Terms } from './job-types.ts';
import { isAllowed, type Job, skillOf } from './job.ts';
import { squareTo } from './matching.ts';
import { Walks } from './walks.ts';

/** Those within so many cells are asked first, since one of them is likely to do. */
const NEARBY = 16;
/** At most so many are asked for a way there. */
const MOST_ASKED = 64;

function works({ kind, brain }: Character): boolean {
  return brain !== null && kind.uses.has('work');
}

function sayTerms({ by, who, skill }: { by?: unknown; who?: unknown; skill?: unknown }): string {
  const terms = [
    by !== undefined && `is a ${[by].flat().join(' or a ')}`,
    who !== undefined && `has ${who}`,
    skill !== undefined && `has ${skill} above 0`,
  ].filter(Boolean);
  return terms.length > 0 ? `nobody who works ${terms.join(' and ')}` : 'nobody works';
}

/** Why nobody could take a job even with nothing else to do. Undefined if somebody could. */
export function whyImpossible(runtime: Runtime, job: Job, terms: Terms, type?: JobType): string | undefined {
  const { world, minds, characters } = runtime;
  const asked = new Set<Character>();
  const isFit = (character: Character | null): boolean => {
    if (!character || asked.size >= MOST_ASKED || asked.has(character) || !works(character)) return false;
    if (skillOf(terms, character) === 0 || !isAllowed(terms, job, character)) return false;
    asked.add(character);
    return new Walks(character).canWalkTo(job);
  };
  const nearestFirst = (some: Character[]): Character[] =>
    some
      .map((one) => [squareTo(one, job), one] as const)
      .sort((a, b) => a[0] - b[0] || a[1].self.index - b[1].self.index)
      .map(([, one]) => one);
  if (job.place) {
    const index = world.table.index();
    const near: Character[] = [];
    for (let slot = index.near(job.place.x, job.place.y, NEARBY); slot-- > 0;) {
      const character = minds.character[index.found[slot]];
      if (character && squareTo(character, job) <= NEARBY * NEARBY) near.push(character);
    }
    if (nearestFirst(near).some(isFit)) return undefined;
  }
  if (nearestFirst(characters.values()).some(isFit)) return undefined;
  const [first] = asked;
  if (!first) return `nobody may take it, as ${sayTerms({ ...type?.written, ...job.given })}`;
  const cause = new Walks(first).whyNoWay(job);
  return `${asked.size < MOST_ASKED ? 'nobody' : `none of the nearest ${MOST_ASKED}`} who may take it knows a way there${cause ? `: ${cause}` : ''}`;
}

/** Whether one who has yet to try a job could take it. */
export function hasNewcomer({ characters }: Runtime, job: Job, terms: Terms): boolean {
  const isFit = (one: Character): boolean =>
    works(one) &&
    !job.failedBy.includes(one.self.id) &&
    squareTo(one, job) <= terms.within * terms.within &&
    skillOf(terms, one) > 0 &&
    isAllowed(terms, job, one);
  const fit = characters.values().filter(isFit);
  return fit.slice(0, MOST_ASKED).some((one) => new Walks(one).canWalkTo(job));
}

/** Whether nothing in the rules can change what an expression gives for one worker and one target. */
function isFixed(written: unknown, { actions, drifts, attributes, declared }: Rules): boolean {
  const changing = [...drifts, ...[...actions.values()].flatMap(({ effects }) => effects)].map(
    (one) => one.attribute.name,
  );
  const plain = [
    'self',
    'target',
    'is',
    'kind',
    'id',
    'and',
    'or',
    'not',
    'true',
    'false',
    'min',
    'max',
    'abs',
    'floor',
  ];
  const names = namesIn(String(written ?? '')).filter((name) => !/^['"\d]/.test(name));
  return names.every((name) =>
    attributes.has(name) ? !changing.includes(name) : plain.includes(name) || declared.kinds.includes(name),
  );
}

/** For `check`: the sorts of job that no kind may take, or that none of those who are there at the start ever could. */
export function jobWarnings(runtime: Runtime, types: Iterable<JobType>): Problem[] {
  const { world, characters, brains } = runtime;
  const kinds = [...brains.kinds].flatMap(([name, { uses }]) => (uses.has('work') ? name : []));
  return [...types].flatMap((type) => {
    const { name, written, by, at } = type;
    const warn = (why: string): Problem[] => [
      { ...at.position('key'), message: `nobody may take the job "${name}": ${why}.` },
    ];
    if (kinds.length === 0) return warn('no brain has the word "work"');
    if (by && !kinds.some((kind) => by.has(kind)))
      return warn(`the brain of no ${[written.by].flat().join(' or ')} has the word "work"`);
    const staff = characters.values().filter(({ self }) => kinds.includes(self.kind));
    const own = staff.filter(({ self }) => by?.has(self.kind) ?? true);
    if (own.length === 0) return staff.length > 0 ? warn(`there is no ${[written.by].flat().join(' or ')}`) : [];
    const targets = /\btarget\b/.test(String(written.who))
      ? world.ofKind(written.for ?? '').map(({ id }) => id)
      : [null];
    const may = (character: Character): boolean =>
      (!isFixed(written.skill, world.rules) || skillOf(type, character) > 0) &&
      (!isFixed(written.who, world.rules) ||
        targets.length === 0 ||
        targets.some((target) => isAllowed(type, { target } as Job, character)));
    return own.some(may) ? [] : warn(`${sayTerms(written)}, and no rule changes that`);
  });
}
