export { type Input, parseInputs } from './inputs.ts';
export { checkScenario, loadScenario, type ScenarioOptions } from './load-scenario.ts';
export { drawPicture, type PictureOptions } from './picture.ts';
export { createSimulator, type Simulator, type SimulatorOptions } from './simulator.ts';
export { Story } from './story.ts';
export { traceHeader, type TraceHeader, traceTick, type TraceTick } from './trace.ts';
