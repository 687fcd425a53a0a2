import { inputError, type SourcePosition } from '../../core/errors.ts';
import { type ReadFile, readText, resolvePath } from '../../core/files.ts';
import { Cursor, isMap, type Path, type Source } from '../../rules/cursor.ts';
import { parseSource } from '../../rules/document.ts';

const MOST_FILES = 256;

/** Maps merge down to a kind's or an action's fields, and to a level's spawn rules. Below that, the later replaces. */
const MERGED_DEPTH = 3;

/** What tells of one file alone is not handed on to a file that includes it. */
const OWN_KEYS = ['name', 'summary', 'include', 'version', '$schema'];

export async function readSource(read: ReadFile, file: string, namedAt?: SourcePosition): Promise<Source> {
  return parseSource(await readText(read, file, namedAt), file);
}

/** A source and all that it includes, each once, with every file after those that it includes. */
export async function withIncludes(source: Source, file: string, read: ReadFile): Promise<Source[]> {
  const sources: Source[] = [];
  const seen = new Set([file]);
  const visit = async (current: Source, chain: string[]): Promise<void> => {
    const written = isMap(current.data) ? current.data.include : undefined;
    const at = new Cursor(current).at('include');
    for (const [index, reference] of [written].flat().entries()) {
      if (typeof reference !== 'string') continue;
      const namedAt = (Array.isArray(written) ? at.at(index) : at).position();
      const path = resolvePath(chain[chain.length - 1], reference);
      if (chain.includes(path))
        throw inputError(namedAt, `these files include each other: ${[...chain, path].join(' → ')}.`);
      if (seen.has(path)) continue;
      if (seen.add(path).size > MOST_FILES)
        throw inputError(namedAt, `a scenario may be made of at most ${MOST_FILES} files.`);
      const included = await readSource(read, path, namedAt);
      if (!isMap(included.data)) throw inputError(namedAt, `"${reference}" holds no definitions.`);
      await visit(included, [...chain, path]);
    }
    sources.push(current);
  };
  await visit(source, [file]);
  return sources;
}

/** One source in which later definitions override earlier ones, and each value still knows its file. */
export function mergeSources(sources: readonly Source[]): Source {
  const layers = sources.map(({ data }, index) => {
    if (!isMap(data)) return data;
    const kept = Object.entries(data).filter(([key]) => index === sources.length - 1 || !OWN_KEYS.includes(key));
    return Object.fromEntries(
      kept.map(([key, value]) => [key, key === 'level' && typeof value === 'string' ? { file: value } : value]),
    );
  });
  return {
    data: layers.reduce((earlier, later) => merge(earlier, later, MERGED_DEPTH)),
    locate(path, part) {
      const depths = layers.map((layer) => depthOf(layer, path.slice(0, MERGED_DEPTH)));
      return sources[depths.lastIndexOf(Math.max(...depths))].locate(path, part);
    },
  };
}

function merge(earlier: unknown, later: unknown, depth: number): unknown {
  if (depth === 0 || !isMap(earlier) || !isMap(later)) return later;
  const merged = new Map(Object.entries(earlier));
  for (const [key, value] of Object.entries(later)) merged.set(key, merge(merged.get(key), value, depth - 1));
  return Object.fromEntries(merged);
}

/** How much of a path exists in some data. */
function depthOf(data: unknown, [key, ...rest]: Path): number {
  return key !== undefined && isMap(data) && Object.hasOwn(data, key) ? 1 + depthOf(data[key], rest) : 0;
}
