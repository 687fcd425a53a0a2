import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createRandom, randomInt, randomItem } from '../../src/core/random.ts';
import { continuePlanning, plan, readPddl, startPlanning } from '../../src/plan/index.ts';
import { corpusPath, corpusTest } from '../support/corpus.ts';
import { leastCost, validate } from './validator.ts';

/** These take seconds each. The `planner` benchmark checks them. */
const SLOW = /depot\/p03|rovers\/p05|transport.*p03/;

corpusTest('each task of the corpus gets its least cost, and a valid quick plan', () => {
  const read = (file) => readFileSync(corpusPath('pddl', file), 'utf8');
  for (const line of read('expected.tsv').trim().split('\n').slice(1)) {
    const [domainFile, problemFile, least] = line.split('\t');
    const [domain, problem] = [read(domainFile), read(problemFile)];
    const task = readPddl(domain, problem);
    for (const mode of SLOW.test(problemFile) ? ['quick'] : ['quick', 'cheapest']) {
      const { status, cost, steps } = plan(task, { mode });
      expect(status, problemFile).toBe(least === 'none' ? 'impossible' : 'found');
      if (status === 'found') expect(validate(domain, problem, steps), problemFile).toBe(cost);
      if (status === 'found' && mode === 'cheapest') expect(cost, problemFile).toBe(Number(least));
    }
  }
});

function generate(seed) {
  const random = createRandom(seed, 'pddl');
  const pick = (items) => randomItem(random, items);
  const type = () => pick(['red', 'blue', 'thing', '(either red blue)']);
  const atom = (terms) => pick([`(p ${pick(terms)})`, `(q ${pick(terms)})`, '(r)', '(s)']);
  const formula = (terms, depth) => {
    const part = (some = terms) => formula(some, depth - 1);
    const sort = randomInt(random, depth === 0 ? 3 : 9);
    if (sort < 3) return sort === 0 ? `(not ${atom(terms)})` : atom(terms);
    if (sort === 3) return `(not ${pick([part(), `(= ${pick(terms)} ${pick(terms)})`, `(fixed ${pick(terms)})`])})`;
    if (sort < 7) return `(${pick(['and', 'or', 'imply'])} ${part()} ${part()})`;
    return `(${pick(['exists', 'forall'])} (?v${depth} - ${type()}) ${part([...terms, `?v${depth}`])})`;
  };
  const literal = (terms) => (randomInt(random, 3) ? atom(terms) : `(not ${atom(terms)})`);
  const effect = (terms) =>
    pick([
      literal(terms),
      `(when ${formula(terms, 1)} ${literal(terms)})`,
      `(forall (?e - ${type()}) (when ${formula(['?e', ...terms], 0)} ${literal(['?e'])}))`,
    ]);
  const terms = ['?x', 'k'];
  const actions = [0, 1, 2, 3, 4].map(
    (number) =>
      `(:action a${number} :parameters (?x - ${type()}) :precondition ${formula(terms, 2)} :effect (and ${literal(terms)} ${effect(terms)} (increase (total-cost) ${pick([0, 1, 3, '(toll ?x)'])})))`,
  );
  const all = ['k', 'a', 'b'];
  return [
    `(define (domain d) (:types red blue - thing) (:constants k - thing) (:predicates (p ?x) (q ?x) (r) (s) (fixed ?x)) (:functions (total-cost) (toll ?x) - number) ${actions.join('\n')})`,
    `(define (problem t) (:domain d) (:objects a - red b - blue) (:init (fixed a) ${atom(all)} (= (toll k) 2) (= (toll a) 5) (= (toll b) 0.5)) (:goal (and (p a) (q b) ${formula(all, 2)})) (:metric minimize (total-cost)))`,
  ];
}

test('generated tasks with every feature get the least cost that trying everything finds', () => {
  let solved = 0;
  for (let seed = 0; seed < 1000; seed++) {
    const [domain, problem] = generate(seed);
    const [task, least] = [readPddl(domain, problem), leastCost(domain, problem)];
    const [cheapest, quick] = [plan(task), plan(task, { mode: 'quick' })];
    expect([cheapest.cost, quick.status], domain + problem).toEqual([least, least === null ? 'impossible' : 'found']);
    for (const { steps, cost } of least === null ? [] : [cheapest, quick])
      expect(validate(domain, problem, steps)).toBe(cost);
    solved += Number(least !== null);
  }
  expect(solved).toBeGreaterThan(80);
});

const DOMAIN = `(define (domain d) (:predicates (on ?x) (hand))
 (:action flip :parameters (?x) :precondition (hand) :effect (and (on ?x) (not (hand))))
 (:action rest :effect (hand)))`;
const PROBLEM = '(define (problem p) (:domain d) (:objects a b c d) (:init) (:goal (forall (?x) (on ?x))))';

test('a search can be sliced, and saved between slices, and a spent budget is not "impossible"', () => {
  const task = readPddl(DOMAIN, PROBLEM);
  let [planning, result, slices] = [startPlanning(task), undefined, 0];
  for (; !result; slices++) {
    result = continuePlanning(planning, 2);
    planning = JSON.parse(JSON.stringify(planning));
  }
  expect([result, slices > 3]).toEqual([plan(task), true]);
  expect(plan(task, { budget: 3 })).toMatchObject({ status: 'budget', cost: null, steps: [] });
});

test('case, comments, a byte-order mark and CRLF change nothing', () => {
  const saved = (text) => `\uFEFF; (note\r\n${text.toUpperCase().replaceAll('\n', ' ; )\r\n')}\r\n\r\n`;
  expect(plan(readPddl(saved(DOMAIN), saved(PROBLEM)))).toEqual(plan(readPddl(DOMAIN, PROBLEM)));
});

test.each([
  ['(:action rest', '(:durative-action rest', '3:2  durative actions are not supported'],
  ['(:action rest', '(:derived (hand) (hand)) (:action rest', 'derived predicates are not supported'],
  [':precondition (hand)', ':precondition (> (fuel) 1)', 'numeric fluents are not supported, and this has ">"'],
  [':effect (hand)', ':effect (decrease (fuel) 1)', 'this has "decrease"'],
  [':precondition (hand)', ':precondition (preference p (hand))', 'preferences are not supported'],
  [':precondition (hand)', ':precondition (hnad)', '"hnad" is not among the predicates. Did you mean "hand"?'],
  ['(and (on ?x)', '(and (on ?y)', '"?y" is not a variable here'],
  ['(and (on ?x)', '(and (on)', '"on" takes 1, but was given 0'],
  [':parameters (?x)', ':parameters (?x - block)', '"block" is not a type'],
  ['(hand)))', '(hand))', 'is never closed'],
])('%s written as %s is refused by name', (before, after, message) => {
  const at = DOMAIN.lastIndexOf(before);
  expect(() => readPddl(DOMAIN.slice(0, at) + after + DOMAIN.slice(at + before.length), PROBLEM)).toThrow(message);
});

test('files given the wrong way round are told so', () => {
  expect(() => readPddl(PROBLEM, DOMAIN)).toThrow('Give the domain first');
});

test('a task that fits in a word, up to its last bit, costs the same as when unused facts make it too large', () => {
  let solved = 0;
  for (let seed = 0; seed < 300; seed++) {
    const random = createRandom(seed, 'word');
    const some = (most, make) => Array.from({ length: randomInt(random, most + 1) }, make);
    const fact = () => 20 + randomInt(random, 12);
    const literal = () => 2 * fact() + Number(randomInt(random, 4) === 0);
    const effect = (when) => ({ when, adds: some(2, fact), deletes: some(2, fact) });
    const operators = Array.from({ length: 20 }, (_, index) => ({
      name: `o${index}`,
      cost: randomInt(random, 8) / 2,
      needs: some(3, literal),
      effects: [effect([]), ...some(2, () => effect([literal()]))],
    }));
    const derived = [{ fact: 0, cases: [[literal(), literal()], [literal()]] }];
    const task = { facts: 32, initial: some(3, fact), goal: [0, literal(), literal()], operators, derived };
    const { cost } = plan(task);
    expect(cost, `seed ${seed}`).toBe(plan({ ...task, facts: 33 }).cost);
    solved += Number(cost !== null);
  }
  expect(solved).toBeGreaterThan(100);
});

test('searches that are under way together do not share their memory', () => {
  const tasks = [PROBLEM, PROBLEM.replace('a b c d', 'a b c d e f')].map((problem) => readPddl(DOMAIN, problem));
  const expected = tasks.map((task) => plan(task));
  const plannings = tasks.map((task) => startPlanning(task));
  const results = [undefined, undefined];
  while (results.includes(undefined)) {
    plannings.forEach((planning, index) => (results[index] ??= continuePlanning(planning, 1)));
    expect(plan(tasks[0])).toEqual(expected[0]);
  }
  expect(results).toEqual(expected);
});
