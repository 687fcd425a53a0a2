export * from './character/index.ts';
export { fetchFile, InputError, type Problem, type ReadFile } from './core/index.ts';
export { type Level, loadLevel, textLevel } from './level/index.ts';
export {
  checkScenario,
  createHost,
  createSimulator,
  type GameRules,
  type GameRun,
  type Host,
  type HostOptions,
  loadPrecompiled,
  loadScenario,
  playtest,
  type Precompiled,
  type PrecompiledOptions,
  precompileScenario,
  type ScenarioOptions,
} from './sim/index.ts';
export { readBrain, type ReadBrainOptions } from './decide/file/read-brain.ts';
