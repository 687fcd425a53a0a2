/** Headings, and the fields under each. A field that is under none goes under "Other", so none is ever missing. */
export type Layout = Record<string, readonly string[]>;

/** `sight.*` shows that field's own fields in its place. */
export const KIND_LAYOUT: Layout = {
  '': ['is', 'size', 'solid', 'brain', 'speed', 'attributes', 'can'],
  Look: ['look.*'],
  Senses: ['sight.*', 'hearing', 'footsteps', 'shares', 'familiar', 'map', 'doors', 'knows', 'suspicion'],
  Motives: ['motives.*'],
  Combat: ['poise', 'team', 'projectile', 'missile'],
  Movement: ['givesWay', 'abilities', 'bias'],
  'Seen from the side': ['physics', 'lift'],
  'As an object': ['offers', 'enables', 'blocks', 'openWith', 'conceals', 'gone'],
  'As a place of work': ['capacity', 'queue', 'slots'],
  Turns: ['turn.*'],
  Control: ['controls', 'group', 'thinkEvery', 'body'],
};

/** These headings start open for a kind with a brain. Others do only when they hold something. */
export const OF_A_CHARACTER = ['Senses', 'Motives'];

export const ACTION_LAYOUT: Layout = {
  '': ['target', 'tool', 'reach', 'duration', 'cooldown', 'cost', 'requires', 'verify', 'effects'],
  'Items and things': ['takes', 'gives', 'removes', 'makes', 'throws'],
  Combat: ['windup', 'recover', 'ends', 'points', 'hit', 'aim'],
  'Heard and felt': ['noise', 'felt'],
};

export const JOB_LAYOUT: Layout = {
  '': ['for', 'priority', 'when', 'do', 'goal', 'task'],
  'Who takes it': ['by', 'within', 'who', 'skill', 'while'],
  'Where, and how many': ['at', 'most', 'drops'],
};

/** These have tabs of their own. */
export const SECTIONS = {
  attributes: { title: 'Attributes', noun: 'attribute' },
  kinds: { title: 'Objects', noun: 'object' },
  actions: { title: 'Actions', noun: 'action' },
  world: { title: 'World', noun: 'world attribute' },
  jobs: { title: 'Jobs', noun: 'job' },
};

/** The pages of the Scenario tab, and the top-level fields on each. */
export const TOPICS: Layout = {
  General: [
    'summary',
    'player',
    'won',
    'lost',
    'expect',
    'hz',
    'ticks',
    'budget',
    'tile',
    'name',
    'version',
    'include',
  ],
  'Level rules': ['level.*'],
  'Named things': ['things.*'],
  Placing: ['place', 'deal'],
  Items: ['items.*'],
  Blackboard: ['blackboard.*'],
  'Stored trees': ['trees.*'],
  Tasks: ['tasks.*'],
  Clock: ['clock.*'],
  Teams: ['teams.*'],
  Turns: ['turns', 'moves'],
  Navigation: ['navigation.*'],
  Tactics: ['tactics.*'],
  Society: ['society.*'],
  Wording: ['language', 'lines', 'nouns', 'verbs', 'states', 'grammar'],
  'Game’s words': ['words.*'],
};

export function keyOf(field: string): string {
  return field.replace('.*', '');
}

/** The layout's fields that exist, and the rest of `keys` under "Other". */
export function completed(layout: Layout, keys: readonly string[]): Layout {
  const placed = Object.values(layout).flat().map(keyOf);
  const all = { ...layout, Other: keys.filter((key) => !placed.includes(key)) };
  return Object.fromEntries(
    Object.entries(all)
      .map(([heading, fields]) => [heading, fields.filter((field) => keys.includes(keyOf(field)))] as const)
      .filter(([, fields]) => fields.length > 0),
  );
}
