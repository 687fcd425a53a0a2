export const FEELINGS = ['liking', 'trust', 'fear'] as const;

export type Feeling = (typeof FEELINGS)[number];

/** From -100 to 100. What is left out is 0. */
export type Feelings = Partial<Record<Feeling, number>>;

/** What a listener's willingness is made of: each feeling times its weight, and a sum for one who commands it. */
export type Leverage = Feelings & { base?: number; command?: number };

export interface Weights {
  /** The baseline towards the nearest kin, which is divided by the distance for others; and towards a superior. */
  kin: Feelings;
  superior: Feelings;
  /** Times the stance between their factions. */
  faction: Feelings;
  /** The furthest that counts as kin, and the liking from which someone is a friend. */
  kinRange: number;
  friend: number;
  /** The share of a victim's feelings that kin and friends have. */
  sympathy: number;
  /** Seconds in which a memory fades to nothing. */
  fades: number;
  /** How many memories, and how many rumours, each can hold; and how many of one deed by one person count. */
  memories: number;
  repeats: number;
  /** How sure of a rumour it must be to believe it, from 0 to 1. */
  belief: number;
  /** Seconds after which a rumour that proves wrong is taken to have been overtaken, and is not held against the teller. */
  stale: number;
  /** How each of these is felt. */
  deeds: Record<'greet' | 'thank' | 'insult' | 'threaten' | 'lie', Feelings>;
  leverage: Record<'ask' | 'request' | 'order' | 'trade' | 'threaten', Leverage>;
  /** With a willingness below this, it answers with a lie. */
  lies: number;
}

export type SomeWeights = Partial<Omit<Weights, 'deeds' | 'leverage'>> & {
  [Part in 'deeds' | 'leverage']?: Partial<Weights[Part]>;
};

const USUAL: Weights = {
  kin: { liking: 60, trust: 60 },
  superior: { trust: 20, fear: 20 },
  faction: { liking: 20, trust: 20 },
  kinRange: 4,
  friend: 30,
  sympathy: 0.6,
  fades: 1800,
  memories: 48,
  repeats: 3,
  belief: 0.3,
  stale: 120,
  deeds: {
    greet: { liking: 2 },
    thank: { liking: 3 },
    insult: { liking: -30 },
    threaten: { liking: -35, trust: -20, fear: 30 },
    lie: { liking: -15, trust: -50 },
  },
  leverage: {
    ask: { base: 20, liking: 1, fear: 0.5, command: 100 },
    request: { base: 0, liking: 1, trust: 0.2, command: 40 },
    order: { base: -40, liking: 0.2, fear: 0.5, command: 150 },
    trade: { base: -5, liking: 0.5, trust: 0.2 },
    threaten: { base: -20, fear: 1 },
  },
  lies: -40,
};

export function withUsualWeights(given: SomeWeights = {}): Weights {
  return {
    ...USUAL,
    ...given,
    deeds: { ...USUAL.deeds, ...given.deeds },
    leverage: { ...USUAL.leverage, ...given.leverage },
  };
}
