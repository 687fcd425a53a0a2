import { join } from 'node:path';
import { SaxesParser } from 'saxes';
import { expect, test } from 'vitest';
import { readTrees } from '../../src/decide/import/index.ts';
import { act, createBrain, generateModule, sel } from '../../src/decide/index.ts';
import { createCast, createSimulator, InputError } from '../../src/index.ts';
import { folder, get, gumption, put } from '../cli/support.ts';
import { load, tmx } from '../level/support.ts';
import { projectRoot } from '../support/corpus.ts';
import { written } from '../support/runs.ts';

const PLACES = [
  'attributes: { NAME: {} }',
  'kinds: { NAME: {} }',
  'things: { NAME: { kind: elf } }\nkinds: { elf: {} }',
  'won: NAME.x > 0',
  'won: elf.NAME == 1\nkinds: { elf: {} }',
  'won: NAME("return 1")',
  'level: { spawn: { "@": { kind: elf, NAME: 1 } } }\nkinds: { elf: {} }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { brain: NAME } }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { brain: { subtree: NAME } } }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { brain: { ask: NAME } } }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { is: NAME } }',
  'level: { spawn: { "@": elf } }\nblackboard: { n: { default: 0, shared: true } }\nkinds: { elf: { group: NAME, brain: { set: { n: 7 } } } }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { brain: { machine: { states: { NAME: idle }, initial: NAME } } } }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { brain: { send: NAME } } }',
  'level: { spawn: { "@": elf } }\nkinds: { elf: { physics: NAME, brain: idle } }',
  'level: { terrain: { NAME: "letter:." }, costs: { NAME: 2 } }',
  'NAME: { polluted: true }',
];

test.each(['__proto__', 'constructor', 'toString'])('"%s" is a name like any other, or is refused', async (name) => {
  const before = [Object.prototype, Object, Object.prototype.toString].map((one) => Reflect.ownKeys(one));
  for (const place of PLACES) {
    try {
      const scenario = await written(place.replaceAll('NAME', name), ['@..']);
      const { cast, run } = createSimulator({ scenario });
      run(3);
      const other = createCast({ scenario });
      other.load(JSON.parse(JSON.stringify(cast.save())));
      expect(other.hash(), place).toBe(cast.hash());
    } catch (error) {
      if (!(error instanceof InputError)) throw new Error(place, { cause: error });
    }
    expect(
      [Object.prototype, Object, Object.prototype.toString].map((one) => Reflect.ownKeys(one)),
      place,
    ).toEqual(before);
  }
});

test('no XML entity is pulled in', async () => {
  const doctype = `<!DOCTYPE map [<!ENTITY x SYSTEM "file://${import.meta.filename}">]>`;
  await expect(
    load({ 'a.tmx': doctype + tmx('<objectgroup name="&x;"/>').replace(/<\?xml.*?\?>/, '') }),
  ).rejects.toThrow(InputError);
  expect(() => readTrees(`${doctype}<root><BehaviorTree><Action ID="&x;"/></BehaviorTree></root>`)).toThrow(InputError);
});

const NASTY = '</text><script>"\'`${x}*/]] --> \u001b[2J\u2028';

test('names stay text in pictures, Mermaid and the terminal', () => {
  const states = { [NASTY]: 'idle' };
  put('a.txt', '@');
  put(
    'a.json',
    JSON.stringify({
      name: NASTY,
      level: { file: 'a.txt', spawn: { '@': 'elf' } },
      kinds: { elf: { brain: { machine: { states } } } },
    }),
  );
  expect(gumption('run', 'a.json', '--ticks', '2', '--picture', 'run.svg').stdout).toMatch(/^[^]*<script>[^]*$/);
  expect(gumption('run', 'a.json', '--ticks', '2').stdout).not.toContain('\u001b');
  gumption('draw', 'a.json', '--picture', 'brain.svg');
  for (const file of ['run.svg', 'brain.svg']) {
    const [parser, tags] = [new SaxesParser(), []];
    parser.on('opentag', ({ name }) => tags.push(name));
    parser.write(get(file)).close();
    expect([tags.includes('text'), tags.includes('script')]).toEqual([true, false]);
  }
  const mermaid = gumption('draw', 'a.json').stdout;
  expect(mermaid.split('\n').find((line) => line.includes('script'))).toMatch(/^\s*\w+[([{]+"[^"<>]*"[)\]}]+$/);
});

test('and in a generated module', async () => {
  const options = { actions: { [NASTY]: (agent) => ((agent.ran = true), 'success') } };
  const tree = sel(act(NASTY));
  put('brain.ts', generateModule(createBrain(tree, options), { from: join(projectRoot, 'src/decide/index.ts') }));
  const agent = {};
  (await import(join(folder, 'brain.ts'))).createBrain(options).spawn(agent).tick();
  expect(agent).toEqual({ ran: true });
});
