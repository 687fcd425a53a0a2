import type { Explanation, Reason, Score } from './explain.ts';

/** Puts a condition's answer in words. */
export type Wording = (condition: { name: string; held: boolean; values?: Record<string, unknown> }) => string;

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
  return cause ?? (check ? word({ ...check, held: false }) : because);
}

export function sayReason(reason: Reason): string {
  if (reason.type === 'condition') return sayCondition(reason);
  if (reason.type === 'state') {
    const { state, entered } = reason;
    return entered ? `in ${state}, entered from ${entered.from} ${entered.trigger}` : `in ${state}`;
  }
  const cause = sayCause(reason, sayCondition);
  return `passed over ${reason.name}${cause ? `, as ${cause}` : ''}`;
}

export function sayScore({ option, target, score, inertia, factors }: Score, inFull = false): string {
  const parts = factors.map(({ name, input, response }) =>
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
