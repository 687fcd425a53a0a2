import type { Cast, CastOptions } from '../character/cast/cast.ts';
import type { Scenario } from '../character/cast/compile/scenario.ts';
import { createCast } from '../character/cast/create-cast.ts';
import type { TypedCast } from '../character/cast/typed/cast.ts';
import type { IfKnown, MaybeNamed, ScenarioNames } from '../character/cast/typed/names.ts';
import type { Intent } from '../character/world/intents.ts';
import { endAnimations } from './animations.ts';
import { crossBody, moveBody } from './bodies.ts';
import { type GameRules, RulesHost, withNotebook } from './game-rules.ts';
import { type Input, keysAt } from './inputs.ts';
import type { TypedRules } from './typed.ts';

export interface SimulatorOptions extends Omit<CastOptions, 'standIn'> {
  /** Keys that drive the player, in tick order, in place of its stand-in. */
  inputs?: readonly Input[];
  /** The game's own rules, such as damage and spawns. */
  rules?: GameRules<object>;
}

/** Gumption's own host. It keeps no state but the cast's, and reaches characters only as any game does. */
export interface Simulator {
  readonly cast: Cast;
  /** One tick: decide, move, act, and let time pass. */
  step(): void;
  /** Steps until that tick, or until the scenario is won or lost. `onTick` is called after each. */
  run(untilTick?: number, onTick?: () => void): void;
}

/**
 * One tick of any cast, as the simulator takes it. It leaves alone the intents for which `takes` gives true. With no
 * `takes`, the cast moves the bodies itself, and makes no object for a plain move.
 */
export function simulateTick(cast: Cast, takes?: (intent: Intent) => boolean): void {
  moveAndAct(cast, takes);
  cast.endTick();
}

function moveAndAct(cast: Cast, takes?: (intent: Intent) => boolean): void {
  // Whoever has wrapped these, as `record` does, must see each call.
  const isBulk = !takes && !Object.hasOwn(cast, 'step') && !Object.hasOwn(cast, 'slide');
  const all = isBulk ? cast.advance(true) : cast.step();
  // Taking one intent may remove a character whose own came earlier.
  const intents = takes
    ? all.filter((intent) => !takes(intent)).filter(({ id }) => cast.kindOf(id) !== undefined)
    : all;
  // An action is checked where everyone ends the tick, which is where the trace shows them.
  for (const intent of intents) {
    if (intent.type === 'move') moveBody(cast, intent);
    if (intent.type === 'cross') crossBody(cast, intent);
    if (intent.type === 'drive') cast.drive(intent);
  }
  for (const intent of intents) {
    if (intent.type === 'use') cast.perform(intent);
    if (intent.type === 'throw') cast.launch(intent);
  }
}

export interface TypedSimulator<Names extends ScenarioNames> extends Simulator {
  readonly cast: TypedCast<Names>;
}

/** A game with no graphics, in which the player's own brain plays him. A typed scenario gives a typed cast. */
export function createSimulator<Names extends ScenarioNames = ScenarioNames>(
  options: Omit<SimulatorOptions, 'rules'> & {
    scenario: MaybeNamed<Scenario, Names>;
    rules?: IfKnown<Names, TypedRules<Names, object>, GameRules<object>>;
  },
): IfKnown<Names, TypedSimulator<Names>, Simulator>;
export function createSimulator({ inputs, rules, scenario, ...options }: SimulatorOptions): Simulator {
  const cast = createCast({ ...options, scenario: rules ? withNotebook(scenario) : scenario, standIn: true });
  if (inputs) cast.press([]);
  const host = rules && new RulesHost(cast, rules);
  const step = (): void => {
    if (inputs) cast.press(keysAt(inputs, cast.tick + 1));
    endAnimations(cast);
    if (host) {
      host.beginTick();
      moveAndAct(cast, host.takes);
      host.endTick();
    } else simulateTick(cast);
    // With no brain and no keys, nobody is there to play its turn.
    if (cast.turn && cast.runtime.characters.get(String(cast.turn.id))?.brain === null) cast.endTurn();
  };
  return {
    cast,
    step,
    run(untilTick = cast.scenario.ticks, onTick) {
      while (cast.tick < untilTick && cast.outcome === 'running') {
        step();
        onTick?.();
      }
    },
  };
}
