import { placeOf, type Point } from '../../core/geometry.ts';
import { suggest } from '../../core/suggest.ts';
import type { Status } from '../../decide/tree.ts';
import { compareNearness, type Situation, type Thing, type View } from '../../rules/thing.ts';
import { describe } from '../../rules/wording.ts';
import { Character, type Runtime } from '../tasks/character.ts';
import { ticksUnseen } from '../tasks/words/conditions.ts';
import type { Actor } from '../tasks/game-words.ts';
import { moveTo, turnTo } from '../tasks/moving.ts';
import type { Deed } from '../tasks/runtime.ts';
import { noteSpeed } from '../tasks/word.ts';
import { Borrowing, untrackedFault } from './borrowing.ts';
import { IS_ASYNC } from './declarations.ts';
import { OWN_WORDS } from './lookup.ts';
import type { OwnWordSystem } from './system.ts';
import { pack } from './tape.ts';

/** One call of a game's function. */
export interface Consultation {
  /** The word's name, and the hook's if it is not the one that answers. */
  name: string;
  /** For an action: where its use keeps notes. Only an action may move the character. */
  user: string | null;
  /** What a recording answers if it never heard the question. */
  blank: unknown;
  /** Does again what the code did besides calling the actor. */
  redo?(deed: Deed): void;
}

const actors = new WeakMap<Character, GameActor>();

/** The face that a character, or whoever a rule is about, shows to the game's own code. */
export class GameActor implements Actor {
  readonly self: Thing;
  readonly view: View;
  readonly #situation: Situation;
  readonly #runtime: Runtime;
  readonly #character: Character | null;
  #user: string | null = null;
  #deeds: Deed[] | null = null;

  private constructor(situation: Situation, runtime: Runtime, character: Character | null) {
    this.self = situation.self as Thing;
    this.view = situation.view;
    this.#situation = situation;
    this.#runtime = runtime;
    this.#character = character;
  }

  /** A brain's words get the same actor each time. */
  static of(situation: Situation): GameActor {
    if (situation instanceof Character) {
      let actor = actors.get(situation);
      if (!actor) actors.set(situation, (actor = new GameActor(situation, situation.runtime, situation)));
      return actor;
    }
    const runtime = situation.view.runtime as Runtime;
    return new GameActor(situation, runtime, runtime.characters.get(situation.self?.id ?? '') ?? null);
  }

  /** Null for a thing that is no character, and in `won` and `lost`. */
  static characterOf(actor: GameActor): Character | null {
    return actor.#character;
  }

  static runtimeOf(actor: GameActor): Runtime {
    return actor.#runtime;
  }

  /** Calls the game's code, or lets a recording answer in its place. `values` tell one question from another. */
  static consult(actor: GameActor, about: Consultation, values: readonly unknown[], code: () => unknown): unknown {
    const [user, deeds, { tape, world }] = [actor.#user, actor.#deeds, actor.#runtime];
    [actor.#user, actor.#deeds] = [about.user, null];
    try {
      if (!tape) return code();
      // A sleeping brain would ask nothing, and a replay must find an answer for each tick.
      world.table.isRestless = true;
      const { self, target, tool, view } = actor;
      const subjects = [self, ...(actor.#situation instanceof Character ? [] : [target, tool]), ...values];
      const key = [about.name, ...subjects.map((one) => keyOf(one, view))].join(' ');
      const redo = about.redo ?? ((deed: Deed): void => actor.#redo(deed));
      return tape.answer({ key, blank: about.blank, view, world, redo }, actor.#character, (log) => {
        actor.#deeds = log;
        return code();
      });
    } finally {
      [actor.#user, actor.#deeds] = [user, deeds];
    }
  }

  /** Tells a recording what the code has had done. */
  static log(actor: GameActor, ...deed: Deed): void {
    actor.#deeds?.push(pack(deed, actor.view) as Deed);
  }

  get target(): Thing | null {
    return this.#situation.target;
  }

  get tool(): Thing | null {
    return this.#situation.tool;
  }

  /** Nothing tells when they are changed, so a brain that gets at them stays awake. */
  get notes(): Record<string, unknown> {
    this.#character?.stayAwake();
    return this.#character?.notes ?? {};
  }

  random(): number {
    GameActor.log(this, 'random');
    return this.#inBrain('random').random();
  }

  emit(name: string, data?: unknown): void {
    this.#inBrain('emit').emit(name, data);
  }

  sees(thing: Thing | string | null = null): boolean {
    const known =
      thing === null ? null : this.#character?.view.thing(typeof thing === 'object' ? thing.id : `${thing}`);
    return this.#character !== null && ticksUnseen(this.#character, known ?? null) === 0;
  }

  known(kind: string): Thing[] {
    const { self, view } = this;
    const { kinds, isA } = this.#runtime.world.rules.declared;
    if (!kinds.includes(kind)) throw new RangeError(`"${kind}" is not a kind. ${suggest(kind, kinds)}`);
    if (this.#character?.kind.interests.some((sort) => isA(kind, sort)) === false)
      throw new RangeError(`known("${kind}"): ${untrackedFault(kind)}`);
    const others = view.ofKind(kind).filter(({ id }) => id !== self?.id);
    return self && others.length > 1 ? others.sort((a, b) => compareNearness(self, a, b)) : others;
  }

  evaluate(expression: string): unknown {
    if (!this.#character) throw new TypeError('evaluate() needs a character, and this expression is about none.');
    return this.#system.borrowing.evaluate(this.#character, String(expression));
  }

  goTo(place: Point | null | undefined, { speed, within }: { speed?: number; within?: number } = {}): Status {
    const [character, goal] = [this.#inAction('goTo'), this.#placeOf(place, 'goTo')];
    for (const [name, value] of Object.entries({ speed, within }))
      if (value !== undefined && typeof value !== 'number')
        throw new TypeError(`goTo(): "${name}" must be a number, not ${describe(value)}.`);
    GameActor.log(this, 'goTo', goal, { speed, within });
    if (!goal) return character.fail('it has nowhere to go');
    return moveTo(character, goal, { speed: speed && noteSpeed(character, speed), within });
  }

  face(place: Point | null | undefined): void {
    const [character, point] = [this.#inAction('face'), this.#placeOf(place, 'face')];
    GameActor.log(this, 'face', point);
    character.stayAwake();
    if (point) turnTo(character, point);
  }

  run(word: string, given?: unknown): Status {
    const character = this.#inAction('run');
    GameActor.log(this, 'run', word, ...(given === undefined ? [] : [given]));
    const [loan, live] = Borrowing.loanOf(String(word), given);
    return this.#system.borrow(character, this.#user as string, loan, live);
  }

  fail(reason: string): 'failure' {
    GameActor.log(this, 'fail', reason);
    return this.#inBrain('fail').fail(String(reason));
  }

  get #system(): OwnWordSystem {
    return this.#runtime.systems.get(OWN_WORDS) as OwnWordSystem;
  }

  #redo([name, ...values]: Deed): void {
    const method = (['random', 'goTo', 'face', 'run', 'fail'] as const).find((known) => known === name);
    if (method) Reflect.apply(this[method], this, values);
  }

  /** Planners and menus try rules out, so what a rule asks must change nothing. */
  #inBrain(call: string): Character {
    if (this.#situation instanceof Character) return this.#situation;
    throw new TypeError(`${call}() is only for the words of a brain. A word in a rule must change nothing.`);
  }

  #inAction(call: string): Character {
    if (this.#user !== null) return this.#inBrain(call);
    throw new TypeError(`${call}() is only for an action, while it is being ticked.`);
  }

  #placeOf(place: unknown, call: string): Point | null {
    const point = asPlace(place, this.view, this.#runtime.world);
    if (point !== undefined) return point;
    throw new TypeError(`${call}() needs a place, { x, y } in cells, not ${describePlace(place)}.`);
  }
}

/** One of the cast's own things stays a thing. Undefined for what is no place. */
export function asPlace(value: unknown, ...views: View[]): Point | null | undefined {
  if (value === null || value === undefined) return null;
  const { id, x, y, z } = (value ?? {}) as Partial<Thing>;
  if (!Number.isFinite(x) || !Number.isFinite(y)) return undefined;
  const isThing = typeof id === 'string' && views.some((view) => view.thing(id) === value);
  return isThing
    ? (value as Thing)
    : placeOf({ x: x as number, y: y as number, z: Number.isFinite(z) ? z : undefined });
}

export function describePlace(value: unknown): string {
  const { x, y } = (value ?? {}) as Partial<Point>;
  return x === undefined && y === undefined ? describe(value) : `{ x: ${describe(x)}, y: ${describe(y)} }`;
}

/** A function that is not declared async may give a promise all the same. */
export function atOnce<Value>(name: string, value: Value): Value {
  if (typeof (value as Partial<Promise<unknown>> | null)?.then === 'function')
    throw new TypeError(`"${name}" ${IS_ASYNC}`);
  return value;
}

function keyOf(value: unknown, view: View): string {
  return (value as Partial<Thing> | null)?.id ?? JSON.stringify(pack(value, view));
}
