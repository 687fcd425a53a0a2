import type { ParameterDeclaration, WordSummary } from 'gumption';
import type { Fields } from '../../files/meaning.ts';
import { LISTS, WRAPPERS } from './outline.ts';

const BLANK_VALUES: Fields = { number: 1, time: '1s', boolean: true, text: "'text'" };

function blankValue({ type = '', values }: { type?: string; values?: readonly string[] }, someone = 'self'): unknown {
  return values ? `'${values[0]}'` : (BLANK_VALUES[type] ?? someone);
}

/** A node that asks one of the game's conditions. */
export function blankTest(name: string, params: Record<string, ParameterDeclaration | string> = {}): unknown {
  const given = Object.values(params).map((one) => blankValue(typeof one === 'string' ? { type: one } : one));
  return { con: given.length > 0 ? `${name}(${given.join(', ')})` : name };
}

/**
 * A node to start from. Each parameter that a word needs gets a value of its type, for the author to replace. `someone`
 * stands where a thing or a place is needed.
 */
export function blankNode(form: string, words: readonly WordSummary[], someone?: string): unknown {
  const structures: Fields = {
    when: { when: true, do: 'idle' },
    if: { if: true, then: 'idle', else: 'idle' },
    con: { con: true },
    set: { set: {} },
    ask: { ask: 'idle' },
    claim: { claim: 'target', do: 'idle' },
    schedule: { schedule: [{ hours: '6-22', do: 'idle' }] },
    machine: { machine: { states: { START: 'idle' }, transitions: [] } },
    utility: { utility: { options: { idle: { weight: 0.1 } } } },
  };
  if (Object.hasOwn(LISTS, form)) return { [form]: ['idle'] };
  if (WRAPPERS.includes(form)) return { [form]: 'idle' };
  if (Object.hasOwn(structures, form)) return structures[form];
  const parameters = words.find(({ name }) => name === form)?.parameters ?? [];
  const needed = parameters.filter(({ required }) => required);
  if (needed.length === 0) return form;
  const given = needed.map((one) => [
    one.name,
    one.values?.[0] ?? (one.type === 'text' ? one.name : blankValue(one, someone)),
  ]);
  return { [form]: needed.length === 1 && parameters[0].required ? given[0][1] : Object.fromEntries(given) };
}
