import { merge } from './merge.ts';

export type Texts = ReadonlyMap<string, string>;

/** New texts by their paths. Undefined takes a file away. */
export type Changed = ReadonlyMap<string, string | undefined>;

/** What one edit of the user's did to each file. */
export type Step = ReadonlyMap<string, { before?: string; after?: string }>;

export function stepOf(texts: Texts, changed: Changed): Step {
  return new Map(
    [...changed].flatMap(([path, after]) =>
      after === texts.get(path) ? [] : [[path, { before: texts.get(path), after }]],
    ),
  );
}

/** Two steps as one, unless something else has changed their files in between. */
export function joined(first: Step, second: Step): Step | undefined {
  if ([...second].some(([path, { before }]) => first.has(path) && first.get(path)?.after !== before)) return undefined;
  return new Map([
    ...first,
    ...[...second].map(([path, one]) => [path, { ...one, before: (first.get(path) ?? one).before }] as const),
  ]);
}

/** Takes a step back, and leaves what others have written since. `kept` are the files where that stood in its way. */
export function takenBack(step: Step, texts: Texts): { changed: Changed; kept: string[] } {
  const [changed, kept]: [Map<string, string | undefined>, string[]] = [new Map(), []];
  for (const [path, { before, after }] of step) {
    const now = texts.get(path);
    if (now === after) changed.set(path, before);
    else if (now !== undefined && before !== undefined && after !== undefined) {
      const { text, isClean } = merge(path, after, now, before);
      changed.set(path, text);
      if (!isClean) kept.push(path);
    }
  }
  return { changed, kept };
}
