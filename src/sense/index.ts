export { Chart, type SavedChart } from './chart.ts';
export { Memory, type Sighting } from './memory.ts';
export { canSee, clearLine, createSight, type Eye, type Sight, sightShape } from './sight.ts';
export { soundDistance } from './hearing.ts';
export { type Evidence, type Temper, updateSuspicion } from './suspicion.ts';
export { fieldOfView, hasLineOfSight, type SightGrid } from './field-of-view.ts';
