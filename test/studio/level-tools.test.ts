// The level tools' gestures, on real scenarios, judged by what the library then loads.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { threeD } from '../../src/3d/index.ts';
import { createRandom, randomInt, randomItem } from '../../src/core/index.ts';
import { createCast, loadScenario } from '../../src/index.ts';
import { levelRows, textLevel } from '../../src/level/index.ts';
import { readDefinitions } from '../../src/sim/index.ts';
import { editProject } from '../../studio/src/files/project.ts';
import { blueprintOf } from '../../studio/src/run/blueprint.ts';
import { newLevel, renameRoom, resizeLevel } from '../../studio/src/views/level/commands.ts';
import { begin, handlesOf } from '../../studio/src/views/level/gestures.ts';
import { blankLevel, Letters } from '../../studio/src/views/level/letters.ts';
import { Sketch } from '../../studio/src/views/level/sketch.ts';
import { glbOf, GUARDS, HOUSE } from '../3d/support.ts';
import { projectRoot } from '../support/corpus.ts';

const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y, (a.z ?? 0) - (b.z ?? 0));

const BUNDLED = readdirSync(join(projectRoot, 'scenarios'), { recursive: true }).filter((path) =>
  /^[^.]+\.yaml$/.test(path),
);
const comments = (text) => text.match(/(?<=^|\s)# .*/gm) ?? [];

/** A scenario that is open with the Level panel. */
async function desk(main, given = {}) {
  const texts = new Map(Object.entries(given).filter(([, text]) => typeof text === 'string'));
  const read = (path) => {
    if (given[path] instanceof Uint8Array) return given[path];
    if (!texts.has(path)) texts.set(path, readFileSync(join(projectRoot, 'scenarios', path), 'utf8'));
    return new TextEncoder().encode(texts.get(path));
  };
  const at = {
    texts,
    async load() {
      at.definitions = await readDefinitions(main, { read });
      at.scenario = await loadScenario(main, { read, plugins: [threeD] });
      at.cast = createCast({ scenario: at.scenario });
      const bodies = at.cast
        .entities()
        .map(({ id, kind, ...box }) => ({ id, kind, ...at.scenario.frame.toCells(box) }));
      const blueprint = blueprintOf(at.scenario);
      at.sketch = new Sketch(blueprint, at.definitions.data, texts.get(blueprint.file), bodies);
      return at;
    },
    apply(edits) {
      for (const [file, text] of editProject({ main, texts, definitions: at.definitions }, edits))
        texts.set(file, text);
      return at.load();
    },
    drag(mode, trail, chosen) {
      const thing = chosen && at.sketch.things.find(({ place }) => apart(place, chosen) < 0.5);
      return at.apply(begin(at.sketch, mode, thing, trail[0], 0).end(trail).edits);
    },
    spawnAt: (place) => at.scenario.spawns.find((spawn) => apart(spawn, place) < 0.02),
  };
  return at.load();
}

/** Open cells that have no thing in or beside them. */
function freePlaces({ scenario: { level }, sketch }) {
  const cells = Array.from(level.terrain, (bits, cell) =>
    bits ? [] : { x: cell % level.width, y: Math.floor(cell / level.width) },
  );
  return cells
    .flat()
    .filter((cell) => (sketch.letters?.at(cell) ?? '.') === '.')
    .map((cell) => sketch.places.layout.centreOf(cell))
    .filter((place) => handlesOf(sketch, { name: 'move' }).every((handle) => apart(handle.place, place) > 1.2));
}

test.each(BUNDLED)('in %s each tool does what it shows, and keeps the comments', async (main) => {
  const at = await desk(main);
  const [before, random] = [new Map(at.texts), createRandom(1, main)];
  const free = (...others) =>
    randomItem(
      random,
      freePlaces(at).filter((place) => others.every((one) => apart(one, place) > 1.2)),
    );
  const counts = () =>
    at.cast
      .entities()
      .map(({ kind }) => kind)
      .sort();
  const [kinds, { player }] = [counts(), at.scenario];
  const walkers = () => at.sketch.things.filter(({ kind }) => at.scenario.isCharacter(kind));

  for (const pick of [(all) => all[0], (all) => all.at(-1)]) {
    const [{ kind, place }, home] = [pick(walkers()), free()];
    await at.drag({ name: 'move' }, [place, home]);
    expect(at.spawnAt(home)?.kind).toBe(kind);
    const first = free();
    const stops = [...(at.spawnAt(home).attributes.route ?? []), first];
    await at.drag({ name: 'route' }, [first], home);
    const { route } = at.spawnAt(home).attributes;
    expect(route).toHaveLength(stops.length);
    for (const stop of stops) expect(Math.min(...route.map((other) => apart(stop, other)))).toBeLessThan(0.02);
    expect(counts()).toEqual(kinds);
    if (player) expect(at.cast.kindOf(player)).toBe(player);
  }

  const from = free();
  const to = free(from);
  await at.drag({ name: 'room' }, [from, to]);
  await at.apply(renameRoom(at.sketch, at.sketch.rooms[0], 'the nook'));
  expect([from, to].map((corner) => at.scenario.rooms().at(corner)?.name)).toEqual(['the nook', 'the nook']);
  await at.drag({ name: 'link', type: 'teleport' }, [from, to]);
  expect(at.scenario.level.objects.at(-1)).toMatchObject({
    type: 'teleport',
    points: [expect.anything(), expect.anything()],
  });

  const [{ kind }, spot] = [walkers().at(-1), free()];
  await at.drag({ name: 'place', kind }, [spot]);
  expect(at.spawnAt(spot)?.kind).toBe(kind);
  await at.apply(
    handlesOf(at.sketch, { name: 'move' })
      .find(({ place }) => apart(place, spot) < 0.1)
      .remove(),
  );
  expect(counts()).toEqual(kinds);

  for (const [file, text] of before) {
    if (file.endsWith('.yaml')) expect(comments(at.texts.get(file))).toEqual(comments(text));
    else if (!at.sketch.letters) expect(at.texts.get(file)).toBe(text);
  }
});

test('on a 3D level a thing is moved upstairs, in the axes of the file', async () => {
  const at = await desk('house.yaml', { 'house.yaml': GUARDS, 'house.glb': await glbOf(HOUSE) });
  const [thing] = at.sketch.things;
  const upstairs = { x: thing.place.x + 1, y: thing.place.y, z: 3 };
  await at.drag({ name: 'move' }, [thing.place, upstairs]);
  expect(at.spawnAt(upstairs)?.kind).toBe(thing.kind);
});

describe('a text level', () => {
  const yard = (rows) =>
    desk('a.yaml', {
      'a.yaml': 'level: { file: a.txt, spawn: { c: cat } }\nkinds: { cat: { brain: idle } }\n',
      'a.txt': rows,
    });

  test('a quick stroke leaves a wall that nobody can pass, even across a corner', async () => {
    const random = createRandom(2, 'strokes');
    for (let stroke = 0; stroke < 10; stroke++) {
      const at = await yard(`c${'.'.repeat(19)}\n${`${'.'.repeat(20)}\n`.repeat(11)}`);
      const [top, bottom] = [0.5, 11.5].map((y) => ({ x: 2.3 + randomInt(random, 16), y }));
      await at.drag({ name: 'paint', letter: '#' }, [top, bottom]);
      const walls = levelRows(at.scenario.level).map((row) => [...row].flatMap((one, x) => (one === '#' ? x : [])));
      walls.slice(1).forEach((row, y) => expect(row.some((x) => walls[y].includes(x))).toBe(true));
    }
  });

  test.each([
    ['\n  ####\n  #c.#  \n  ####\n\n', false, '\n  ####\n  #c.#  \n  ##~#\n\n'],
    ['####\n#c #\n#\n', false, '####\n#c #\n# ~\n'],
    [' # # #\n# c #\n # # #', true, ' # # #\n# c #\n # # ~'],
  ])('paint changes one letter of %j', (text, isHex, painted) => {
    expect(new Letters(text, isHex).painted([[{ x: 2, y: 2 }, '~']])).toBe(painted);
  });

  test('resizing keeps its outer wall, and refuses to cut off a thing', async () => {
    const at = await yard('#####\n#.#.#\n#..c#\n#####\n');
    expect(() => resizeLevel(at.sketch, 4, 4)).toThrow('cut off cat, at 3,2');
    await at.apply(resizeLevel(at.sketch, 7, 5));
    expect(at.texts.get('a.txt')).toBe('#######\n#.#...#\n#..c..#\n#.....#\n#######\n');
    await at.apply(resizeLevel(at.sketch, 5, 4));
    expect(at.texts.get('a.txt')).toBe('#####\n#.#.#\n#..c#\n#####\n');
  });

  test('a new one is an empty room, of squares or of hexes', async () => {
    expect(levelRows(textLevel(blankLevel(5, 4, true), { hex: true }))).toEqual(['#####', '#...#', '#...#', '#####']);
    const at = await desk('guards/patrol.yaml');
    const names = { main: 'guards/patrol.yaml', file: 'guards/new.txt', named: 'new.txt' };
    await at.apply(newLevel(at.definitions.data, names, { width: 20, height: 12 }));
    expect(levelRows(at.scenario.level)[5]).toBe(`#${'.'.repeat(18)}#`);
  });
});
