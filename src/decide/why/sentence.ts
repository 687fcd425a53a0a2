import type { Explanation, Reason, Score } from './explain.ts';

const MOST_SCORES = 4;

export function sayValue(value: unknown): string {
  if (typeof value === 'number') return Number.isNaN(value) ? 'unknown' : String(Math.round(value * 1000) / 1000);
  if (value === null || value === undefined) return 'nothing';
  if (typeof value !== 'object') return String(value);
  if ('id' in value) return String(value.id);
  return 'x' in value && 'y' in value ? `(${sayValue(value.x)}, ${sayValue(value.y)})` : 'something';
}

export function sayReason(reason: Reason): string {
  if (reason.type === 'passedOver')
    return `passed over ${reason.name}${reason.because ? `, as ${reason.because}` : ''}`;
  if (reason.type === 'state') {
    const { state, entered } = reason;
    return entered ? `in ${state}, entered from ${entered.from} ${entered.trigger}` : `in ${state}`;
  }
  const values = Object.entries(reason.values ?? {}).map(([name, value]) =>
    value === null ? `no ${name}` : `${name} is ${sayValue(value)}`,
  );
  return (reason.held ? reason.name : `not (${reason.name})`) + (values.length > 0 ? ` [${values.join(', ')}]` : '');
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
export function clausesOf({ reasons, scores, interrupted, thought }: Omit<Explanation, 'text'>): string[] {
  const best = [...scores].sort((a, b) => b.score - a.score).slice(0, MOST_SCORES);
  return [
    ...(thought ? [] : ['it went on without thinking again']),
    ...reasons.map(sayReason),
    ...(best.length > 0 ? [best.map((score) => sayScore(score)).join(', ')] : []),
    ...interrupted.map(({ action, by }) => (by === null ? `${action} was halted` : `${by} interrupted ${action}`)),
  ];
}

export function sentence(subject: string, clauses: readonly string[]): string {
  return clauses.length > 0 ? `${subject}: ${clauses.join('; ')}` : subject;
}
