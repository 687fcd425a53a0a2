import * as z from 'zod';
import '../../../core/no-eval.ts';
import { inputError } from '../../../core/errors.ts';
import { checkFormat } from '../../../core/format.ts';
import { hash } from '../../../core/hash.ts';
import { findUnstorable } from '../../../core/plain-data.ts';
import { copyData } from '../../../decide/save.ts';

export const CHARACTER_VERSION = 1;

/** What errors call the data. */
export const CHARACTER_FILE = '<character>';

/** A character and all that it holds, as data that JSON can hold. */
export interface ExportedCharacter {
  gumptionCharacter: number;
  /** The scenario that it comes from, and its id and kind there. */
  scenario: string;
  id: string;
  kind: string;
  /** Shows whether the rest is whole. */
  hash: string;
  state: unknown;
}

const id = z.string().min(1);
const point = z.object({ x: z.number(), y: z.number(), z: z.number().optional() });
const size = z.object({ w: z.number().positive(), h: z.number().positive() });
const random = z.tuple([z.uint32(), z.uint32(), z.uint32(), z.uint32()]);
const byName = <Entry extends z.ZodType>(entry: Entry): z.ZodRecord<z.ZodString, Entry> => z.record(z.string(), entry);
const attributes = byName(z.union([z.number(), z.boolean(), z.string(), z.null(), point, z.array(point)]));

const mind = z.object({
  format: z.int().optional(),
  slots: byName(z.union([z.string(), z.number()])).optional(),
  notes: byName(z.unknown()).optional(),
  mail: z
    .array(
      z.object({
        message: z.object({ name: z.string(), data: z.unknown().optional(), from: z.string().optional() }),
        delay: z.number().min(0),
      }),
    )
    .optional(),
  random: random.optional(),
});

const belief = z.object({
  ...point.shape,
  ...size.shape,
  id,
  kind: z.string(),
  facing: point,
  home: point,
  attributes,
  seenAt: z.int(),
  source: z.string(),
});

const character = z.object({
  driver: z.enum(['brain', 'keys', 'host']),
  keys: z.array(z.string()),
  random,
  target: id.nullable(),
  doing: z.string().nullable(),
  answer: z.object({ ok: z.boolean(), message: z.string().optional() }).nullable(),
  /** Attempts that failed, and the tick from which each may be made again: null for never. */
  tried: z.array(z.tuple([z.string(), id.nullable(), id.nullable(), z.number().nullable()])),
  /** What the game's own code has noted. */
  notes: byName(z.unknown()),
  /** By each word's place in the brain: the tick on which a `wait` ends, how far an action has got, and a patrol's stop. */
  waits: byName(z.number()),
  progress: byName(z.looseObject({ spent: z.number(), asked: z.boolean() })),
  patrols: byName(z.object({ stop: z.int().min(0), restUntil: z.number() })),
  mind,
  memory: z.array(belief),
  learned: z.int().min(0),
  /** What was left out, in words that follow "without". */
  left: z.array(z.string()),
  plugins: byName(z.unknown()),
});

const thing = z.object({
  id,
  isNumbered: z.boolean(),
  kind: z.string(),
  /** Null when it has its kind's. */
  size: size.nullable(),
  facing: point,
  attributes,
  readyAt: byName(z.number()),
  character: character.nullable(),
});

const travellers = z.object({
  /** Stand for the cast that it comes from, and for that cast's level. */
  cast: id,
  ground: id,
  tick: z.int().min(0),
  hz: z.number().min(1).max(1000),
  /** The kinds whose things that cast has given ids to, as `guard-1`. */
  counted: z.array(z.string()),
  origins: byName(id),
  /** The other things that it refers to, as far as that cast knew them. */
  others: byName(z.object({ kind: z.string(), isCharacter: z.boolean() })),
  /** The character, and then each thing after its holder. */
  things: z.array(thing).min(1),
});

/** The `state` of an exported character in format 1. Places are in cells, and times in ticks of its old cast. */
export type Travellers = z.output<typeof travellers>;
export type CarriedThing = Travellers['things'][0];
export type CarriedCharacter = z.output<typeof character>;

export function seal(scenario: string, state: Travellers): ExportedCharacter {
  const [{ id, kind }] = state.things;
  const whole = copyData({ gumptionCharacter: CHARACTER_VERSION, scenario, id, kind, state });
  return { ...whole, hash: hash(whole) };
}

/** Gives a copy of the state. Throws an `InputError` for data that is not whole. */
export function unseal(data: ExportedCharacter): Travellers {
  checkFormat(data?.gumptionCharacter, CHARACTER_VERSION, 'character', CHARACTER_FILE);
  const { gumptionCharacter, scenario, id, kind, state } = data;
  const damaged = (why: string): Error => inputError(CHARACTER_FILE, `this character is damaged: ${why}.`);
  const whole = { gumptionCharacter, scenario, id, kind, state };
  const fault = findUnstorable(whole, 'data');
  if (fault !== undefined) throw damaged(fault);
  if (hash(whole) !== data.hash) throw damaged('its contents do not match its hash');
  const { data: checked, error } = travellers.safeParse(copyData(state ?? null));
  if (error) throw damaged(`${['state', ...error.issues[0].path].join('.')} is not as it should be`);
  const ids = new Set<string>();
  for (const {
    id: own,
    attributes: { holder },
    character: mind,
  } of checked.things) {
    if (ids.has(own) || (ids.size === 0 ? !mind : !ids.has(String(holder)))) throw damaged(`"${own}" is out of place`);
    ids.add(own);
  }
  return checked;
}
