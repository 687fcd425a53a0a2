import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import ts from 'typescript';
import { afterAll, expect, test } from 'vitest';
import { createBrain, createCoverage, generateModule } from '../../src/decide/index.ts';
import { projectRoot } from '../support/corpus.ts';
import { throughJson } from '../support/json.ts';
import { generateBrain, luck } from './generated-brains.ts';
import { interpret } from './interpreter.ts';

const TICKS = 25;
const seeds = (count, first = 0) => Array.from({ length: count }, (_, index) => first + index);

/** Each tick's status and log. `step` takes the agent and the messages that it is to hear. */
function play(makeStep) {
  const agent = { id: 'one' };
  const step = makeStep(agent);
  return seeds(TICKS).map((tick) => {
    Object.assign(agent, { tick, deeds: 0, log: [] });
    const status = step(Array(luck(agent, 'mail') % 3).fill('ping'));
    return [status, ...agent.log].join(', ');
  });
}

const byOracle = ({ tree, options }) => play((agent) => interpret(tree, options, agent).tick);

/** `between` may give another mind to go on with. */
const byBrain = (brain, between = (mind) => mind) =>
  play((agent) => {
    let mind = brain.spawn(agent);
    return (messages) => {
      for (const name of messages) mind.send(name);
      mind = between(mind);
      return mind.tick(1);
    };
  });

const reloading = (brain) => (mind) => brain.spawn(mind.agent, throughJson(mind.save()));

test('generated brains, saved and loaded at every tick, agree with a recursive interpreter', () => {
  for (const seed of seeds(Number(process.env.BRAINS ?? 500))) {
    const made = generateBrain(seed);
    const brain = createBrain(made.tree, made.options);
    const expected = byOracle(made);
    expect(byBrain(brain), `seed ${seed}`).toEqual(expected);
    expect(byBrain(brain, reloading(brain)), `seed ${seed}, reloaded`).toEqual(expected);
  }
});

test('a mind that coasts is saved exactly too', () => {
  for (const seed of seeds(150, 2000)) {
    const { tree, options } = generateBrain(seed);
    const brain = createBrain(tree, options);
    const coasting = (between) => (mind) => (mind.coast(1), between(mind));
    expect(byBrain(brain, coasting(reloading(brain)))).toEqual(
      byBrain(
        brain,
        coasting((mind) => mind),
      ),
    );
  }
});

test('watching changes no choice, every branch can say why not, and what the check calls dead never runs', () => {
  let dead = 0;
  for (const seed of seeds(100, 3000)) {
    const made = generateBrain(seed);
    const brain = createBrain(made.tree, made.options);
    const coverage = createCoverage();
    const asked = Object.keys(made.options.actions).filter((name) => name.endsWith('1'));
    const questioning = (mind) => {
      if (mind.agent.tick === 0) mind.watch(coverage);
      else for (const name of asked) expect(mind.whyNot(name).text).toMatch(/^not \w+: \S|was taken$/);
      expect(mind.why().text).not.toMatch(/undefined|\[object/);
      return mind;
    };
    expect(byBrain(brain, questioning)).toEqual(byOracle(made));
    const untaken = coverage.neverTaken(brain).map(({ path }) => path);
    for (const { path, message } of brain.check().filter((one) => !one.message.includes('be left'))) {
      expect(
        untaken.some((above) => path.startsWith(above)),
        `seed ${seed}: ${message}`,
      ).toBe(true);
      dead++;
    }
  }
  expect(dead).toBeGreaterThan(20);
});

const folder = mkdtempSync(join(tmpdir(), 'gumption-'));
afterAll(() => rmSync(folder, { recursive: true }));

test('generated modules pass the type checker and agree with the interpreter', async () => {
  const files = [];
  for (const seed of seeds(60, 1000)) {
    const made = generateBrain(seed);
    const file = join(folder, `brain${seed}.mts`);
    files.push(file);
    writeFileSync(
      file,
      generateModule(createBrain(made.tree, made.options), { from: join(projectRoot, 'src/decide/index.ts') }),
    );
    const brain = (await import(file)).createBrain({ ...made.options, trees: {} });
    expect(brain.program.lanes.every((lane) => lane.precompiled)).toBe(true);
    expect(byBrain(brain, reloading(brain)), `seed ${seed}`).toEqual(byOracle(made));
  }
  const program = ts.createProgram(files.slice(0, 10), {
    strict: true,
    noEmit: true,
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.NodeNext,
    lib: ['lib.es2022.d.ts'],
    types: [],
  });
  const faults = files.slice(0, 10).flatMap((file) => program.getSemanticDiagnostics(program.getSourceFile(file)));
  expect(faults.map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'))).toEqual([]);
});
