import type { Claim } from '../../../social/rumours.ts';

/** An action from the rules, for the listener to do. */
export interface Favour {
  action: string;
  target: string | null;
  tool: string | null;
}

export type Question =
  | { act: 'where' | 'whoIs' | 'whoHas' | 'whatOpens' | 'thinkOf'; about: string }
  | { act: 'whether'; claim: Claim & { type: 'is' } }
  | { act: 'howTo'; action: string; about: string }
  | { act: 'whyDoing' };

export type Demand =
  { act: 'request' | 'order' | 'threaten'; favour: Favour } | { act: 'trade'; favour: Favour; offer: string };

/** What can be said, apart from its wording. */
export type Sentence =
  { act: 'greet' | 'thank' | 'insult' | 'leave' } | { act: 'tell'; claim: Claim } | Question | Demand;

/** The keys of the lines that every language must have. */
export const LINE_KEYS = [
  'greet thank insult leave tell request order threaten trade where whoIs whoHas whatOpens thinkOf whether howTo whyDoing',
  'greeted thanked insulted left believed doubted knew caught agreed obeyed cowed traded refused unable unknown silent yes no',
  'is near has opens did here self stranger kin rank steps simply then cannot idle busy dutiful failed',
  'loves likes neutral dislikes hates causeKin causeFaction causeRival causeSuperior causeDeed causeStranger causeRank causeWorth causeHarm',
  'verb verbOn verbWith verbDid stateTrue stateFalse stateChoice many',
]
  .join(' ')
  .split(' ');

/** The keys of the pieces of menus, each of which is the line `piece.KEY`. */
export const PIECE_KEYS =
  'ask tell request order threaten trade greet thank insult leave where whoIs whoHas whatOpens thinkOf whether howTo whyDoing is near has opens did inReturn'.split(
    ' ',
  );
