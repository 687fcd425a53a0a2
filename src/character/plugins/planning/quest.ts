import { placeOf } from '../../../core/geometry.ts';
import type { Status } from '../../../decide/tree.ts';
import type { Goal } from '../../../plan/goals/scene.ts';
import type { Situation, Thing } from '../../../rules/thing.ts';
import { touches } from '../../../rules/vocabulary.ts';
import type { Character } from '../../tasks/character.ts';
import { exploreStep, type Exploring, findEdge } from '../../tasks/words/roaming.ts';
import { seemsShut } from '../doors.ts';
import { deliberate, keepToTarget, pursue, type PursuitOptions } from './deliberation.ts';
import { plannersOf } from './lookup.ts';
import { createPursuit, hasNews, isDeliberating, type Pursuit } from './pursuit.ts';

/** A goal that is pursued and, while no way to it is known, searched for. */
export interface Quest {
  main: Pursuit;
  roaming: Exploring;
  /** For opening or inspecting something that may hide more. */
  prying: Pursuit;
  /** The things that it has seen into. */
  opened: string[];
  /** When it last found nowhere left to look. */
  gaveUpAt: number | null;
  /** When it last failed, why, and after how many searches. */
  failed?: { tick: number; trouble: string; searches: number };
  /** Plain data for whichever plugin helps it. */
  asking?: unknown;
}

/** A system that has some other way forward, for a planner that knows none. */
export interface Helper {
  help(character: Character, quest: Quest, goal: Goal, speed?: number): Status;
  /** Whether `help` would act. */
  mayHelp(character: Character, quest: Quest, goal: Goal): boolean;
}

export interface QuestOptions extends PursuitOptions {
  explores: boolean;
}

/** One who has the map and has given up looks everywhere again after this long. */
const REST_SECONDS = 30;
/** What it costs to chart a cell, in the budget's units. */
const CHART_WORK = 2;

export function createQuest(): Quest {
  return {
    main: createPursuit(),
    roaming: { goal: null, spent: [] },
    prying: createPursuit(),
    opened: [],
    gaveUpAt: null,
  };
}

/** The goal of opening any door with the unseen behind it or any container, or of coming close to anything uninspected. */
function curiosityOf(character: Character, quest: Quest): Goal | null {
  const { memory, view, runtime } = character;
  const { attributes } = runtime.world.scenario.rules;
  const chart = plannersOf(character).chartOf(character);
  const hasSecrets = [...attributes.values()].some(({ hidden }) => hidden === 'inspect');
  const mayHide = (known: Thing): boolean => {
    const { blocks, conceals } = runtime.world.kindOf(known);
    return hasSecrets || blocks !== null || conceals !== null;
  };
  const tests = memory
    .save()
    .filter(mayHide)
    .flatMap((known): ((situation: Situation) => boolean)[] => {
      const { blocks, conceals, attributes: usual } = runtime.world.kindOf(known);
      const once = (
        test: (own: Situation & { self: Thing }, asker: Thing) => boolean,
      ): ((situation: Situation) => boolean)[] => [
        (situation) => {
          const thing = situation.view.thing(known.id);
          return thing === null || test({ ...situation, self: thing }, situation.self as Thing);
        },
      ];
      if (seemsShut(character, known) && character.space.cells.under(known).some((cell) => chart.bordersUnseen(cell)))
        return once((own) => !blocks?.(own));
      if (conceals && !quest.opened.includes(known.id)) {
        if (conceals({ view, self: known, target: null, tool: null })) return once((own) => !conceals(own));
        quest.opened.push(known.id);
      }
      const isUnknown = (name: string): boolean =>
        attributes.get(name)?.hidden === 'inspect' && !(name in known.attributes);
      return Object.keys(usual).some(isUnknown) ? once((own, asker) => touches(own.self, asker)) : [];
    });
  return tests.length > 0 ? { text: 'to see more', holds: (situation) => tests.some((test) => test(situation)) } : null;
}

/** Walks to the edge of what it has seen or, with none left, opens something. It fails when neither can be done. */
function lookFurther(character: Character, quest: Quest, options: PursuitOptions): Status {
  const { self, view, map } = character;
  const planners = plannersOf(character);
  const chart = planners.chartOf(character);
  if (!map) {
    const eye = { ...placeOf(self), facing: { x: self.facing.x, y: self.facing.y } };
    character.space.budget.spend(
      CHART_WORK * chart.look(character.runtime.perception.sightOf(character.self.index), eye).length,
    );
  }
  const isPrying = quest.prying.steps.length > 0 || isDeliberating(quest.prying);
  if (!isPrying && exploreStep(character, chart, quest.roaming, options.speed) === 'running') {
    character.phase = 'explore';
    planners.intend(self.id, { tick: view.tick, why: [`${quest.main.failure?.why}, so I explore`], steps: [] });
    return 'running';
  }
  if (quest.prying.steps.length === 0) character.space.budget.spend(character.memory.size);
  const curiosity = curiosityOf(character, quest);
  if (!curiosity && !isPrying) return 'failure';
  character.justify(() => `${quest.main.failure?.why}, so I look further`);
  const status = pursue(character, quest.prying, curiosity ?? { text: 'to see more', holds: () => true }, options);
  if (status === 'success') quest.roaming.spent = [];
  return status === 'failure' && !isPrying ? status : 'running';
}

function helpersOf({ runtime }: Character): Partial<Helper>[] {
  return [...runtime.systems.values()] as Partial<Helper>[];
}

/** It knows where to go once that is free. */
function isHeldUp({ main }: Quest): boolean {
  return main.failure?.taken !== undefined && !main.failure.isGuess;
}

/** Has one who has rested look everywhere again, and says whether it does. */
function startOver(character: Character, quest: Quest): boolean {
  const { tick, hz } = character.view;
  const hasRested = quest.gaveUpAt !== null && tick - quest.gaveUpAt > REST_SECONDS * hz;
  if (!hasRested || !plannersOf(character).charts.delete(character.self.id)) return false;
  Object.assign(quest, { gaveUpAt: null, opened: [], roaming: { goal: null, spent: [] } });
  return true;
}

function fail(character: Character, quest: Quest, goal: Goal): 'failure' {
  const { main, prying } = quest;
  const { tick } = character.view;
  const reasons = new Set([main, prying].flatMap(({ failure }) => failure?.why.split('; ') ?? []));
  const trouble = isHeldUp(quest)
    ? `it cannot achieve ${goal.text} yet: ${main.failure?.why}`
    : `it gave up on ${goal.text}: ${[...reasons].join('; ')}`;
  if (!isHeldUp(quest)) quest.gaveUpAt ??= tick;
  if (isHeldUp(quest)) character.self.attributes.gaveUp &&= false;
  else character.self.attributes.gaveUp = true;
  quest.failed = { tick, trouble, searches: main.searches };
  return character.fail(trouble);
}

/** Whether there is a plan, someone to ask or somewhere to look. Undefined while it is still working that out. */
function findWayForward(character: Character, quest: Quest, goal: Goal, options: QuestOptions): boolean | undefined {
  const { main, prying } = quest;
  const plans = (pursuit: Pursuit, aim: Goal): boolean | undefined =>
    deliberate(character, pursuit, aim, options) && !isDeliberating(pursuit) ? pursuit.steps.length > 0 : undefined;
  keepToTarget(character, main, goal);
  const hasPlan = main.steps.length > 0 || plans(main, goal);
  if (hasPlan !== false || isHeldUp(quest)) return hasPlan;
  if (helpersOf(character).some((helper) => helper.mayHelp?.(character, quest, goal))) return true;
  if (!options.explores) return false;
  if (startOver(character, quest)) return true;
  const isPrying = isDeliberating(prying) || (prying.failure !== null && hasNews(character, prying));
  if (main.searches === quest.failed?.searches && !isPrying) return false;
  if (!findEdge(character, plannersOf(character).chartOf(character), quest.roaming)) return undefined;
  if (quest.roaming.goal) return true;
  const curiosity = curiosityOf(character, quest);
  return curiosity ? plans(prying, curiosity) : false;
}

/**
 * For a quest that has failed: thinks again without acting, so that a retry which finds nothing interrupts nothing.
 * It says whether `strive` now has something to do, and is undefined while it is still thinking.
 */
export function reconsider(character: Character, quest: Quest, goal: Goal, options: QuestOptions): boolean | undefined {
  const { failed } = quest;
  if (!failed) return true;
  const isFound = findWayForward(character, quest, goal, options);
  if (isFound) Object.assign(quest, { gaveUpAt: null, failed: undefined });
  else if (isFound === false) fail(character, quest, goal);
  else {
    failed.tick = character.view.tick;
    character.fail(failed.trouble);
  }
  return isFound;
}

/** One tick towards a goal. It fails, with the reason, when it knows no way and has nowhere left to look. */
export function strive(character: Character, quest: Quest, goal: Goal, options: QuestOptions): Status {
  const { self } = character;
  const { main, prying } = quest;
  const searches = main.searches;
  const status = pursue(character, main, goal, options);
  self.attributes.gaveUp &&= false;
  quest.failed = undefined;
  if (status !== 'failure') {
    if (prying.searches > 0) quest.prying = createPursuit();
    quest.gaveUpAt = null;
    return status;
  }
  if (isHeldUp(quest)) return fail(character, quest, goal);
  if (helpersOf(character).some((helper) => helper.help?.(character, quest, goal, options.speed) === 'running'))
    return 'running';
  startOver(character, quest);
  const hasHope =
    quest.gaveUpAt === null || main.searches > searches || (prying.failure !== null && hasNews(character, prying));
  if (options.explores && hasHope && lookFurther(character, quest, options) === 'running') {
    quest.gaveUpAt = null;
    return 'running';
  }
  for (const pursuit of [main, prying]) {
    if (!pursuit.failure || !hasNews(character, pursuit, true)) continue;
    pursuit.failure = null;
    return 'running';
  }
  return fail(character, quest, goal);
}
