// Builders that check a scenario's names, and the types that carry those names into a game.
export { brain, define, type TypedBrain, type TypedDefinition } from './character/cast/typed/builders.ts';
export type {
  KindEntity,
  TypedCast,
  TypedEntity,
  TypedEvent,
  TypedIntent,
  TypedPercept,
  TypedScenario,
} from './character/cast/typed/cast.ts';
export type { NamesOf, Place, ScenarioNames } from './character/cast/typed/names.ts';
export type { TypedActor, TypedThing, TypedWords } from './character/cast/typed/words.ts';
export type { TypedHost } from './sim/host.ts';
export type { TypedSimulator } from './sim/simulator.ts';
export type { TypedHostOptions, TypedRules } from './sim/typed.ts';
