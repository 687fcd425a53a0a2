import type { Plugin, PluginSchema } from '../../plugins/plugin.ts';
import type { GameWords } from '../../tasks/game-words.ts';

interface Code {
  words?: GameWords;
  plugins?: readonly Plugin<PluginSchema>[];
}

/** A symbol, so that spreading a definition keeps the code, and JSON leaves it out. */
const CODE = Symbol.for('gumption.code');

/** A copy of a definition that carries the code that it was checked against. */
export function withCode(definition: object, code: Code | undefined): object {
  return code ? { ...definition, [CODE]: code } : definition;
}

/** Options for loading, with whatever code a definition carries under their own. */
export function withCarriedCode<Options extends Code>(source: unknown, options: Options): Options {
  const code = (source as { [CODE]?: Code } | null | undefined)?.[CODE];
  if (!code) return options;
  const sections = Object.entries(code.words ?? {}).map(([name, section]) => [
    name,
    { ...section, ...options.words?.[name as keyof GameWords] },
  ]);
  return {
    ...options,
    words: { ...options.words, ...Object.fromEntries(sections) },
    plugins: options.plugins ?? code.plugins,
  };
}
