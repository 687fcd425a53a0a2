import { parseArgs } from 'node:util';
import { suggest } from '../../src/core/suggest.ts';

export function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { only: { type: 'string' }, scale: { type: 'string', default: '1' } },
});

/** The benchmarks that the command line names. */
export const asked = positionals;

/** `--scale 0.1` tries whole characters in a tenth of the numbers. Such a run says nothing of the targets. */
export const scale = Number(values.scale);
if (!(scale > 0 && scale < Infinity)) refuse(`--scale takes a number above 0, not "${values.scale}".`);

export const scaled = (count: number): number => Math.ceil(count * scale);

/** The entrants or situations that `--only one,another` names, or else all. */
export function chosen<Name extends string>(all: Record<Name, unknown>): Name[] {
  const known = Object.keys(all) as Name[];
  const names = (values.only?.split(',') ?? known) as Name[];
  const unknown = names.find((name) => !known.includes(name));
  if (unknown !== undefined) refuse(`--only cannot run "${unknown}" here. ${suggest(unknown, known)}`);
  return known.filter((name) => names.includes(name));
}
