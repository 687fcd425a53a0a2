import { inputError } from '../../../core/errors.ts';
import { checkFormat } from '../../../core/format.ts';
import { hash } from '../../../core/hash.ts';
import { findUnstorable } from '../../../core/plain-data.ts';
import { copyData } from '../../../decide/save.ts';
import * as fit from '../../../rules/fit.ts';

const CHARACTER_VERSION = 1;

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

const { anything, boolean, byName, list, map, nullable, number, optional, text } = fit;

const id = fit.name;
const place = { x: number, y: number, z: optional(number) };
const point = map(place);
const size = { w: fit.positive, h: fit.positive };
const bits = fit.numberThat('32 bits', (value) => value >>> 0 === value);
const random = fit.tuple(bits, bits, bits, bits);
const attributes = byName(nullable(fit.either('a value', number, boolean, text, point, list(point))));

const mind = map({
  format: optional(fit.whole),
  slots: optional(byName(fit.either('a slot', text, number))),
  notes: optional(byName(anything)),
  mail: optional(
    list(
      map({
        message: map({ name: text, data: anything, from: optional(text) }),
        delay: fit.amount,
      }),
    ),
  ),
  random: optional(random),
});

const belief = map({
  ...place,
  ...size,
  id,
  kind: text,
  facing: point,
  home: point,
  attributes,
  seenAt: fit.whole,
  source: text,
});

const character = map({
  driver: fit.oneOf('brain', 'keys', 'host'),
  keys: list(text),
  random,
  target: nullable(id),
  doing: nullable(text),
  answer: nullable(map({ ok: boolean, message: optional(text) })),
  /** Attempts that failed, and the tick from which each may be made again: null for never. */
  tried: list(fit.tuple(text, nullable(id), nullable(id), nullable(number))),
  /** What the game's own code has noted. */
  notes: byName(anything),
  /** By each word's place in the brain: the tick on which a `wait` ends, how far an action has got, and a patrol's stop. */
  waits: byName(number),
  progress: byName(map({ spent: number, asked: boolean }, 'keep')),
  patrols: byName(map({ stop: fit.count, restUntil: number })),
  mind,
  memory: list(belief),
  learned: fit.count,
  /** What was left out, in words that follow "without". */
  left: list(text),
  plugins: byName(anything),
});

const thing = map({
  id,
  isNumbered: boolean,
  kind: text,
  /** Null when it has its kind's. */
  size: nullable(map(size)),
  facing: point,
  attributes,
  readyAt: byName(number),
  character: nullable(character),
});

const travellers = map({
  /** Stand for the cast that it comes from, and for that cast's level. */
  cast: id,
  ground: id,
  tick: fit.count,
  hz: fit.numberThat('a rate', (hz) => hz >= 1 && hz <= 1000),
  /** The kinds whose things that cast has given ids to, as `guard-1`. */
  counted: list(text),
  origins: byName(id),
  /** The other things that it refers to, as far as that cast knew them. */
  others: byName(map({ kind: text, isCharacter: boolean })),
  /** The character, and then each thing after its holder. */
  things: list(thing, 1),
});

/** The `state` of an exported character in format 1. Places are in cells, and times in ticks of its old cast. */
export type Travellers = fit.Fitted<typeof travellers>;
export type CarriedThing = Travellers['things'][0];
export type CarriedCharacter = fit.Fitted<typeof character>;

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
  const checked = fit.fitted(travellers, copyData(state ?? null), ({ path }) =>
    damaged(`${['state', ...path].join('.')} is not as it should be`),
  );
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
