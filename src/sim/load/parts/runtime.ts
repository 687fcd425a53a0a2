// Every part passes these on. A bundler makes a file for each set of modules that the same parts reach, so the runtime
// stays in one file only if every part reaches all of it. Otherwise it comes in dozens, which compress less well.
export { compileScenario } from '../../../character/cast/compile/compile-scenario.ts';
export { createCast } from '../../../character/cast/create-cast.ts';
