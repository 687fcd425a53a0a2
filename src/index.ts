export * from './character/index.ts';
export { InputError, type Problem, type ReadFile } from './core/index.ts';
export { type Level, loadLevel, textLevel } from './level/index.ts';
export { checkScenario, createSimulator, loadScenario, type ScenarioOptions } from './sim/index.ts';
export { readBrain, type ReadBrainOptions } from './decide/file/read-brain.ts';
