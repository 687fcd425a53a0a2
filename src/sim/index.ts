export { scenarioJsonSchema } from '../character/cast/compile/json-schema.ts';
export { type Input, parseInputs } from './inputs.ts';
export {
  checkScenario,
  type Definitions,
  readDefinitions,
  loadScenario,
  type ScenarioOptions,
} from './load/load-scenario.ts';
export { loadPrecompiled, type Precompiled, type PrecompiledOptions } from './load/load-precompiled.ts';
export { precompileScenario } from './load/precompile.ts';
export { drawPicture, type PictureOptions } from './picture.ts';
export { createSimulator, simulateTick, type Simulator, type SimulatorOptions } from './simulator.ts';
export { type GameModule, readGameModule } from './game-module.ts';
export type { GameRules, GameRun } from './game-rules.ts';
export { Story } from './story.ts';
export { traceHeader, type TraceHeader, traceTick, type TraceTick } from './trace.ts';
export { drawShapes, type Pen, type Placing } from './canvas.ts';
export { type LevelView, viewOf } from './level-view.ts';
export { type Look, lookOf, ownerColour } from './looks.ts';
export { openRecording, type Playback, replayCall } from './playback.ts';
export { createHost, type Engine, type Host, type HostOptions } from './host.ts';
export { playtest, type PlaytestReport } from './playtest.ts';
export { type Difference, firstDifference } from './difference.ts';
