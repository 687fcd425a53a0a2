import type { Cast } from '../../character/cast/cast.ts';
import { latestChoice } from '../../character/cast/inspect/why.ts';
import { InputError } from '../../core/errors.ts';
import { distance, type Point } from '../../core/geometry.ts';
import { boardKey } from '../../decide/blackboard.ts';
import { isMap } from '../../rules/cursor.ts';
import type { Body, Scene } from './scene.ts';

/** The word that a character's latest tick ended on. */
export interface Purpose {
  /** Null when it ended on none, or the game drives it. */
  word: string | null;
  /** The word's first argument, as written; empty when it needs none. */
  subject: string;
  /** The word's place in the brain. */
  path: string | null;
  /** Whether the word before was cut short in that tick. */
  interrupted: boolean;
}

export function purposeOf({ cast }: Scene, { id, traits: { body = {} } }: Body): Purpose {
  const { action, path, interrupted } = latestChoice(cast.runtime.characters.get(id));
  const title = action !== null && Object.hasOwn(body, action) ? titleOf(body[action].do ?? action) : action;
  const [word = null, ...subject] = title?.split(' ') ?? [];
  return { word, subject: subject.join(' '), path, interrupted };
}

/** As `explain` would name a node that is one word. */
function titleOf(node: unknown): string {
  if (!isMap(node)) return String(node);
  if ('do' in node) return titleOf(node.do);
  const [word, given] = Object.entries(node).find(([key]) => key !== 'as' && key !== 'label') ?? [''];
  return `${word} ${isMap(given) ? (given.target ?? given.to ?? given.from) : given}`;
}

/** The id or place that a name stands for when only the brain knows: `target`, `it` or an entry of the blackboard. */
function heldInMind({ runtime }: Cast, id: string, name: string): unknown {
  const character = runtime.characters.get(id);
  if (!character) return undefined;
  if (name === 'target' || name === 'it') return character.seenState.target;
  const entry = (scope: 'character' | 'group'): unknown => character.board.entry(boardKey(name, null, scope));
  return entry('character') ?? entry('group');
}

/** The thing or place that a word's argument means to a character. Undefined when that cannot be told. */
export function subjectOf(scene: Scene, body: Body, subject: string): (Point & { id?: string }) | undefined {
  const { cast, bodies } = scene;
  const { kinds, things } = cast.scenario.rules.declared;
  if (things.has(subject)) return bodies.get(subject);
  if (kinds.includes(subject)) return latestSeen(scene, body, subject);
  const value = heldInMind(cast, body.id, subject) ?? valueOf(cast, body, subject);
  return typeof value === 'string' ? bodies.get(value) : isMap(value) ? (value as unknown as Point) : undefined;
}

/** What a kind's name means in a brain: the one most lately seen, and then the nearest. */
function latestSeen({ cast, bodies }: Scene, body: Body, sort: string): Body | undefined {
  const { frame, rules } = cast.scenario;
  const known = cast.beliefs(body.id).filter(({ id, kind }) => id !== body.id && rules.declared.isA(kind, sort));
  known.sort((a, b) => a.age - b.age || distance(body, frame.toCells(a)) - distance(body, frame.toCells(b)));
  return bodies.get(known[0]?.id);
}

/** Undefined for an expression that only a brain can evaluate. */
export function valueOf(cast: Cast, { id }: Body, written: unknown): unknown {
  if (typeof written === 'number') return written;
  try {
    return cast.evaluate(String(written), id);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
