import { distance } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import { advance, goalTask } from '../../../plan/goals/goal-task.ts';
import type { Goal } from '../../../plan/goals/scene.ts';
import { startPlanning } from '../../../plan/plan.ts';
import { forLedger } from '../../../plan/counts/linear.ts';
import { compareNearness, type Thing } from '../../../rules/thing.ts';
import type { Character } from '../../tasks/character.ts';
import { maySearch, moveTo } from '../../tasks/moving.ts';
import { mayOpen, seemsShut } from '../doors.ts';
import { plannersOf } from '../planning/lookup.ts';
import type { Quest } from '../planning/quest.ts';
import { sceneOf } from '../planning/scenes.ts';
import type { Community } from './community.ts';
import { judge } from './hearsay.ts';
import type { Favour, Sentence } from './sentence.ts';
import { speak } from './speech.ts';

/** A planner's dealings with others over one goal. */
export interface Asking {
  /** Each sentence that it has put to each person. */
  asked: string[];
  next: { to: string; sentence: Sentence } | null;
  /** Whom it is relying on. */
  helper: string | null;
  /** The searches and askings after which it last found nobody to ask. */
  settled: string;
}

export const TALKING_RANGE = 2;

/** How many it asks about one thing. */
const MOST_ASKED = 4;
const BUDGET = 1000;
/** What each memory adds to the work of finding whom to ask, in the budget's units. */
const MEMORY_WORK = 5;

/** One tick of going to speak to someone. It succeeds within talking range, and fails when they are not to be found. */
export function goToTalk(character: Character, id: string, speed?: number): Status {
  const { self, memory, view } = character;
  const other = memory.recall(id);
  if (!other) return character.giveUp(`it has lost track of ${id}`);
  if (other.seenAt === character.lookedAt && distance(self, other) <= TALKING_RANGE && view.clearLine(self, other))
    return 'success';
  const status = moveTo(character, other, { speed });
  return status === 'success' ? character.giveUp(`${id} is not where it was last seen`) : status;
}

/** The last action of the plan that someone else would have, by this character's beliefs. */
function favourFrom(character: Character, other: Thing, goal: Goal): Favour | undefined {
  const things = [character.self, ...character.memory.save().filter(({ id }) => id !== other.id)];
  const { self, ...scene } = sceneOf(character, things);
  const task = goalTask(
    { ...scene, self: other, isBarred: undefined },
    { ...goal, holds: (situation) => forLedger(goal.holds)({ ...situation, self: situation.view.thing(self.id) }) },
  );
  const steps = (advance(scene, startPlanning(task), BUDGET)?.operators ?? []).map(
    (index) => task.operators[index].step,
  );
  const { action, target = null, tool = null } = steps.filter((step) => step.action !== null).at(-1) ?? {};
  return action ? { action, target, tool } : undefined;
}

/** First whoever holds something that the plan lacked; then anyone, about what it cannot place or cannot open. */
function nextToAsk(
  community: Community,
  character: Character,
  { main }: Quest,
  goal: Goal,
  asked: readonly string[],
): Asking['next'] {
  const { self, memory, runtime } = character;
  const people = memory.save().filter(({ id }) => runtime.characters.get(id)?.state.driver === 'brain');
  people.sort((a, b) => compareNearness(self, a, b));
  const isNew = (to: string, sentence: Sentence): boolean => !asked.includes(JSON.stringify([to, sentence]));
  const holders = main.relied.filter(([, name]) => name === 'holder').map(([, , holder]) => holder);
  for (const other of people.filter(({ id }) => holders.includes(id))) {
    const favour = favourFrom(character, other, goal);
    const act = community.society.factions.above(self.id, other.id, true) ? 'order' : 'request';
    if (favour && isNew(other.id, { act, favour })) return { to: other.id, sentence: { act, favour } };
  }
  const isPuzzle = (door: Thing): boolean =>
    seemsShut(character, door) &&
    !mayOpen(character, door) &&
    community.openers(door.kind).length > 0 &&
    main.relied.some(([id]) => id === door.id) &&
    !memory
      .save()
      .some(
        ({ id, kind }) =>
          community.isPortable(kind) &&
          community.openers(door.kind).some(({ tools }) => tools.includes(kind)) &&
          judge(community, character, { type: 'opens', about: door.id, tool: id }),
      );
  const questions: Sentence[] = [
    ...community
      .heardOf(self.id)
      .filter((id) => !memory.recall(id))
      .map((about) => ({ act: 'where' as const, about })),
    ...memory
      .save()
      .filter(isPuzzle)
      .map(({ id }) => ({ act: 'whatOpens' as const, about: id })),
  ];
  for (const sentence of questions) {
    const fresh = people.filter(({ id }) => isNew(id, sentence));
    if (fresh.length > 0 && people.length - fresh.length < MOST_ASKED) return { to: fresh[0].id, sentence };
  }
  return null;
}

function askingOf(quest: Quest): Asking {
  return (quest.asking ??= { asked: [], next: null, helper: null, settled: '' }) as Asking;
}

/** Settles whom to ask next, if anyone. False when it must wait its turn. */
function chooseWhomToAsk(community: Community, character: Character, quest: Quest, goal: Goal): boolean {
  const asking = askingOf(quest);
  const state = `${quest.main.searches} ${asking.asked.length}`;
  if (asking.settled !== state && !asking.next) {
    if (!maySearch(character)) return false;
    character.space.budget.spend(MEMORY_WORK * character.memory.size);
    asking.next = nextToAsk(community, character, quest, goal, asking.asked);
  }
  asking.settled = state;
  return true;
}

export function hasSomeoneToAsk(community: Community, character: Character, quest: Quest, goal: Goal): boolean {
  return chooseWhomToAsk(community, character, quest, goal) && askingOf(quest).next !== null;
}

/** For a planner that knows no way: one tick of asking others. It fails when there is nobody left to ask. */
export function seekHelp(community: Community, character: Character, quest: Quest, goal: Goal, speed?: number): Status {
  const { self, view, runtime, memory } = character;
  const asking = askingOf(quest);
  const say = (why: string, phase: string): 'running' => {
    plannersOf(character).intend(self.id, {
      tick: view.tick,
      why: [`${quest.main.failure?.why}, so I ${why}`],
      steps: [],
    });
    character.phase = phase;
    return 'running';
  };
  if (asking.helper !== null && community.duties.get(asking.helper)?.for === self.id) {
    const helper = memory.recall(asking.helper);
    if (helper) moveTo(character, helper, { speed, within: TALKING_RANGE });
    return say(`go with ${asking.helper}`, 'follow');
  }
  asking.helper = null;
  if (!chooseWhomToAsk(community, character, quest, goal)) return say('wait my turn to think whom to ask', 'think');
  if (!asking.next) return 'failure';
  const { to, sentence } = asking.next;
  const [status, listener] = [goToTalk(character, to, speed), runtime.characters.get(to)];
  if (status !== 'running') {
    asking.asked.push(JSON.stringify([to, sentence]));
    asking.next = null;
    if (status === 'success' && listener && speak(community, character, listener, sentence).outcome === 'accepted')
      asking.helper = to;
  }
  return say(`ask ${to}`, 'ask');
}
