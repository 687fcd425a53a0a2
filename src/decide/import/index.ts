export { getEntry, getInput, setEntry, setOutput } from './btcpp/blackboard.ts';
export type { ImportedTrees, TreeFormat } from './imported.ts';
export { loadTrees, readTrees } from './read.ts';
export type { ImportOptions, SourceNode, SourceTree } from './source.ts';
