import type { Rules } from '../../rules/rules.ts';
import { type Deferred, PLUGINS } from '../plugins/built-in.ts';
import { PLANNING } from '../plugins/planning/lookup.ts';
import { PLATFORMING } from '../plugins/platformer/lookup.ts';
import type * as SideViews from '../plugins/platformer/side-view.ts';
import type { Plugin } from '../plugins/plugin.ts';
import type { CharacterKind } from '../tasks/character.ts';
import type { Condition, Word } from '../tasks/word.ts';
import type { ScenarioDefinition } from './schema.ts';

/** Ends a compilation that has met a word whose code is yet to be fetched. */
export class PluginsWanted extends Error {}

const DEFERRED = PLUGINS.filter((plugin) => 'load' in plugin);

function mapValues<From, To>(record: Record<string, From>, change: (value: From) => To): Record<string, To> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, change(value)]));
}

/** Has a plugin's names, so that they are listed and suggested, and starts nothing. It calls `want` when one is used. */
function placeholder({ name, attributes = {}, words, conditions = {} }: Deferred, want: () => void): Plugin {
  const kindIn = ({ declared }: Rules): Condition['takes'][0] => ({ what: 'a kind', names: declared.kinds });
  return {
    name,
    attributes: () => attributes,
    words: mapValues(words, ({ summary, parameters }): Word => ({
      summary,
      parameters: mapValues(parameters, (parameter) => ({ ...parameter, compile: () => undefined })),
      create: () => (want(), () => 'failure'),
    })),
    conditions: (rules) =>
      mapValues(conditions, (condition) => ({
        ...condition,
        takes: condition.takes.map((type) => (type === 'kind' ? kindIn(rules) : type)),
        onUse: want,
        call: () => null,
      })),
    compile: () => null,
  };
}

/** The built-in plugins of one scenario. What others have fetched makes no difference to it. */
export class BuiltIns {
  sideViews: typeof SideViews | null = null;
  private readonly fetched = new Map<Deferred, Plugin>();
  private readonly wanted = new Set<Deferred>();

  get plugins(): Plugin[] {
    return PLUGINS.map((one) =>
      'load' in one ? (this.fetched.get(one) ?? placeholder(one, () => void this.wanted.add(one))) : one,
    );
  }

  wantAll(): void {
    for (const one of DEFERRED) this.wanted.add(one);
  }

  /** Wants those whose fields are written. */
  wantFor(definition: ScenarioDefinition): void {
    const has = (parts: object, fields: string[] = []): boolean =>
      Object.values(parts).some((part?: Record<string, unknown>) =>
        fields.some((field) => part?.[field] !== undefined),
      );
    const { kinds = {}, actions = {} } = definition;
    for (const one of DEFERRED) {
      const { scenario, kind, action } = one.fields;
      if (has([definition], scenario) || has(kinds, kind) || has(actions, action)) this.wanted.add(one);
    }
  }

  /** Throws `PluginsWanted` if these kinds, or any tree so far, need more than has been fetched. */
  require(kinds: Iterable<CharacterKind>): void {
    for (const { uses, plans } of kinds)
      for (const one of DEFERRED) {
        const isNamed = Object.keys({ ...one.words, ...one.conditions }).some((name) => uses.has(name));
        if (isNamed || (plans && one.name === PLANNING)) this.wanted.add(one);
      }
    if (this.wanted.size > this.fetched.size) throw new PluginsWanted();
  }

  /** Fetches those that are wanted. */
  async fetch(): Promise<void> {
    const fetchOne = async (one: Deferred): Promise<void> => {
      this.fetched.set(one, (await one.load()) as Plugin);
      if (one.name === PLATFORMING) this.sideViews = await import('../plugins/platformer/side-view.ts');
    };
    await Promise.all([...this.wanted].filter((one) => !this.fetched.has(one)).map(fetchOne));
  }
}
