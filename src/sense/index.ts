export { Chart, type SavedChart } from './chart.ts';
export { Memory, type Sighting } from './memory.ts';
export { canSee, clearLine, createSight, type Eye, type Sight, sightShape } from './sight.ts';
