import { expect, test } from 'vitest';
import { getEntry, getInput, loadTrees, readTrees, setEntry } from '../../src/decide/import/index.ts';
import { filesOf } from '../support/runs.ts';

const wrap = (body, more = '') =>
  `<root BTCPP_format="4" main_tree_to_execute="Main"><BehaviorTree ID="Main">${body}</BehaviorTree>${more}</root>`;

/** Each leaf answers by the letters of its `does` port, one for each call, and keeps to the last. */
function play(body, ticks, more) {
  const calls = {};
  const log = [];
  const leaf = (name) => ({
    tick(_agent, _dt, mind, args) {
      const does = getInput(mind, args, 'does');
      log.push(name);
      calls[name] = (calls[name] ?? 0) + 1;
      return { S: 'success', F: 'failure', R: 'running' }[does[Math.min(calls[name], does.length) - 1]];
    },
    halt: () => log.push(`-${name}`),
  });
  const actions = { A: leaf('A'), B: leaf('B'), C: leaf('C') };
  const mind = readTrees(wrap(body, more)).createBrain({ actions }).spawn({});
  const told = Array.from({ length: ticks }, () => {
    const status = mind.tick(0.1);
    return log.splice(0).join('') + { success: '✓', failure: '✗', running: '…' }[status];
  });
  return told.join(' ');
}

// The answers are from the tables and descriptions in the library's own manual.
test.each([
  ['<Sequence><A does="S"/><B does="RFS"/></Sequence>', 'AB… B✗ AB✓'],
  ['<ReactiveSequence><A does="SSF"/><B does="R"/></ReactiveSequence>', 'AB… AB… A-B✗'],
  ['<SequenceWithMemory><A does="RS"/><B does="FS"/></SequenceWithMemory>', 'A… AB✗ B✓'],
  ['<Fallback><A does="F"/><B does="RS"/></Fallback>', 'AB… B✓'],
  ['<ReactiveFallback><A does="FS"/><B does="R"/></ReactiveFallback>', 'AB… A-B✓'],
  ['<Parallel success_count="2"><A does="S"/><B does="RS"/><C does="R"/></Parallel>', 'ABC… B-C✓'],
  ['<IfThenElse><A does="F"/><B does="S"/><C does="RS"/></IfThenElse>', 'AC… C✓'],
  ['<WhileDoElse><A does="SF"/><B does="R"/><C does="S"/></WhileDoElse>', 'AB… A-BC✓'],
  ['<RetryUntilSuccessful num_attempts="2"><A does="RFRF"/></RetryUntilSuccessful>', 'A… AA… A✗'],
  ['<KeepRunningUntilFailure><A does="SF"/></KeepRunningUntilFailure>', 'A… A✗'],
  ['<Timeout msec="200"><A does="R"/></Timeout>', 'A… A… -A✗'],
  ['<Delay delay_msec="200"><A does="S"/></Delay>', '… … A✓'],
  ['<Fallback><A does="S" _skipIf="1 &lt; 2"/><B does="S"/></Fallback>', 'B✓'],
  ['<Sequence><Script code="n:=2; n*=3"/><A does="S" _failureIf="n == 6"/></Sequence>', '✗'],
  [
    '<Sequence><Script code="k:=\'b\'"/><Switch2 variable="{k}" case_1="a" case_2="b"><A does="S"/><B does="S"/><C does="S"/></Switch2></Sequence>',
    'B✓',
  ],
])('%s', (body, expected) => {
  expect(play(body, expected.split(' ').length)).toBe(expected);
});

test("a subtree's ports are its only way to its parent's blackboard", () => {
  const part = '<BehaviorTree ID="Part"><Script code="out := amount + 1; own := 9"/></BehaviorTree>';
  const mind = readTrees(wrap('<SubTree ID="Part" amount="{given}" out="{result}"/>', part)).createBrain().spawn({});
  setEntry(mind, 'given', 4);
  mind.tick();
  expect([getEntry(mind, 'result'), getEntry(mind, 'own')]).toEqual([5, undefined]);
});

test('a script cannot reach beyond the blackboard', () => {
  expect(() => readTrees(wrap('<Script code="a := constructor.name()"/>'))).toThrow('in the script');
});

test('includes are followed, and a tree that is in no file is listed', async () => {
  const read = filesOf({
    'main.xml': wrap('<Sequence><SubTree ID="Near"/><SubTree ID="Far"/></Sequence>', '<include path="sub/near.xml"/>'),
    'sub/near.xml': '<root BTCPP_format="4"><BehaviorTree ID="Near"><Condition ID="Ready"/></BehaviorTree></root>',
  });
  expect(await loadTrees('main.xml', { read })).toMatchObject({ conditions: ['Ready'], subtrees: ['Far'] });
});
