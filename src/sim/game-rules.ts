import type { Cast } from '../character/cast/cast.ts';
import type { Scenario } from '../character/cast/compile/scenario.ts';
import type { CastEvent, Intent } from '../character/world/intents.ts';
import { findUnstorable } from '../core/plain-data.ts';
import { createRandom, type Random, randomFloat } from '../core/random.ts';
import { listNames, suggest } from '../core/suggest.ts';

/** What a game's rules are given, in one run. */
export interface GameRun<Notes = Record<string, unknown>> {
  readonly cast: Cast;
  /** Plain data that is empty when a run starts, and is saved with the cast. */
  readonly notes: Notes;
  /** From 0 up to 1, by the run's seed. It leaves the characters' luck as it was. */
  random(): number;
}

/** What the game would do to the world, such as damage and spawns, for a run without the game. */
export interface GameRules<Notes = Record<string, unknown>> {
  /** At tick 0. A save that is then loaded replaces all that it did. */
  onStart?(run: GameRun<Notes>): void;
  /** Sees each intent first. True means that the rules have dealt with it. */
  onIntent?(intent: Intent, run: GameRun<Notes>): unknown;
  /** For each event of a tick, those that the rules cause included. */
  onEvent?(event: CastEvent, run: GameRun<Notes>): void;
  /** Once a tick, after everyone has moved and acted, and before what is `gone` is removed. */
  onTick?(run: GameRun<Notes>): void;
}

const HOOKS = ['onStart', 'onIntent', 'onEvent', 'onTick'] as const;
/** In one tick, rules may cause so many events, and so many more for each that they were told of. */
const MOST_CAUSED = { events: 10_000, each: 10 };
/** The notes' key among a save's plugins. */
export const RULES_NOTES = "the game's rules";

/** Why these cannot be a game's rules, if they cannot. */
export function faultOfRules(rules: unknown): string | undefined {
  const shape = `"rules" must be an object with any of the functions ${listNames(HOOKS)}.`;
  if (typeof rules !== 'object' || rules === null || Array.isArray(rules)) return shape;
  const hooks = rules as Record<string, unknown>;
  for (const name of Object.keys(hooks)) {
    const isMeantAsHook = /^(on[A-Z_a-z]|(start|intent|event|tick)$)/.test(name) && typeof hooks[name] === 'function';
    if (isMeantAsHook && !HOOKS.some((hook) => hook === name))
      return `"${name}" is not a hook of "rules". ${suggest(name, HOOKS)}`;
  }
  const given = HOOKS.filter((name) => hooks[name] !== undefined);
  if (given.length === 0 && Object.keys(hooks).length > 0) return shape;
  for (const name of given) {
    const hook = hooks[name];
    if (typeof hook !== 'function') return `"rules.${name}" must be a function.`;
    if (hook.constructor.name === 'AsyncFunction') return `"rules.${name}" is async, but a tick cannot wait for it.`;
  }
  return undefined;
}

/** Keeps the notes inside the cast, so that its saves, snapshots and hash hold them. */
class Notebook {
  notes: Record<string, unknown> = {};

  save(): unknown {
    const fault = findUnstorable(this.notes, 'notes');
    if (fault !== undefined) throw new TypeError(`The notes of the game's rules must be plain data, but ${fault}.`);
    return Object.keys(this.notes).length > 0 ? this.notes : undefined;
  }

  load(saved: unknown): void {
    this.notes = (saved ?? {}) as Record<string, unknown>;
  }
}

/** The same scenario, whose casts have room for the notes of a game's rules. */
export function withNotebook(scenario: Scenario): Scenario {
  return { ...scenario, systems: new Map([...scenario.systems, [RULES_NOTES, () => new Notebook()]]) };
}

/** Applies a game's rules to a cast whose scenario came from `withNotebook`. */
export class RulesHost {
  /** Undefined when the rules take no intent, which keeps the simulator on its bulk path. */
  readonly takes: ((intent: Intent) => boolean) | undefined;
  private readonly rules: GameRules<object>;
  private readonly run: GameRun<object>;
  private luck: Random | null = null;
  private eventsTold = 0;

  constructor(cast: Cast, rules: GameRules<object>) {
    const fault = faultOfRules(rules);
    if (fault !== undefined) throw new TypeError(fault);
    this.rules = rules;
    this.run = {
      cast,
      get notes() {
        return (cast.runtime.systems.get(RULES_NOTES) as Notebook).notes;
      },
      // Each tick has a stream of its own, so luck needs no saving.
      random: () => randomFloat((this.luck ??= createRandom(cast.seed, `${RULES_NOTES} at ${cast.tick}`))),
    };
    // The rules may remove a character while the intents are being handed out.
    this.takes =
      rules.onIntent &&
      ((intent) => cast.kindOf(intent.id) === undefined || rules.onIntent?.(intent, this.run) === true);
    rules.onStart?.(this.run);
  }

  beginTick(): void {
    this.luck = null;
    this.eventsTold = 0;
  }

  endTick(): void {
    this.tellEvents();
    this.rules.onTick?.(this.run);
    this.tellEvents();
    this.run.cast.endTick();
    this.tellEvents();
  }

  private tellEvents(): void {
    const { rules, run } = this;
    if (!rules.onEvent) return;
    const most = MOST_CAUSED.events + MOST_CAUSED.each * run.cast.events.length;
    for (let { events } = run.cast; this.eventsTold < events.length; { events } = run.cast) {
      if (events.length > most) throw new RangeError('"rules.onEvent" keeps causing events, which call it again.');
      for (const end = events.length; this.eventsTold < end;) rules.onEvent(events[this.eventsTold++], run);
    }
  }
}
