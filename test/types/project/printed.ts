// A game whose scenario is a file, with the names that "gumption types" printed.
import { type Cast, checkScenario, createCast, createHost, createSimulator, define, type Entity } from 'gumption';
import { type Intent, loadScenario, playtest, record } from 'gumption';
import { simulateTick } from 'gumption/sim';
import { brain, type TypedActor, type TypedCast, type TypedRules, type TypedWords } from 'gumption/typed';
import type { Kind, Names } from './keep.types.js';
import type { Names as Odd } from './odd.types.js';
import { same } from './same.js';

const words: TypedWords<Names> = {
  conditions: {
    isNight: (actor) => actor.self.kind === 'guard' && actor.self.attributes.health > 2,
    fears: { test: (actor, who, within) => Math.abs(who.x - actor.self.x) < within && who.attributes.mood === 'angry' },
  },
  values: { aggro: { type: 'number', dependsOn: ['player'], get: (actor) => actor.known('player').length } },
  actions: { dash: (actor, { to, speed, gait }) => actor.goTo(to, { speed: gait === 'walk' ? 1 : speed }) },
};
const scenario = await loadScenario<Names>('keep.yaml', { words });
await checkScenario('keep.yaml', { words });
const cast = createCast({ scenario });

cast.add('guard', { x: 1, y: 1, attributes: { health: 3, mood: 'angry', post: { x: 1, y: 1 } } });
// @ts-expect-error "gaurd"
cast.add('gaurd', { x: 1, y: 1 });
// @ts-expect-error Did you mean to write 'health'?
cast.observe('player', { attributes: { helth: 3 } });
// @ts-expect-error Type 'string' is not assignable to type 'number'
cast.observe('player', { attributes: { health: 'full' } });
// @ts-expect-error "angy"
cast.tell('guard-1', 'player', { attributes: { mood: 'angy' } });
cast.send('guard-1', 'alarm');
cast.send('guard-1', 'poke');
// @ts-expect-error "alrm"
cast.send('guard-1', 'alrm');
cast.order('player', { action: 'hit', target: 'guard-1' });
// @ts-expect-error "hitt"
cast.order('player', { action: 'hitt' });
for (const name of ['ATTACK', 'chase', 'chase player', 'resting', 'machine/REST'] as const)
  cast.whyNot('guard-1', name);
// @ts-expect-error "ATACK"
cast.whyNot('guard-1', 'ATACK');
cast.setWorld({ alarm: cast.world.alarm + 1 });
// @ts-expect-error 'alarn'
cast.setWorld({ alarn: 1 });
cast.setBlackboard('guard-1', { sightings: cast.blackboard('guard-1').sightings + 1 });
// @ts-expect-error Type 'boolean' is not assignable to type 'number'
cast.setBlackboard('guard-1', { sightings: Boolean(1) });
cast.evaluate("count(guard, it.mood == 'angry') > world.alarm");
// @ts-expect-error 'helth' is not a kind, an attribute
cast.evaluate('player.helth');
cast.replaceTree('hunt', brain.when('sees($prey) and isNight', brain.do('dash', { to: '$prey', gait: 'run' })));
// @ts-expect-error "hnt"
cast.replaceTree('hnt', 'idle');
// @ts-expect-error 'sped' is not a parameter of dash
cast.replaceTree('hunt', brain.do('dash', { to: 'player', sped: 3 }));

for (const intent of cast.step()) {
  if (intent.type === 'phase') same<typeof intent.action, 'hit' | 'taunt'>(true);
  if (intent.type !== 'use') continue;
  same<typeof intent.action, 'hit' | 'taunt'>(true);
  cast.perform(intent);
  cast.finish(intent);
  // @ts-expect-error have no overlap
  if (intent.action === 'attack') break;
}
for (const event of cast.events) {
  if (event.type === 'transition') same<typeof event.to, 'REST' | 'ATTACK'>(true);
  if (event.type === 'action') same<typeof event.name, 'hit' | 'taunt'>(true);
}
for (const entity of cast.entities()) {
  same<typeof entity.kind, Kind>(true);
  same<typeof entity.attributes.health, number | undefined>(true);
  same<NonNullable<typeof entity.attributes.post>['x'], number>(true);
  if (entity.kind === 'guard') same<typeof entity.attributes.mood, 'calm' | 'angry'>(true);
  if (entity.kind === 'door') same<typeof entity.state, null>(true);
  // @ts-expect-error Did you mean 'health'?
  void entity.attributes.helth;
  // @ts-expect-error have no overlap
  if (entity.state === 'RETREAT') break;
}
const player = cast.entity('player');
if (player) same<typeof player.attributes.health, number>(true);

// What is typed still goes wherever the plain one does.
export const plain: [Cast, Entity[], Intent[]] = [cast, cast.entities(), cast.step()];
simulateTick(cast);
record(cast);
playtest(scenario);
plain[0].add(String(1), { x: 1, y: 1 });

const rules: TypedRules<Names, { hits?: number }> = {
  onEvent(event, { notes }) {
    if (event.type === 'action' && event.name === 'hit') notes.hits = (notes.hits ?? 0) + 1;
  },
};
const simulator = createSimulator({ scenario, rules });
same<typeof simulator.cast, TypedCast<Names>>(true);
createSimulator({
  scenario,
  // @ts-expect-error "gaurd"
  rules: { onTick: (run) => void run.cast.add('gaurd', { x: 1, y: 1 }) },
});
const host = createHost(cast, {
  spawn: (entity) => ({ texture: entity.kind, frame: 0 }),
  // @ts-expect-error Did you mean 'health'?
  show: (sprite, entity) => void (sprite.frame = entity.attributes.helth),
  onIntent: (intent) => intent.type === 'use' && intent.action === 'hit',
});
same<ReturnType<typeof host.spriteOf>, { texture: Kind; frame: number } | undefined>(true);
// @ts-expect-error "gaurd"
host.add('gaurd', { x: 1, y: 1 });

// The code of the words is held to their declarations.
const inferred = define.words({
  conditions: { isNight: () => true, fears: { params: { who: 'thing', within: { default: 3 } }, test: () => true } },
  values: { aggro: { type: 'number', get: () => 4 } },
  actions: {
    dash: {
      params: { to: 'place', speed: { default: 5 }, gait: { values: ['walk', 'run'], optional: true } },
      tick: (actor, { to }) => actor.goTo(to),
    },
  },
});
await loadScenario<Names>('keep.yaml', { words: inferred });
await loadScenario<Names>('keep.yaml', {
  // @ts-expect-error Property 'fears' is missing
  words: { ...words, conditions: { isNight: () => true } },
});
await loadScenario<Names>('keep.yaml', {
  // @ts-expect-error '"text"' is not assignable to type '"number"'
  words: { ...words, values: { aggro: { type: 'text', get: () => 1 } } },
});
export const faulty: TypedWords<Names> = {
  conditions: words.conditions,
  // @ts-expect-error Type 'string' is not assignable to type 'number'
  values: { aggro: { type: 'number', get: () => 'high' } },
  // @ts-expect-error Property 'sped' does not exist
  actions: { dash: (actor, { to, sped }) => actor.goTo(to, { speed: sped }) },
};
// @ts-expect-error Did you mean 'health'?
export const isHurt = (actor: TypedActor<Names>): boolean => actor.self.attributes.helth === 0;
// @ts-expect-error Did you mean to write 'guard'?
await loadScenario<Names>('keep.yaml', { brains: { guardd: { type: 'ask', name: 'rest' } } });

// A second scenario has names of its own.
const odd = createCast({ scenario: await loadScenario<Odd>('odd.yaml') });
odd.add('стражник', { x: 1, y: 1, attributes: { 気分: 'say "hi"' } });
odd.add('стражник', { x: 1, y: 1, attributes: { 気分: "it's a \\ `${x}`\n\u2028\u0085" } });
odd.whyNot('a', '*/ the end');
// @ts-expect-error "guard"
odd.add('guard', { x: 1, y: 1 });
// @ts-expect-error never
odd.send('a', 'alarm');
// @ts-expect-error never
odd.setWorld({ alarm: 1 });
