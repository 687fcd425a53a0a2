import { expect, test } from 'vitest';
import { getEntry, getInput, loadTrees, readTrees, setEntry } from '../../src/decide/import/index.ts';
import { filesOf } from '../support/runs.ts';

const wrap = (body, more = '', format = 'BTCPP_format="4"') =>
  `<root ${format} main_tree_to_execute="Main"><BehaviorTree ID="Main">${body}</BehaviorTree>${more}</root>`;

/** Each leaf answers by the letters of its `does` port, one for each call, and keeps to the last. */
function play(body, ticks, more, format) {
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
  const mind = readTrees(wrap(body, more, format))
    .createBrain({ actions })
    .spawn({});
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

const part = (body) => `<BehaviorTree ID="Part">${body}</BehaviorTree>`;

/** What the `Log` leaves read in some ticks. */
function logged(xml, ticks = 1) {
  const log = [];
  const Log = (_agent, _dt, mind, args) => (log.push(getInput(mind, args, 'v')), 'success');
  const mind = readTrees(xml).createBrain({ actions: { Log } }).spawn({});
  for (let tick = 0; tick < ticks; tick++) mind.tick();
  return log;
}

test.each([
  ['a="100" b="25"', 'a &lt; b', 0],
  ['a="10" b="9"', 'a + b', 19],
  ['a="1.0" b="1"', 'a == b', 1],
  ['a="-1e2" b=".5"', 'a + b', -99.5],
  ['a="1;2" b="3;4"', 'a + b', '1;23;4'],
  ['a="+1" b=" 2"', 'a + b', '+1 2'],
  ['a="9007199254740993"', 'a', '9007199254740993'],
  ['a="1"', "(a = '12') + a", 24],
  ['', "'is ' .. true", 'is 1'],
])('with the constants %s, %s is %j', (ports, code, expected) => {
  const body = part(`<Sequence><Script code="r := ${code}"/><Log v="{r}"/></Sequence>`);
  expect(logged(wrap(`<SubTree ID="Part" ${ports}/>`, body))).toEqual([expected]);
});

test.each(['1 &lt; 2', 'true', '!0', '0 || 1'])('a Switch takes %s for 1', (code) => {
  const cases = '<Switch2 variable="{x}" case_1="0" case_2="1"><Log v="no"/><Log v="yes"/><Log v="other"/></Switch2>';
  expect(logged(wrap(`<Sequence><Script code="x := ${code}"/>${cases}</Sequence>`))).toEqual(['yes']);
});

test("a script leaves the game's boolean a boolean", () => {
  const mind = readTrees(wrap('<Script code="open = !open"/>')).createBrain().spawn({});
  setEntry(mind, 'open', false);
  mind.tick();
  expect(getEntry(mind, 'open')).toBe(true);
});

test('a key in braces is the entry that it names, or itself while it names none', () => {
  const show = '<Log v="{k}"/><Log v="{x}"/>';
  const set = '<SetBlackboard output_key="{k}" value="five"/>';
  const named = `<SetBlackboard output_key="k" value="x"/>${set}${show}<UnsetBlackboard key="{k}"/>${show}`;
  expect(logged(wrap(`<Sequence>${named}</Sequence>`))).toEqual(['x', 'five', 'x', undefined]);
  expect(logged(wrap(`<Sequence>${set}<Log v="{k}"/><Log v="{five}"/></Sequence>`), 2)).toEqual([
    'five',
    undefined,
    'five',
    undefined,
  ]);
});

test('a tick is tickExactlyOnce', () => {
  expect(play('<Repeat num_cycles="3"><A does="S"/></Repeat>', 3)).toBe('A… A… A✓');
  expect(play('<SequenceWithMemory><A does="S"/><B does="S"/></SequenceWithMemory>', 2)).toBe('A… B✓');
});

// The answers are worked out from the source of version 3.
test.each([
  [
    '<ReactiveSequence><C does="SFS"/><SequenceStar><A does="S"/><B does="R"/></SequenceStar></ReactiveSequence>',
    'CAB… C-B✗ CAB…',
  ],
  ['<SequenceStar><A does="S"/><B does="FS"/></SequenceStar>', 'AB✗ B✓ AB✓'],
  ['<Repeat num_cycles="3"><A does="S"/></Repeat>', 'AAA✓'],
  ['<RetryUntilSuccessful num_attempts="3"><A does="FRF"/></RetryUntilSuccessful>', 'AA… AA✗'],
  ['<Parallel success_threshold="2"><A does="RS"/><B does="R"/><C does="S"/></Parallel>', 'ABC… AB-B✓'],
  ['<Parallel success_threshold="1" failure_threshold="2"><A does="F"/><B does="RF"/></Parallel>', 'AB… B✗'],
  ['<Switch2 variable="1.0" case_1="1" case_2="1.0"><A does="S"/><B does="S"/><C does="S"/></Switch2>', 'B✓'],
  ['<BlackboardCheckDouble value_A="1.0" value_B="1"><A does="S"/></BlackboardCheckDouble>', 'A✓'],
  ['<BlackboardCheckString value_A="1.0" value_B="1"><A does="S"/></BlackboardCheckString>', '✗'],
  ['<BlackboardCheckBool value_A="true" value_B="1"><A does="F"/></BlackboardCheckBool>', 'A✗'],
  [
    '<BlackboardCheckInt value_A="{none}" value_B="1" return_on_mismatch="SUCCESS"><A does="F"/></BlackboardCheckInt>',
    '✓',
  ],
])('in version 3, %s', (body, expected) => {
  for (const format of ['', 'BTCPP_format="3"'])
    expect(play(body, expected.split(' ').length, '', format)).toBe(expected);
});

test('an endless loop of version 3 does not hang the game', () => {
  expect(play('<Repeat num_cycles="-1"><A does="S"/></Repeat>', 1, '', '')).toBe(`${'A'.repeat(1000)}…`);
});

test.each([
  ['<SubTree ID="Part" target="goal"/>', 'target', 'kitchen'],
  ['<Part target="goal"/>', 'target', 'kitchen'],
  ['<SubTree ID="Part" __shared_blackboard="false"/>', 'goal', undefined],
  ['<SubTree ID="Part" __shared_blackboard="true" goal="other"/>', 'goal', 'kitchen'],
  ['<SubTreePlus ID="Part" target="goal"/>', 'target', 'goal'],
  ['<SubTreePlus ID="Part" target="007"/>', 'target', '007'],
  ['<SubTreePlus ID="Part" target="${goal}"/>', 'target', 'kitchen'],
  ['<SubTreePlus ID="Part" __autoremap="1"/>', 'goal', 'kitchen'],
])('in version 3, inside %s, %s is %j', (use, entry, expected) => {
  const main = `<Sequence><SetBlackboard output_key="goal" value="kitchen"/>${use}</Sequence>`;
  expect(logged(wrap(main, part(`<Log v="{${entry}}"/>`), ''))).toEqual([expected]);
});

test.each([
  ['<Go/>', 'version 3.'],
  ['<SequenceStar><Script code="a := 1"/></SequenceStar>', 'version 3, since it has SequenceStar.'],
  ['<Sleep seconds="2"/>', 'version 3.'],
  ['<Sleep msec="2"/>', 'version 4, since it has Sleep.'],
  ['<Go _skipIf="1"/>', 'version 4, since it has _skipIf.'],
  ['<SubTree ID="Part" to="{goal}"/>', 'version 4, since it has to="{goal}".'],
])('a file that gives no version and has %s is read as %s', (body, expected) => {
  expect(readTrees(wrap(body, '', '')).notes[0].message).toContain(expected);
});

test("in version 3, the game's own node wins over a newer built-in, a blackboard check and a tree", () => {
  const body = '<BlackboardCheckInt><Sequence><Sleep seconds="2"/><Part/></Sequence></BlackboardCheckInt>';
  const calls = [];
  const call = (name) => () => (calls.push(name), 'success');
  const BlackboardCheckInt = ({ children }) => ({ tick: (_, dt, mind) => children[0].tick(mind, dt) });
  const options = { actions: { Sleep: call('Sleep'), Part: call('Part') }, controls: { BlackboardCheckInt } };
  readTrees(wrap(body, part('<AlwaysFailure/>'), ''))
    .createBrain(options)
    .spawn({})
    .tick();
  expect(calls).toEqual(['Sleep', 'Part']);
});
