export type { Faction, Factions, Succession } from './factions.ts';
export type { Descent, Family } from './family.ts';
export { type Gender, kinDistance, type Kinship, kinTerm } from './kinship.ts';
export type { Claim, Rumour } from './rumours.ts';
export { type Cause, createSociety, type Deed, type Opinion, type SavedSociety, type Society } from './society.ts';
export type { Feeling, Feelings, SomeWeights, Weights } from './weights.ts';
