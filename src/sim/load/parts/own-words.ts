export * from '../../../character/game/own-words.ts';
export * from './runtime.ts';
