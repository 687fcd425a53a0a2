import { Cursor, isMap } from '../../rules/cursor.ts';
import { parseSource } from '../../rules/document.ts';
import { fields, optional } from '../../rules/fields.ts';
import { checkName } from '../../rules/lists.ts';
import { soundPart } from '../../rules/shape.ts';
import type { FunctionWord, Member, Vocabulary } from '../../rules/terms.ts';
import type { Brain } from '../brain.ts';
import { wait } from '../nodes.ts';
import type { BrainOptions } from '../options.ts';
import { compileBody, compileBrain, compileTrees } from './compile.ts';
import { NODE_CHECKS } from './node-checks.ts';
import { bodySchema, brainSchema, treesSchema } from './schema.ts';
import type { BrainScope, Fields } from './scope.ts';
import { compileSeconds } from './values.ts';

export interface ReadBrainOptions<Agent> extends Omit<BrainOptions<Agent>, 'conditions' | 'trees' | 'precompiled'> {
  /** Names the text in errors. */
  file?: string;
  /** The properties of an agent, and of its targets, that expressions may read. A `thing` is another such object. */
  fields?: Record<string, 'number' | 'boolean' | 'text' | 'thing'>;
  conditions?: Record<string, (agent: Agent) => boolean>;
}

const fileSchema = fields({ brain: brainSchema, trees: optional(treesSchema), body: optional(bodySchema) });

/** A brain in YAML or JSON for a game's own objects, with no level or rules. Throws an InputError that lists every fault. */
export function readBrain<Agent extends object>(text: string, options: ReadBrainOptions<Agent> = {}): Brain<Agent> {
  const source = parseSource(text, options.file ?? '<brain>');
  const at = new Cursor(source);
  const definition = soundPart(fileSchema, source.data, at);
  const scope = scopeOf(options);
  return at.checked(() => {
    const trees = compileTrees<Agent>(definition?.trees ?? {}, at.at('trees'));
    const body = { ...options.body, ...compileBody(definition?.body ?? {}, scope, at.at('body')) };
    return compileBrain(definition?.brain ?? 'fail', scope, { ...options, trees, body }, at.at('brain'));
  });
}

function scopeOf<Agent>(options: ReadBrainOptions<Agent>): BrainScope<Agent> {
  const { actions = {}, conditions = {}, targets = {} } = options;
  return {
    vocabulary: vocabularyOf(options),
    checks: NODE_CHECKS,
    conditions: Object.keys(conditions),
    words: [...Object.keys(actions), 'wait'],
    leaf(name, node, { vocabulary }, _, at) {
      const given = node[name];
      if (!Object.hasOwn(actions, name)) return wait(compileSeconds(given, vocabulary, at));
      return { type: 'act', name, args: isMap(given) ? given : given === null ? undefined : { value: given } };
    },
    targets: (name, at) => (checkName(name, Object.keys(targets), 'a list of targets', at) ? targets[name] : () => []),
  };
}

function vocabularyOf<Agent>({ fields: types = {}, conditions = {} }: ReadBrainOptions<Agent>): Vocabulary<Agent> {
  const members = new Map<string, Member<Agent>>(
    Object.entries(types).map(([name, type]) => [
      name,
      { type, read: type === 'thing' ? (owner: Fields) => owner[name] ?? null : (owner: Fields) => owner[name] },
    ]),
  );
  const functions = new Map<string, FunctionWord<Agent>>(
    Object.entries(conditions).map(([name, call]) => [name, { takes: [], gives: 'boolean', varies: true, call }]),
  );
  return {
    members,
    functions,
    names: [...members.keys(), ...functions.keys()],
    name(name) {
      const member = members.get(name);
      return member && { type: member.type, evaluate: member.read as (agent: Agent) => unknown };
    },
  };
}
