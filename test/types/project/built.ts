// A game whose scenario is made with the typed builders.
import { checkScenario, createCast, loadScenario, type ScenarioDefinition } from 'gumption';
import { act, con, createBrain, sel, seq } from 'gumption/decide';
import { type Actor, brain as plainBrain, define as plainDefine, type KindDefinition } from 'gumption';
import { type Plugin, number, word, z } from 'gumption/plugin';
import { brain, define, type NamesOf, type TypedCast } from 'gumption/typed';
import { same } from './same.js';

export const words = define.words({
  conditions: {
    isNight: (actor) => actor.random() < 0.5,
    fears: { params: { who: 'thing' }, test: (actor, who) => who.x > actor.self.x },
  },
  values: {
    aggro: { type: 'number', get: (actor) => actor.known('player').length },
    price: { type: 'number', params: { count: 'number' }, get: (_, count) => count * 2 },
  },
  actions: {
    bark: (actor, loudness) => (actor.emit('bark', loudness), 'success'),
    dash: {
      params: { to: 'place', speed: { type: 'number', default: 5 }, gait: { values: ['walk', 'run'], optional: true } },
      start: (_, given) =>
        void same<typeof given, { to: { x: number; y: number }; speed: number; gait: 'walk' | 'run' | undefined }>(
          true,
        ),
      tick: (actor, { to, speed }) => actor.goTo(to, { speed }),
    },
  },
});
define.words({ actions: { rest: (actor) => actor.run('idle') }, values: { one: { type: 'number', get: () => 1 } } });
define.words({
  // @ts-expect-error Property 'sped' does not exist
  actions: { dash: { params: { to: 'place', speed: 'number' }, tick: (actor, { to, sped }) => actor.goTo(to, sped) } },
});
define.words({
  // @ts-expect-error 'number' is not assignable to parameter of type 'Point'
  actions: { dash: { params: { speed: 'number' }, tick: (actor, { speed }) => actor.goTo(speed) } },
});
// @ts-expect-error 'string' is not assignable to type 'number'
define.words({ values: { aggro: { type: 'number', get: (actor) => actor.self.id } } });
// @ts-expect-error "done"
define.words({ actions: { rest: (actor) => (actor.face(null), 'done') } });
// @ts-expect-error "numbr"
define.words({ actions: { rest: { params: { time: 'numbr' }, tick: () => 'success' } } });
// @ts-expect-error never
define.words({ action: {} });

const attributes = {
  health: define.attribute({ min: 0, max: 10, default: 10 }),
  haste: define.attribute({ default: 1 }),
  mood: define.attribute({ values: ['calm', 'angry'] }),
  post: define.attribute({ type: 'place' }),
};
const hit = define.action({
  target: 'player',
  reach: '1 + haste',
  cooldown: '1s',
  effects: { 'target.health': 'target.health - 1', mood: 'angry', 'world.alarm': 1 },
});
export const guard = define.kind({
  speed: '3 * haste',
  sight: { range: '9 * haste' },
  attributes: { health: 5, mood: 'calm' },
  can: ['hit'],
  brain: brain.machine({
    initial: 'REST',
    states: {
      REST: brain.priority(
        brain.when((actor) => actor.self.x > 3, brain.do('dash', { to: 'post', gait: 'run' })),
        brain.when('received(poke) and aggro > price(2)', brain.do('bark', 3)),
        brain.if('isNight', brain.do('takeCover', { from: 'player', firing: 'hit' }), 'patrol'),
      ),
      ATTACK: {
        onEnter: brain.steps(brain.do('broadcast', 'alarm'), brain.do('set', { sightings: 'sightings + 1' })),
        do: brain.random([2, brain.do('hit', 'player')], [1, brain.subtree('hunt', { prey: 'player' })]),
      },
    },
    transitions: [
      { from: 'any', to: 'ATTACK', on: 'alarm' },
      { from: ['ATTACK'], to: 'REST', after: '5s', when: (actor) => !actor.sees('player') },
    ],
  }),
});
const rest = {
  player: 'player',
  attributes,
  world: { alarm: { default: 0 } },
  blackboard: { sightings: { default: 0 } },
  actions: { hit },
  trees: { hunt: brain.when('sees($prey)', brain.do('chase', '$prey')) },
} as const;
export const keep = define.scenario(
  { ...rest, kinds: { player: { attributes: { health: 10 } }, guard, captain: { is: 'guard' }, rock: null } },
  { words },
);
export const scenario = await loadScenario(keep);
export const cast = createCast({ scenario });
await checkScenario(keep);
export const plain: ScenarioDefinition = keep;

type Names = NamesOf<typeof keep>;
same<typeof cast, TypedCast<Names>>(true);
same<keyof Names['kinds'], 'player' | 'guard' | 'captain' | 'rock'>(true);
same<Names['kinds']['captain'], { attributes: 'health' | 'mood'; states: 'REST' | 'ATTACK' }>(true);
same<Names['kinds']['rock'], { attributes: never; states: never }>(true);
same<Names['actions'], 'hit'>(true);
same<Names['messages'], 'alarm' | 'poke'>(true);
same<Names['trees'], { hunt: 'prey' }>(true);
same<Names['attributes']['mood'], 'calm' | 'angry'>(true);
cast.whyNot('guard-1', 'chase');
// @ts-expect-error "gaurd"
cast.add('gaurd', { x: 1, y: 1 });
// @ts-expect-error "alrm"
cast.send('guard-1', 'alrm');
// @ts-expect-error Did you mean 'health'?
void cast.entity('player')?.attributes.helth;

define.scenario(
  {
    ...rest,
    kinds: {
      player: {},
      // @ts-expect-error 'chsae' is not an action or a word
      a: { brain: brain.priority('idle', brain.do('chsae', 'player')) },
      // @ts-expect-error 'idel' is not an action or a word
      b: { brain: { priority: [plainBrain.do('idle'), { when: 'isNight', do: 'idel' }] } },
      // @ts-expect-error 'plyer' is not a kind
      c: { brain: brain.do('chase', 'plyer') },
      // @ts-expect-error 'helth' is not a kind, an attribute
      d: { brain: brain.when('sees(player) and helth<3', 'idle') },
      // @ts-expect-error 'isNigt' is not
      e: { brain: brain.until('isNigt', 'idle') },
      // @ts-expect-error 'withn' is not a parameter of takeCover
      f: { brain: brain.do('takeCover', { from: 'player', withn: 3 }) },
      // @ts-expect-error 'sped' is not a parameter of dash
      g: { brain: brain.do('dash', { to: 'post', sped: 3 }) },
      // @ts-expect-error true is not a number
      h: { brain: brain.do('dash', { to: 'post', speed: true }) },
      // @ts-expect-error 'trot' is not one of the choices
      i: { brain: brain.do('dash', { to: 'post', gait: 'trot' }) },
      // @ts-expect-error 3 is not a place
      j: { brain: brain.do('goTo', 3) },
      // @ts-expect-error chase needs 'target'
      k: { brain: 'chase' },
      // @ts-expect-error 'RETRET' is not a state
      m: { brain: { machine: { states: { RETREAT: 'idle' }, transitions: [{ from: 'any', to: 'RETRET' }] } } },
      // @ts-expect-error 'hnt' is not a stored tree
      n: { brain: brain.subtree('hnt') },
      // @ts-expect-error 'pray' is not a parameter of the tree hunt
      o: { brain: brain.subtree('hunt', { pray: 'player' }) },
      // @ts-expect-error 'sighting' is not a parameter of set
      p: { brain: brain.do('set', { sighting: 1 }) },
      // @ts-expect-error 'flinsh' is not one of the body's actions
      q: { body: { flinch: { do: { wait: '1s' } } }, brain: brain.ask('flinsh') },
      // @ts-expect-error 'romm' is not an action or a word
      r: { brain: brain.utility({ options: { romm: { score: 'health / 10' } } }) },
      // @ts-expect-error a list or a function is not a node
      list: { brain: ['idle'] },
      // @ts-expect-error this is not a boolean
      vague: { brain: { when: (actor) => actor.self.x, do: 'idle' } },
      // @ts-expect-error must take an Actor
      other: { brain: act<{ fuel: number }>('burn', ({ fuel }) => (fuel > 0 ? 'running' : 'failure')) },
      // @ts-expect-error 'hitt' is not an action
      s: { can: ['hit', 'hitt'] },
      // @ts-expect-error 'plyer' is not a kind
      t: { knows: 'plyer' },
      // @ts-expect-error 'helth' is not an attribute
      u: { attributes: { helth: 3 } },
      // @ts-expect-error health cannot be 'full'
      v: { attributes: { health: 'full' } },
      // @ts-expect-error mood cannot be 'angy'
      w: { attributes: { mood: 'angy', post: [3, 4] } },
      // @ts-expect-error 'hast' is not
      z: { speed: '3 * hast' },
    },
  },
  { words },
);
define.scenario({
  attributes,
  // @ts-expect-error 'plyer' is not a kind
  player: 'plyer',
  // @ts-expect-error 'gaurd' is not a kind
  place: { gaurd: { count: 2 } },
  // @ts-expect-error 'gaurd' is not a kind
  level: { file: 'keep.txt', spawn: { S: 'gaurd' } },
  // @ts-expect-error 'helth' is not an attribute
  things: { boss: { kind: 'player', at: [1, 1], helth: 3 } },
  // @ts-expect-error 'helth' is not
  lost: 'player.helth <= 0',
  kinds: { player: {} },
  actions: {
    // @ts-expect-error 'plyer' is not a kind
    a: { target: ['plyer'] },
    // @ts-expect-error 'helth' is not an attribute
    b: { target: 'player', effects: { 'target.helth': 0 } },
    // @ts-expect-error true is not a number
    c: { effects: { health: true } },
    // @ts-expect-error 'helth' is not
    d: { requires: ['health > 1', { that: 'helth < 9' }] },
  },
});
// @ts-expect-error 'plyer' is not a kind
define.scenario({ ...rest, kinds: { player: { brain: brain.subtree('hunt', { prey: 'plyer' }) } } });
define.scenario({
  // @ts-expect-error 'orks' is not the team of any kind
  teams: { men: { enemies: ['orks'] } },
  // @ts-expect-error 'arow' is not a kind
  actions: { shoot: { target: 'orc', windup: '1s', aim: { speed: 9, projectile: 'arow' } } },
  kinds: { man: { team: 'men', brain: brain.do('chooseTarget', 'enemy') }, orc: { team: ['orcs', 'men'] } },
});
// @ts-expect-error this default cannot be 'sad'
define.scenario({ attributes: { mood: { values: ['calm', 'angry'], default: 'sad' } } });
// @ts-expect-error 'hit' is not in this kind's 'can'
define.scenario({ actions: { hit: {}, open: {} }, kinds: { guard: { can: 'open', brain: 'hit' } } });
const hunter = <const Prey extends string>(prey: Prey) => brain.when(`sees(${prey})`, brain.do('chase', prey));
// @ts-expect-error 'shep' is not a kind
define.scenario({ kinds: { sheep: { brain: hunter('sheep') }, wolf: { brain: hunter('shep') } } });
// @ts-expect-error 'spede' is not a field here
define.scenario({ kinds: { guard: { solid: true, spede: 3 } } });
// @ts-expect-error 'alrm' is not a known message
define.scenario({ kinds: { guard: { brain: brain.when('received(alarm)', brain.do('send', 'alrm')) } } });
define.scenario(
  { kinds: { a: { brain: { con: 'isDay' } } } },
  { words: { conditions: { isDay: (actor) => !actor.target } } },
);
// @ts-expect-error 'boolean' is not assignable
define.scenario({ kinds: { guard: { speed: Boolean(1) } } });
// @ts-expect-error 'alrm' is not a known message
define.scenario({ kinds: { guard: { brain: brain.when('received(alrm)', 'idle') } } }, { messages: ['alarm'] });
// @ts-expect-error Did you mean '"RETREAT"'?
brain.machine({ states: { REST: 'idle', RETREAT: 'roam' }, transitions: [{ from: 'REST', to: 'RETRET' }] });
// @ts-expect-error "RST"
brain.machine({ initial: 'RST', states: { REST: 'idle' } });
const inner = brain.machine({ states: { aim: 'idle' } });
brain.machine({ states: { FIGHT: inner }, transitions: [{ from: 'FIGHT.aim', to: 'FIGHT' }] });
// @ts-expect-error "FIGHT.aimm"
brain.machine({ states: { FIGHT: inner }, transitions: [{ from: 'FIGHT.aimm', to: 'FIGHT' }] });

// What the compiler cannot see into is left to the loader.
const tree = sel<Actor>(seq(con('sees(player)'), act('chase', { target: 'player' })), act('roam'));
const text: string = String(1);
const open = define.scenario({
  kinds: {
    a: { brain: tree, knows: text },
    d: {
      brain: brain.priority(
        createBrain(tree),
        act('stay', (actor: Actor) => actor.goTo(actor.self.home)),
      ),
    },
    b: { brain: brain.priority(tree, brain.when(text, brain.do(text, { any: 1 })), plainBrain.do('roam')) },
    c: { brain: { when: (actor) => actor.self.x > 1, do: { wait: `${Number(text)}s` } } },
  },
});
createCast({ scenario: await loadScenario(open) }).send('a', text);
const kinds: Record<string, KindDefinition> = {};
const actions: NonNullable<ScenarioDefinition['actions']> = {};
const wide = define.scenario({ kinds, actions, player: 'hero', attributes: { health: plainDefine.attribute({}) } });
createCast({ scenario: await loadScenario(wide) }).add(text, { x: 1, y: 1, attributes: { health: 1 } });
define.scenario({ kinds: { a: plainDefine.kind({}) }, actions: { hit: plainDefine.action({}) } });
const included = define.scenario({ include: 'keep.yaml', kinds: { dog: { brain: brain.do('hit', 'guard') } } });
createCast({ scenario: await loadScenario(included) }).add(text, { x: 1, y: 1 });

// A game's own name wins over a built-in one.
define.scenario(
  { actions: { flee: {} }, kinds: { a: { can: 'all', brain: brain.seq('flee', brain.do('dodge', { far: 1 })) } } },
  { words: define.words({ actions: { dodge: { params: { far: 'number' }, tick: () => 'success' } } }) },
);

const schema = { kind: { nose: z.number() } };
const smell = {
  name: 'smell',
  schema,
  words: { sniff: word('Sniffs.', { within: number(3) }, () => () => 'success') },
  attributes: () => ({ scent: { default: 0 } }),
  conditions: () => ({ smells: { takes: [], gives: 'boolean', call: () => true } }),
  compile: () => null,
} satisfies Plugin<typeof schema>;
define.scenario(
  {
    kinds: {
      dog: { nose: 2, brain: brain.when('smells and scent > 1', brain.do('sniff', { within: 2 })) },
      // @ts-expect-error 'withn' is not a parameter of sniff
      pup: { brain: brain.do('sniff', { withn: 2 }) },
    },
  },
  { plugins: [smell] },
);
const annotated: Plugin<typeof schema> = smell;
define.scenario(
  { kinds: { dog: { nose: 2, brain: brain.when('smells', brain.do('sniff', { within: 2 })) } } },
  { plugins: [annotated] },
);
