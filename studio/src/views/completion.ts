import type { Completion, CompletionSource } from '@codemirror/autocomplete';
import schema from 'gumption/scenario.schema.json';
import { useWorkspace } from '../files/workspace.ts';
import { useRun } from '../run/run.ts';

const NOUNS = { conditions: 'condition', values: 'value', actions: 'action' };

type Declared = Partial<Record<keyof typeof NOUNS, Record<string, { params?: object; summary?: unknown } | null>>>;

function fieldsIn(part: unknown): Completion[] {
  if (typeof part !== 'object' || part === null) return [];
  const own = Object.entries((part as { properties?: Record<string, { description?: string }> }).properties ?? {});
  return [
    ...Object.values(part).flatMap(fieldsIn),
    ...own.map(([label, { description }]) => ({ label, info: description, type: 'property' })),
  ];
}

const FIELDS = fieldsIn(schema);

/** Those that are being typed have not been checked, so any part may be missing. */
function ownWordsIn(declarations: Declared | undefined): Completion[] {
  return (['conditions', 'values', 'actions'] as const).flatMap((section) =>
    Object.entries(declarations?.[section] ?? {}).flatMap(([label, word]) => {
      const [parameters, summary] = [Object.keys(word?.params ?? {}), word?.summary];
      const takes = parameters.length > 0 ? `: ${parameters.join(', ')}` : '';
      const info = typeof summary === 'string' ? summary : undefined;
      return { label, info, detail: `the game's ${NOUNS[section]}${takes}`, type: 'keyword', boost: 2 };
    }),
  );
}

/** The scenario's own names come first, then the words of brains, then the fields of the format. */
export const complete: CompletionSource = (context) => {
  const typed = context.matchBefore(/[\p{L}\p{N}_]+/u);
  if (!typed && !context.explicit) return null;
  const data = useWorkspace.getState().definitions?.data ?? {};
  const { words = [], functions = [], ownWords } = useRun.getState().setting ?? {};
  const options: Completion[] = [
    ...words.flatMap(({ name, parameters }) =>
      parameters.map(({ name: label }) => ({ label, detail: `parameter of ${name}`, type: 'property' })),
    ),
    ...FIELDS,
    ...functions.map((label) => ({ label, detail: 'function', type: 'function', boost: 1 })),
    ...words.map(({ name, summary }) => ({ label: name, info: summary, detail: 'word', type: 'keyword', boost: 1 })),
    ...ownWordsIn(data.words),
    ...ownWordsIn(ownWords),
    ...(['attributes', 'actions', 'kinds', 'things', 'trees'] as const).flatMap((section) =>
      Object.keys(data[section] ?? {}).map((label) => ({
        label,
        detail: section.slice(0, -1),
        type: 'variable',
        boost: 2,
      })),
    ),
  ];
  return { from: typed?.from ?? context.pos, options: [...new Map(options.map((one) => [one.label, one])).values()] };
};
