import type { Explanation, Reason, Score } from './explain.ts';

/** Puts a condition's answer in words. */
export type Wording = (
  condition: Omit<Extract<Reason, { type: 'condition' }>, 'type'> & { isPast?: boolean },
) => string;

/** The `because` of an action that returned failure. */
export const FAILED = 'it failed';

export function sayValue(value: unknown): string {
  if (typeof value === 'number') return Number.isNaN(value) ? 'unknown' : String(Math.round(value * 1000) / 1000);
  if (value === null || value === undefined) return 'nothing';
  if (typeof value !== 'object') return String(value);
  if ('id' in value) return String(value.id);
  return 'x' in value && 'y' in value ? `(${sayValue(value.x)}, ${sayValue(value.y)})` : 'something';
}

/** As it is written, with what it read. */
export const sayCondition: Wording = ({ name, held, values = {} }) => {
  const read = Object.entries(values).map(([what, value]) =>
    value === null ? `no ${what}` : `${what} is ${sayValue(value)}`,
  );
  return (held ? name : `not (${name})`) + (read.length > 0 ? ` [${read.join(', ')}]` : '');
};

/** Why a node was passed over, as closely as is known. */
export function sayCause(
  { because, cause, check }: Extract<Reason, { type: 'passedOver' }>,
  word: Wording,
): string | undefined {
  if (cause !== undefined) return cause;
  if (check) return word({ ...check, held: false });
  return because === FAILED ? "its code returned 'failure' and gave no reason" : because;
}

/** A transition's trigger, which ends in its condition `when` if it has one. */
export function sayTrigger(trigger: string, when: string | undefined, word: Wording, isPast = false): string {
  return when ? trigger.slice(0, -when.length) + word({ name: when, held: true, isPast }) : trigger;
}

export function sayReason(reason: Reason): string {
  return wordReason(reason, sayCondition);
}

export function wordReason(reason: Reason, word: Wording): string {
  if (reason.type === 'condition') return word(reason);
  if (reason.type === 'state') {
    if (!reason.entered) return `in ${reason.state}`;
    const { from, trigger, when } = reason.entered;
    return `in ${reason.state}, entered from ${from} ${sayTrigger(trigger, when, word, true)}`;
  }
  const cause = sayCause(reason, word);
  return `passed over ${reason.name}${cause ? `, as ${cause}` : ''}`;
}

export function sayScore({ option, target, score, inertia, factors }: Score, inFull = false): string {
  // A constant says nothing that the score does not.
  const parts = factors
    .filter(({ name }) => Number.isNaN(Number(name)))
    .map(({ name, input, response }) =>
      input === response ? `${name} is ${sayValue(input)}` : `${name} is ${sayValue(input)}, for ${sayValue(response)}`,
    );
  const subject = target === undefined ? option : `${option} ${target}`;
  const detail = inFull && parts.length > 0 ? ` [${parts.join('; ')}]` : '';
  return `${subject} scored ${sayValue(score)}${inertia ? ' with inertia' : ''}${detail}`;
}

/** The clauses of an explanation, in the order in which they are said. */
export function clausesOf({ because = [], passedOver = [] }: Omit<Explanation, 'text'>): string[] {
  return [...because, ...passedOver];
}

export function sentence(subject: string, clauses: readonly string[]): string {
  return clauses.length > 0 ? `${subject}: ${clauses.join('; ')}` : subject;
}
