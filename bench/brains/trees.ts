// Three more trees for the same agent, of other shapes: a wide one, a deep one, and one of decorators and parallels.
import {
  act,
  asLongAs,
  con,
  invert,
  parallel,
  repeat,
  sel,
  seq,
  type Status,
  steps,
  succeed,
  type TreeNode,
  tries,
  wait,
} from 'gumption/decide';
import { CONDITIONS, DEEDS, did, goOn, type Guard, type Lasting, LEGS } from './guard.ts';

/** The seconds of a tick. */
export const DT = 0.25;

/** Each leaf is a function of its own, as a game's are. An engine would treat those that one function made as the same. */
const conditions = {
  ...CONDITIONS,
  burning: ({ signs }: Guard): boolean => (signs & 31) === 0,
  stunned: ({ signs }: Guard): boolean => (signs & 31) === 1,
  ordered: ({ signs }: Guard): boolean => (signs & 15) === 2,
  greeted: ({ signs }: Guard): boolean => (signs & 15) === 3,
  hungry: ({ signs }: Guard): boolean => (signs & 7) === 4,
  tired: ({ signs }: Guard): boolean => (signs & 7) === 5,
  night: ({ signs }: Guard): boolean => (signs & 96) === 0,
  raining: ({ signs }: Guard): boolean => (signs & 896) === 0,
  carrying: ({ signs }: Guard): boolean => (signs & 1024) === 0,
  outnumbered: ({ signs }: Guard): boolean => (signs & 6144) === 0,
  inCover: ({ signs }: Guard): boolean => (signs & 8192) === 0,
  awake: ({ health }: Guard): boolean => health > 0,
};

function armsGoOn(guard: Guard, deed: number): Status {
  did(guard, deed);
  return --guard.armsLeft > 0 ? 'running' : 'success';
}

/** The last two are for the arms, and run beside the others. */
const lasting = {
  eat: { start: (guard) => void (guard.left = 3), tick: (guard) => goOn(guard, 13) },
  work: { start: (guard) => void (guard.left = 6), tick: (guard) => goOn(guard, 14) },
  aim: { start: (guard) => void (guard.armsLeft = 3), tick: (guard) => armsGoOn(guard, 15) },
  reload: { start: (guard) => void (guard.armsLeft = 4), tick: (guard) => armsGoOn(guard, 16) },
} satisfies Record<string, Lasting>;

const actions = {
  ...DEEDS,
  ...LEGS,
  ...lasting,
  shout: (guard: Guard): Status => (did(guard, 9), 'success'),
  duck: (guard: Guard): Status => (did(guard, 10), 'success'),
  wave: (guard: Guard): Status => (did(guard, 11), 'success'),
  drop: (guard: Guard): Status => (did(guard, 12), 'success'),
};

export const MORE_LEAVES = { conditions, actions };

type Node = TreeNode<Guard>;
const when = (condition: keyof typeof conditions, ...then: Node[]): Node => seq(con(condition), ...then);
const unless = (condition: keyof typeof conditions, ...then: Node[]): Node => seq(invert(con(condition)), ...then);
const inTurn = (...names: (keyof typeof actions)[]): Node => steps(...names.map((name) => act<Guard>(name)));

/** A long list of needs, most of which are passed over on most ticks. */
const villager = sel(
  when('burning', inTurn('shout', 'drop', 'walk')),
  when('stunned', act('pause')),
  when('hurt', con('sees'), act('flee')),
  when('sees', con('near'), inTurn('shout', 'walk')),
  when('ordered', inTurn('turn', 'walk', 'work')),
  when('greeted', invert(con('night')), inTurn('turn', 'wave', 'pause')),
  when('heard', con('night'), act('investigate')),
  when('raining', invert(con('inCover')), act('walk')),
  when('hungry', inTurn('walk', 'eat')),
  when('tired', con('night'), inTurn('walk', 'pause')),
  when('carrying', inTurn('walk', 'drop')),
  when('awake', inTurn('walk', 'work', 'turn')),
);

/** Choices within choices, eight levels down. */
const soldier = sel(
  when(
    'hurt',
    sel(when('inCover', inTurn('duck', 'eat')), when('outnumbered', act('flee')), when('awake', act('walk'))),
  ),
  unless(
    'tired',
    sel(
      when(
        'inRange',
        sel(
          when('near', sel(when('outnumbered', inTurn('shout', 'walk')), act('strike'))),
          when('armed', sel(when('inCover', inTurn('aim', 'shoot', 'duck')), when('sees', act('shoot')), act('chase'))),
          when('awake', tries(when('inCover', act('reload')), inTurn('walk', 'duck', 'reload'))),
        ),
      ),
      when('heard', sel(when('night', inTurn('shout', 'turn')), act('investigate'))),
    ),
  ),
  when('awake', inTurn('walk', 'pause', 'turn')),
);

/** Guards, loops and waits, with arms and legs at work side by side. */
const boss = sel(
  when('hurt', steps(act('shout'), parallel(act('walk'), act('reload')))),
  when('near', repeat(steps(act('turn'), act('strike'), wait(2 * DT)), 3)),
  asLongAs(
    'sees',
    parallel(repeat(inTurn('aim', 'shoot'), 2), steps(act('walk'), succeed(when('outnumbered', act('shout'))))),
  ),
  unless('armed', parallel(act('reload'), inTurn('turn', 'walk'))),
  asLongAs('awake', repeat(steps(parallel(act('walk'), act('aim')), wait(2 * DT), act('turn')))),
);

export const MORE_TREES: Record<string, Node> = { villager, soldier, boss };
