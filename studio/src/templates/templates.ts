/** In the order in which they are offered, each with its title. */
export const TEMPLATES = {
  blank: 'Blank',
  guard: 'Guard',
  brawler: 'Brawler',
  platformer: 'Platformer enemy',
  villager: 'Villager',
  worker: 'Worker',
};

export type Template = keyof typeof TEMPLATES;

const TEXTS = import.meta.glob<string>('./*.{yaml,txt}', { query: '?raw', import: 'default', eager: true });

export function summaryOf(template: Template): string {
  return /^summary: (.*)/.exec(TEXTS[`./${template}.yaml`])?.[1] ?? '';
}

/** A name as it was typed, as a path with no ending. */
export function stemOf(typed: string): string {
  const stem = typed.trim().replace(/\.ya?ml$/i, '');
  if (!stem.split('/').every((part) => /^[\p{L}\p{N}_]([\p{L}\p{M}\p{N}_ -]*[\p{L}\p{M}\p{N}_])?$/u.test(part)))
    throw new Error('Use letters, digits, spaces, - and _ for the name, and / for a folder.');
  return stem;
}

/** The files of a new scenario. Its level lies beside it. */
export function filesOf(template: Template, main: string, level: string): Map<string, string> {
  return new Map([
    [main, TEXTS[`./${template}.yaml`].replace(`file: ${template}.txt`, `file: ${level.split('/').at(-1)}`)],
    [level, TEXTS[`./${template}.txt`]],
  ]);
}
