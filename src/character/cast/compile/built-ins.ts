import type { Rules } from '../../../rules/rules.ts';
import { type Deferred, PLUGINS } from '../../plugins/built-in.ts';
import type { WordOutline } from '../../plugins/outline.ts';
import { PLANNING } from '../../plugins/planning/lookup.ts';
import type { Plugin } from '../../plugins/plugin.ts';
import type { CharacterKind } from '../../tasks/character.ts';
import type { Condition, Word, Wrapper } from '../../tasks/word.ts';
import type { Parts } from './parts.ts';
import type { ScenarioDefinition } from './schema.ts';

/** Ends a compilation that has met a word whose code is yet to be fetched. */
export class PluginsWanted extends Error {}

const DEFERRED = PLUGINS.filter((plugin) => 'fields' in plugin);

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Has a plugin's names, so that they are listed and suggested. It calls `want` when one is used. */
function placeholder(deferred: Deferred, want: () => void): Plugin {
  const { name, attributes = {}, words, wrappers = {}, conditions = {}, standIn = null } = deferred;
  const kindIn = ({ declared }: Rules): Condition['takes'][0] => ({ what: 'a kind', names: declared.kinds });
  const signature = ({ summary, parameters }: WordOutline): Pick<Word, 'summary' | 'parameters'> => ({
    summary,
    parameters: mapValues(parameters, (parameter) => ({ ...parameter, compile: () => undefined })),
  });
  return {
    name,
    attributes: () => attributes,
    words: mapValues(words, (word): Word => ({ ...signature(word), create: () => (want(), () => 'failure') })),
    wrappers: mapValues(wrappers, (wrapper): Wrapper => ({
      ...signature(wrapper),
      wrap: (_, child) => (want(), child),
    })),
    conditions: (rules) =>
      mapValues(conditions, (condition) => ({
        ...condition,
        takes: condition.takes.map((type) => (type === 'kind' ? kindIn(rules) : type)),
        onUse: want,
        call: () => null,
      })),
    compile: () => standIn,
  };
}

/** The built-in plugins of one scenario. What others have fetched makes no difference to it. */
export class BuiltIns {
  private readonly fetched = new Map<Deferred, Plugin>();
  private readonly wanted = new Set<Deferred>();

  get plugins(): Plugin[] {
    return PLUGINS.map((one) =>
      'fields' in one ? (this.fetched.get(one) ?? placeholder(one, () => this.want(one))) : one,
    );
  }

  get hasAll(): boolean {
    return this.fetched.size === DEFERRED.length;
  }

  isWanted(name: string): boolean {
    return [...this.wanted].some((one) => one.name === name);
  }

  wantAll(): void {
    for (const one of DEFERRED) this.want(one);
  }

  /**
   * Wants those whose fields are written. In a scenario that `isOpen`, a word may first be used during the game, which
   * those with a stand-in allow.
   */
  wantFor(definition: ScenarioDefinition, isOpen: boolean): void {
    const has = (parts: object, fields: string[] = []): boolean =>
      Object.values(parts).some((part?: Record<string, unknown>) =>
        fields.some((field) => part?.[field] !== undefined),
      );
    const { kinds = {}, actions = {} } = definition;
    for (const one of DEFERRED) {
      const { scenario, kind, action } = one.fields;
      if (has([definition], scenario) || has(kinds, kind) || has(actions, action) || (isOpen && one.standIn))
        this.want(one);
    }
  }

  /** Throws `PluginsWanted` if these kinds, or any tree so far, need more than has been fetched. */
  require(kinds: Iterable<CharacterKind>): void {
    for (const { uses, plans } of kinds)
      for (const one of DEFERRED) {
        const isNamed = Object.keys({ ...one.words, ...one.conditions }).some((name) => uses.has(name));
        if (isNamed || (plans && one.name === PLANNING)) this.want(one);
      }
    if (this.wanted.size > this.fetched.size) throw new PluginsWanted();
  }

  /** Fetches those that are wanted. */
  async fetch(plugins: Parts['plugins']): Promise<void> {
    const missing = [...this.wanted].filter((one) => !this.fetched.has(one));
    await Promise.all(missing.map(async (one) => this.fetched.set(one, (await plugins[one.name]()).plugin as Plugin)));
  }

  private want(plugin: Deferred): void {
    for (const one of DEFERRED) if (one === plugin || one.name === plugin.needs) this.wanted.add(one);
  }
}
