// One small game task beside the planners on npm, and every PDDL task of the corpus. It takes `--only peers,corpus`.
import { readFileSync } from 'node:fs';
import goap from 'goap';
import { plan, readPddl, type Task } from 'gumption/plan';
import { Task as MahlerTask, type View } from 'mahler';
import { Planner } from 'mahler/planner';
import strips from 'strips';
import { ground } from '../src/plan/pddl/ground.ts';
import { readModel } from '../src/plan/pddl/parse.ts';
import { parseForms } from '../src/plan/pddl/syntax.ts';
import { relevantPart } from '../src/plan/task.ts';
import { validate } from '../test/plan/validator.ts';
import { corpusPath } from './support/maps.ts';
import { chosen } from './support/options.ts';
import { race, timedAlone } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

const read = (file: string): string => readFileSync(corpusPath('pddl', file), 'utf8');

type State = Record<string, boolean>;

/** A peer gives the names of its steps. It is set up from a grounded task, outside the timer. */
type Peer = (task: Task) => Promise<() => string[]>;

const startOf = ({ facts, initial }: Task): State =>
  Object.fromEntries(Array.from({ length: facts }, (_, fact) => [`f${fact}`, initial.includes(fact)]));
const holds = (state: State, literals: number[]): boolean =>
  literals.every((one) => state[`f${one >> 1}`] === !(one & 1));

function change(state: State, { effects: [{ adds, deletes }] }: Task['operators'][0]): void {
  for (const fact of deletes) state[`f${fact}`] = false;
  for (const fact of adds) state[`f${fact}`] = true;
}

const PEERS: Record<string, Peer> = {
  async goap(task) {
    class Soldier extends goap.Agent {
      move(): void {}
      isInRange = (): boolean => true;
      getActionCost = ({ cost }: { cost: number }): number => cost;
    }
    const warn = console.warn;
    console.warn = () => undefined;
    const agent = new Soldier(startOf(task));
    console.warn = warn;
    for (const operator of task.operators) {
      const action = new goap.Action({ name: operator.name, cost: operator.cost });
      agent.action(
        action
          .precondition((state: State) => holds(state, operator.needs))
          .effect((state: State) => change(state, operator)),
      );
    }
    agent.goal('goal', (_: State, state: State) => holds(state, task.goal));
    return () =>
      agent
        .plan()
        .map(({ name }: { name: string }) => name)
        .reverse();
  },

  /** It knows no costs, so it looks for the fewest steps. */
  async strips(task) {
    const literal = (one: number): string => (one & 1 ? `(no f${one >> 1})` : `(yes f${one >> 1})`);
    const set = (one: number): string => `${literal(one)} (not ${literal(one ^ 1)})`;
    const actions = task.operators.map(({ needs, effects: [{ adds, deletes }] }, index) => {
      const effect = [...adds.map((fact) => 2 * fact), ...deletes.map((fact) => 2 * fact + 1)].map(set).join(' ');
      return `(:action a${index} :parameters (?x) :precondition (and (me ?x) ${needs.map(literal).join(' ')}) :effect (and ${effect}))`;
    });
    const facts = Object.values(startOf(task)).map((isTrue, fact) => literal(2 * fact + Number(!isTrue)));
    const texts = [
      `(define (domain d) (:requirements :strips) ${actions.join('\n')})`,
      `(define (problem p) (:domain d) (:objects i) (:init (and (me i) ${facts.join(' ')})) (:goal (and ${task.goal.map(literal).join(' ')})))`,
    ].map((text) => text.replace(/\((yes|no) (f\d+)\)/g, `($1$2 ${text.includes(':action') ? '?x' : 'i'})`));
    const loaded = await new Promise<unknown[]>((resolve) =>
      strips.load(...texts, (...both: unknown[]) => resolve(both), true),
    );
    return () =>
      strips.solve(...loaded, false)[0].path.map((step: string) => task.operators[parseInt(step.slice(1))].name);
  },

  /** It takes the first plan that it finds, depth first. */
  async mahler(task) {
    const tasks = task.operators.map((operator) =>
      MahlerTask.from<State>({
        condition: (state) => holds(state, operator.needs),
        effect: (state: View<State>) => change(state._, operator),
        description: operator.name,
      }),
    );
    const planner = Planner.from<State>({ tasks });
    const target = Object.fromEntries(task.goal.map((one) => [`f${one >> 1}`, !(one & 1)]));
    return () => {
      const steps: string[] = [];
      type Node = { action: { description: string }; next: Node } | null;
      for (let node = (planner.findPlan(startOf(task), target) as { start: Node }).start; node; node = node.next)
        steps.push(node.action.description);
      return steps;
    };
  },
};

function solveCorpus(): void {
  const rows = read('expected.tsv')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => {
      const [domainFile, problemFile, least] = line.split('\t');
      const [domain, problem] = [read(domainFile), read(problemFile)];
      const [[cheapest, ms], [quick, quickMs]] = (['cheapest', 'quick'] as const).map((mode) =>
        timedAlone(() => plan(readPddl(domain, problem), { mode })),
      );
      if (String(cheapest.cost ?? 'none') !== least)
        throw new Error(`${problemFile} got ${cheapest.cost}, not ${least}.`);
      for (const { steps, cost } of least === 'none' ? [] : [cheapest, quick])
        if (validate(domain, problem, steps) !== cost)
          throw new Error(`A plan for ${problemFile} does not cost ${cost}.`);
      return {
        task: problemFile,
        least,
        'cheapest s': ms / 1000,
        'quick cost': String(quick.cost),
        'quick s': quickMs / 1000,
      };
    });
  printTable(rows.sort((a, b) => b['cheapest s'] - a['cheapest s']).slice(0, 8));
  verdict(`the slowest of ${rows.length} least costs`, rows[0]['cheapest s'], ' s', { most: 30 });
}

/** Races on one task. Gives how many times as long goap takes as each of `ours`. */
async function raceOn(
  task: Task,
  ours: Record<string, () => string[]>,
  costOf: (steps: string[]) => number,
): Promise<number[]> {
  const entrants = { ...ours };
  for (const [name, peer] of Object.entries(PEERS)) entrants[name] = await peer(task);
  const times = race(entrants, { turnMs: 150 });
  const rows = Object.entries(entrants).map(([name, run]) => ({
    [`${task.operators.length} actions`]: name,
    cost: costOf(run()),
    µs: times[name],
    'goap ÷ this': times.goap / times[name],
  }));
  printTable(rows);
  const least = Math.min(...rows.map(({ cost }) => cost));
  if (Object.values(ours).some((run) => costOf(run()) > least)) throw new Error('A peer found a cheaper plan.');
  return Object.keys(ours).map((name) => times.goap / times[name]);
}

/** Within a table, every entrant is given the same task. Ours builds tables for a task, and keeps them if it is planned again. */
async function racePeers(): Promise<void> {
  const [domain, problem] = [read('games/combat-domain.pddl'), read('games/combat-short.pddl')];
  const costOf = (steps: string[]): number => validate(domain, problem, steps);
  const whole = ground(readModel(parseForms(domain, ''), parseForms(problem, '')));
  const pruned = readPddl(domain, problem);
  const [again, first] = await raceOn(
    pruned,
    { 'Gumption, planning again': () => plan(pruned).steps, 'Gumption, first plan': () => plan({ ...pruned }).steps },
    costOf,
  );
  const [, afresh] = await raceOn(
    whole,
    {
      'Gumption, planning again': () => plan(whole).steps,
      'Gumption, pruning and first plan': () => plan(relevantPart(whole)).steps,
    },
    costOf,
  );
  verdict('pruned for all and planned again, beside goap', again, '×', { least: 2000 });
  verdict('pruned for all, with our tables timed, beside goap', first, '×', { least: 2000 });
  verdict('pruned for none, with our pruning and tables timed, beside goap', afresh, '×', { least: 2000 });
}

const PARTS = { peers: racePeers, corpus: solveCorpus };

export default async function (): Promise<void> {
  for (const part of chosen(PARTS)) await PARTS[part]();
}
