import type { Cause } from '../../../social/society.ts';
import { FEELINGS, type Weights } from '../../../social/weights.ts';
import type { Character } from '../../tasks/character.ts';
import type { Community } from './community.ts';
import type { Voice } from './voice.ts';

/** Whether a listener will do as it is asked: it will from 0 up. */
export interface Willingness {
  value: number;
  /** What that is the sum of. `line` is the key of a line that says it. */
  parts: { name: string; amount: number; line?: string; cause?: Cause }[];
}

export interface Ask {
  act: keyof Weights['leverage'];
  action?: string;
  target?: string | null;
  tool?: string | null;
  offer?: string;
}

export function willingnessOf(community: Community, listener: Character, speaker: Character, ask: Ask): Willingness {
  const { society, customs } = community;
  const { self, view, runtime } = listener;
  const leverage = society.weights.leverage[ask.act];
  // One who has only heard of a thing still knows whether it is a delicate matter.
  const [target, tool, offer] = [ask.target, ask.tool, ask.offer].map(
    (id) => view.thing(id ?? '') ?? runtime.world.thing(id ?? ''),
  );
  const commands = society.factions.above(speaker.self.id, self.id, true) !== undefined;
  const harm = Math.min(0, community.deeds.get(ask.action ?? '')?.liking ?? 0);
  const care = harm < 0 && target ? 1 + society.opinion(self.id, target.id, 'liking').value / 100 : 0;
  const parts: Willingness['parts'] = [
    {
      name: 'to begin with',
      amount: leverage.base ?? 0,
      line: ask.act === 'order' ? 'causeRank' : offer ? 'causeWorth' : 'causeStranger',
    },
    ...FEELINGS.map((name) => {
      const { value, reasons } = society.opinion(self.id, speaker.self.id, name);
      return {
        name,
        amount: value * (leverage[name] ?? 0),
        cause: reasons.find(({ amount }) => amount * value > 0),
        line: 'causeStranger',
      };
    }),
    { name: 'command', amount: commands ? (leverage.command ?? 0) : 0 },
    { name: 'worth', amount: offer ? customs.worth({ view, self, target: offer, tool: null }) || 0 : 0 },
    { name: 'harm', amount: harm * care, line: 'causeHarm' },
    ...customs.reluctance
      .filter(({ when }) => when({ view, self, target, tool }))
      .map(({ by, because }) => ({ name: because, amount: -by, line: because })),
  ].filter(({ amount }) => amount !== 0);
  return { value: parts.reduce((sum, { amount }) => sum + amount, 0), parts };
}

/** A cause of what the voice's owner feels for someone, as a sentence. */
export function sayCause(voice: Voice, cause: Cause | undefined, about: string): string {
  const thing = voice.noun(about);
  switch (cause?.type) {
    case 'kin':
      return voice.line('causeKin', { thing, kin: voice.kin(cause.kinship, about) });
    case 'faction':
      return voice.line(cause.from === cause.to ? 'causeFaction' : 'causeRival', {
        thing,
        faction: voice.word(cause.to),
      });
    case 'superior':
      return voice.line('causeSuperior', { thing, faction: voice.word(cause.faction) });
    case 'deed':
      return voice.line('causeDeed', { deed: voice.deed(cause.by, cause.what, cause.to) });
    default:
      return '';
  }
}

/** The weightiest reason against. */
export function sayRefusal(voice: Voice, { parts }: Willingness, speaker: string): string {
  const [worst] = [...parts].sort((a, b) => a.amount - b.amount);
  return worst ? sayCause(voice, worst.cause, speaker) || voice.line(worst.line ?? 'causeStranger') : '';
}
