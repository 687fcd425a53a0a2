// Each reader on a large file, and on one ten times as large.
import { createCast, loadLevel, loadScenario } from 'gumption';
import { readTrees } from 'gumption/import';
import { readPddl } from 'gumption/plan';
import { timed } from './support/race.ts';
import { printTable, verdict } from './support/report.ts';

const times = (count: number, make: (index: number) => string, between = ''): string =>
  Array.from({ length: count }, (_, index) => make(index)).join(between);
const reading = (text: string): { read: () => Uint8Array } => ({
  read: (): Uint8Array => new TextEncoder().encode(text),
});
const scenario = async (text: string): Promise<unknown> =>
  createCast({
    scenario: await loadScenario('a.yaml', { ...reading(text), level: await loadLevel('a.txt', reading('...')) }),
  });

const READERS: Record<string, (scale: number) => unknown> = {
  'a text level of 256×256': (n) => loadLevel('a.txt', reading(times(256 * n, () => '..#.'.repeat(64), '\n'))),
  'a Tiled map of 256×256, with 500 objects': (n) =>
    loadLevel(
      'a.tmx',
      reading(
        `<map width="256" height="${256 * n}" tilewidth="8" tileheight="8"><layer name="Walls"><data encoding="csv">${times(256 * 64 * n, () => '0,0,1,0', ',')}</data></layer><objectgroup>${times(500 * n, (id) => `<object id="${id}" x="${id % 99}" y="${id}"/>`)}</objectgroup></map>`,
      ),
    ),
  'a Tiled map of 128×128 with 4,096 slope tiles, and a polyline of 2,000 points': (n) =>
    loadLevel('a.tmx', {
      ...reading(
        `<map width="128" height="${128 * n}" tilewidth="8" tileheight="8"><tileset firstgid="1"><tile id="0"><objectgroup><object><polygon points="0,8 8,0 8,8"/></object></objectgroup></tile></tileset><layer name="Map"><data encoding="csv">${times(128 * 32 * n, () => '0,0,1,0', ',')}</data></layer><objectgroup name="Walls"><object><polyline points="${times(2000 * n, (id) => `${(id * 7) % 99},${id / 2} `)}"/></object></objectgroup></map>`,
      ),
      terrain: { solid: ['shapes', 'objects:Walls'] },
    }),
  'a Tiled world of 50 maps of 32×32': (n) => {
    const world = `{"maps":[${times(50 * n, (id) => `{"fileName":"${id}.tmx","x":${256 * (id % 10)},"y":${256 * Math.floor(id / 10)}}`, ',')}]}`;
    const map = `<map width="32" height="32" tilewidth="8" tileheight="8"><layer name="Walls"><data encoding="csv">${times(256, () => '0,0,1,0', ',')}</data></layer></map>`;
    return loadLevel('a.world', { read: (path) => reading(path === 'a.world' ? world : map).read() });
  },
  'an LDtk world of 50 levels of 32×32': (n) =>
    loadLevel(
      'a.ldtk#World',
      reading(
        `{"worldLayout":"LinearVertical","levels":[${times(50 * n, (id) => `{"identifier":"L${id}","pxWid":256,"pxHei":256,"layerInstances":[{"__identifier":"Walls","__type":"IntGrid","__gridSize":8,"__cWid":32,"__cHei":32,"intGridCsv":[${times(256, () => '0,0,1,0', ',')}]}]}`, ',')}]}`,
      ),
    ),
  'rules of 100 attributes and actions': (n) =>
    scenario(
      `attributes:\n${times(100 * n, (id) => `  a${id}: { min: 0 }\n`)}actions:\n${times(100 * n, (id) => `  do${id}: { requires: a${id} < 5, effects: { a${id}: a${id} + 1 } }\n`)}kinds: { elf: { can: all, brain: do0 } }`,
    ),
  '30 kinds with brains': (n) =>
    scenario(
      `kinds:\n${times(30 * n, (id) => `  k${id}: { brain: { priority: [{ when: sees(k0), do: { chase: k0 } }, roam] } }\n`)}`,
    ),
  'a brain of 300 branches, through aliases': (n) =>
    scenario(
      `kinds:\n  elf:\n    brain:\n      priority:\n        - &first { when: time > 0, do: roam }\n${times(300 * n, (id) => (id % 10 ? `        - { when: time > ${id}, do: roam }\n` : '        - *first\n'))}`,
    ),
  'an MDSL tree of 500 branches': (n) =>
    readTrees(`root { selector { ${times(500 * n, (id) => `sequence { condition [C${id}] action [A${id}] }\n`)} } }`),
  'PDDL of 2,000 grounded actions': (n) =>
    readPddl(
      '(define (domain d) (:predicates (at ?a) (road ?a ?b)) (:action go :parameters (?a ?b) :precondition (and (at ?a) (road ?a ?b)) :effect (and (not (at ?a)) (at ?b))))',
      `(define (problem p) (:domain d) (:objects ${times(2000 * n + 1, (id) => `t${id} `)}) (:init (at t0) ${times(2000 * n, (id) => `(road t${id} t${id + 1})`)}) (:goal (at t${2000 * n})))`,
    ),
};

async function leastMs(work: () => unknown): Promise<number> {
  let least = Infinity;
  for (let round = 0; round < 3; round++) {
    const [pending, atOnce] = timed(work);
    const start = performance.now();
    await pending;
    least = Math.min(least, atOnce + performance.now() - start);
  }
  return least;
}

export default async function (): Promise<void> {
  const rows = [];
  for (const [file, read] of Object.entries(READERS)) {
    const [large, usual] = [await leastMs(() => read(10)), await leastMs(() => read(1))];
    rows.push({ file, ms: usual, 'ten times as large': large, ratio: large / usual });
  }
  printTable(rows);
  verdict('the worst cost of ten times the size', Math.max(...rows.map(({ ratio }) => ratio)), '×', { most: 20 });
}
