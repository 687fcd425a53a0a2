// Closures as conditions, and trees of gumption/decide as brains.
import { expect, test } from 'vitest';
import { act, con, control, createBrain, machine, sel, seq, subtree, utility, wait } from '../../src/decide/index.ts';
import { brain, record } from '../../src/index.ts';
import { openRecording } from '../../src/sim/index.ts';
import { throughJson } from '../support/json.ts';
import { castOf, isAsleep, play, problemsOf, yard } from '../support/own-words.ts';

const GUARD = 'guard-1';
const actionsOf = (cast, ticks) => Array.from({ length: ticks }, () => play(cast, 1).entity(GUARD).action);

test('a closure is a condition in a branch, a transition and a rule, and why gives its name', async () => {
  const game = { hour: 12 };
  const isNight = () => game.hour > 20;
  const states = { day: 'idle', night: brain.priority(brain.when(isNight, 'snore'), 'idle') };
  const transitions = [{ from: 'day', to: 'night', when: (actor) => actor.self.id === GUARD && game.hour > 18 }];
  const more = { actions: { snore: { requires: isNight } }, guard: { can: 'snore' } };
  const scenario = await yard(brain.machine({ states, transitions }), more);
  const cast = castOf(scenario);
  const after = (hour) => ((game.hour = hour), play(cast, 1).entity(GUARD));
  expect([12, 19, 22].map(after)).toMatchObject([
    { state: 'day' },
    { state: 'night', action: 'idle' },
    { action: 'snore' },
  ]);
  expect(cast.why(GUARD)).toContain('isNight');
  expect(throughJson(scenario.definition).actions).toEqual({ snore: { requires: 'isNight' } });
});

test("a closure's name never takes the place of another", async () => {
  const sees = () => false;
  const tree = brain.priority(brain.when(sees, { wait: 9 }), brain.when('sees(player)', 'idle'));
  expect(play(castOf(await yard(tree, { guard: { knows: 'player' } })), 1).entity(GUARD).action).toBe('idle');
});

test('a tree of built-in leaves plays, and sleeps, as the same brain in a file does', async () => {
  const tree = sel(seq(con('sees(player)'), act('chase', { target: 'player' })), act('goTo', { to: 'cell(8, 4)' }));
  const written = { priority: [{ when: 'sees(player)', do: { chase: 'player' } }, { goTo: 'cell(8, 4)' }] };
  const [own, file] = [castOf(await yard(tree)), castOf(await yard(written))];
  expect(isAsleep(play(own, 10), GUARD)).toBe(isAsleep(play(file, 10), GUARD));
  expect(play(own, 150).entities()).toEqual(play(file, 150).entities());
  expect(own.evaluate('touches(guard, player)')).toBe(true);
});

/** Runs its children by turns, a tick each. */
const byTurns = ({ children, cell }) => {
  const turn = cell('turn');
  return {
    tick(_, dt, mind) {
      turn.set(mind, (turn.get(mind) + 1) % children.length);
      children[turn.get(mind)].tick(mind, dt);
      return 'running';
    },
  };
};

function hunter() {
  const options = [
    { name: 'gloat', do: control('byTurns', [act('hum'), act('idle')]), considerations: [{ name: 'close' }] },
    { name: 'hunt', weight: 0.5, targets: 'prey', do: act('stalk') },
  ];
  const tree = machine({
    states: { resting: wait((actor) => 0.5 + actor.random()), hunting: subtree('hunt') },
    transitions: [{ from: 'resting', to: 'hunting', done: true, when: 'awake' }],
  });
  return createBrain(tree, {
    trees: { hunt: () => utility({ options }) },
    conditions: { awake: (actor) => actor.view.tick > 5 },
    actions: {
      stalk: { tick: (actor, _, mind) => actor.goTo(mind.target) },
      hum: () => 'running',
      idle: () => 'running',
    },
    inputs: { close: (actor) => Number(actor.evaluate('distance(player) < 2')) },
    targets: { prey: (actor) => actor.known('player') },
    controls: { byTurns },
  });
}

test('a whole brain, with its own leaves, is saved and recorded', async () => {
  const load = async () => castOf(await yard('idle', { guard: { knows: 'player' } }, { brains: { guard: hunter() } }));
  const [cast, other] = [await load(), await load()];
  const recorded = record(cast);
  const actions = actionsOf(cast, 60);
  expect(other.load(throughJson(cast.save())).edited).toEqual([]);
  actions.push(...actionsOf(cast, 120));
  expect([...new Set(actions)].slice(-3).sort()).toEqual(['hum', 'idle', 'stalk']);
  expect(play(other, 120).hash()).toBe(cast.hash());

  const playback = await openRecording(throughJson(recorded()));
  expect(actions.map(() => (playback.step(), playback.cast.entity(GUARD).action))).toEqual(actions);
  expect(playback.partedAt).toBeNull();
});

test('a save says when the tree has been edited', async () => {
  const save = play(castOf(await yard(sel(act('idle')))), 2).save();
  expect(castOf(await yard(seq(act('idle')))).load(save).edited).toEqual(['kinds.guard']);
});

test.each([
  [sel(act('chaes', { target: 'player' })), {}, 'Did you mean "chase"?'],
  [seq(con('sees(plyer)')), {}, 'Did you mean "player"?'],
  ['idle', { brains: { gaurd: act('idle') } }, 'Did you mean "guard"?'],
  [brain.when(async () => true, 'idle'), {}, 'is async'],
])('a fault in one is found at load: %#', async (tree, options, message) => {
  expect(await problemsOf(yard(tree, {}, options))).toEqual([expect.stringContaining(message)]);
});
