import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, get, put } from '../cli/support.ts';
import { projectRoot } from '../support/corpus.ts';

const guide = readFileSync(join(projectRoot, 'docs/ecs.md'), 'utf8');
for (const [, name, text] of guide.matchAll(/^```\w+ title="(.+)"\n([^]*?)^```/gm)) put(name, text);
mkdirSync(join(folder, 'node_modules'));
symlinkSync(projectRoot, join(folder, 'node_modules/gumption'));
symlinkSync(join(projectRoot, 'node_modules/bitecs'), join(folder, 'node_modules/bitecs'));

/** Runs some code in the guide's game. `film(ticks)` gives the things of each tick, as the ECS has them. */
function play(code) {
  put(
    'play.mjs',
    `import { query } from 'bitecs';
     import { Health, Position, Thing } from './ai.mjs';
     import { cast, spawn, update, world } from './wolves.mjs';
     const look = (eid) => ({ eid, kind: Thing.kind[eid], x: Position.x[eid], y: Position.y[eid], health: Health.value[eid] });
     const film = (ticks) => Array.from({ length: ticks }, () => (update(), [...query(world, [Thing])].map(look)));
     console.log(JSON.stringify((() => { ${code} })()));`,
  );
  return JSON.parse(execFileSync(process.execPath, ['play.mjs'], { cwd: folder, encoding: 'utf8' }));
}
const of = (kind, frame) => frame.find((thing) => thing.kind === kind);
const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

test('the wolf goes round the pit, bites the sheep to death at its own pace, and comes to rest', () => {
  const frames = play("spawn('wolf', 24, 40); spawn('sheep', 152, 40); return film(240);");
  const rows = get('fold.txt').split('\n');
  const wolves = frames.map((frame) => of('wolf', frame));
  expect(wolves.filter(({ x, y }) => rows[Math.floor(y / 16)][Math.floor(x / 16)] !== '.')).toEqual([]);
  const health = frames.map((frame) => of('sheep', frame)?.health ?? 0);
  const bites = health.flatMap((now, tick) => (now < health[tick - 1] ? tick : []));
  expect(bites.map((tick) => health[tick])).toEqual([75, 50, 25, 0]);
  expect(bites.slice(1).map((tick, index) => tick - bites[index])).toEqual([15, 15, 15]);
  for (const tick of bites) expect(apart(wolves[tick], { x: 152, y: 40 })).toBeLessThanOrEqual(16.01);
  expect(wolves.at(-1)).toEqual(wolves.at(-30));
});

test('a new sheep that gets a dead one’s number is hunted too, by two wolves', () => {
  const { first, second, end, ids } = play(`
    spawn('wolf', 24, 24); spawn('wolf', 24, 56);
    const first = spawn('sheep', 152, 40);
    film(150);
    const second = spawn('sheep', 56, 24);
    return { first, second, end: film(240).at(-1), ids: cast.entities().map(({ id }) => id) };`);
  expect([second, end.map(({ kind }) => kind), ids]).toEqual([first, ['wolf', 'wolf'], ['wolf-1', 'wolf-2']]);
});

test('a wolf that the game has hurt runs away', () => {
  const end = play(`Health.value[spawn('wolf', 120, 24)] = 10; spawn('sheep', 152, 24); return film(60).at(-1);`);
  expect(of('sheep', end).health).toBe(100);
  expect(apart(of('wolf', end), of('sheep', end))).toBeGreaterThan(5 * 16);
});
