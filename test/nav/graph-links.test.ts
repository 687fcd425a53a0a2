import { expect, test } from 'vitest';
import { loadLevel } from '../../src/level/index.ts';
import { bakeGraph } from '../../src/nav/index.ts';
import { centre, levelOf } from './graph-oracle.ts';

/** Two rooms of 2×2 cells, of 16 pixels each, with a wall between. */
const tiled = (objects) =>
  loadLevel('keep.tmx', {
    terrain: { solid: 'layer:Walls' },
    read: () =>
      Buffer.from(`<map version="1.10" orientation="orthogonal" width="5" height="2" tilewidth="16" tileheight="16">
<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"/>
<layer name="Walls" width="5" height="2"><data encoding="csv">0,0,1,0,0,0,0,1,0,0</data></layer>
<objectgroup name="Links">
${objects}
</objectgroup></map>`),
  });

const properties = (list) =>
  `<properties>${list.map(([name, type, value]) => `<property name="${name}" type="${type}" value="${value}"/>`).join('')}</properties>`;

test('a Tiled polyline is a link, with its bends and fields', async () => {
  const fields = properties([
    ['Cost', 'string', '7'],
    ['width', 'float', 1],
    ['one_way', 'bool', true],
  ]);
  const level = await tiled(
    `<object id="1" class="Zip Line" x="32" y="8">${fields}<polyline points="0,0 8,16 24,0"/></object>`,
  );
  const graph = bakeGraph(level, { edgeTypes: { zipline: {} } });
  const rider = { size: 0.8, abilities: ['zipline'] };
  const route = graph.find(centre(1, 0), centre(3, 0), rider);
  expect(route).toMatchObject({ length: 7, points: [centre(1, 0), centre(2, 1), centre(3, 0)] });
  expect(graph.edge(route.legs[0].edge)).toMatchObject({
    type: 'zipline',
    width: 1,
    oneWay: true,
    attributes: { Cost: '7' },
  });
  expect(graph.find(centre(3, 0), centre(1, 0), rider).status).toBe('none');
});

test('two Tiled objects that refer to each other are one link', async () => {
  const pad = (id, x, other) =>
    `<object id="${id}" type="teleport" x="${x}" y="0" width="16" height="16">${properties([['pair', 'object', other]])}</object>`;
  const graph = bakeGraph(await tiled(pad(1, 0, 2) + pad(2, 64, 1)));
  expect(graph.edgesAt(0).filter(({ type }) => type === 'teleport')).toMatchObject([
    { from: 0, to: 4, cost: 1, oneWay: false },
  ]);
});

test('every bad field is reported, with its line', async () => {
  const link = (id, name, value) =>
    `<object id="${id}" type="jump" x="8" y="8">${properties([[name, 'string', value]])}<polyline points="0,0 48,0"/></object>`;
  const level = await tiled(`${link(1, 'cost', '-2')}\n${link(2, 'oneWay', 'maybe')}`);
  expect(() => bakeGraph(level)).toThrow(
    /keep.tmx:5:\d+ +the cost .* but it is "-2".\nkeep.tmx:6:\d+ +the oneWay .* true or false/,
  );
});

function withEntities(...entities) {
  const source = { file: 'keep.ldtk', line: 3, column: 1 };
  const objects = entities.map(([type, fields], id) => ({
    id: `e${id}`,
    type,
    shape: 'rect',
    ...centre(0, 0),
    w: 1,
    h: 1,
    fields,
    source,
  }));
  return bakeGraph({ ...levelOf('..#..'), objects });
}

test('an entity with a point field is a link; doors and monsters that only share a name are not', () => {
  const graph = withEntities(
    ['Ladder', { top: centre(3, 0), cost: null, width: 0 }],
    ['Door', { key: { ref: 'e0' } }],
    ['Fly', { patrol: [centre(3, 0), centre(4, 0)] }],
    ['Ladder', {}],
  );
  expect(graph.edgesAt(0).map(({ type, width }) => `${type} ${width}`)).toEqual(['walk 1', 'ladder Infinity']);
  expect(graph.notes).toEqual([]);
});

test('a link that cannot work is noted', () => {
  const { notes } = withEntities(
    ['Teleport', { destination: { ref: 'in another level' } }],
    ['Jump', { to: centre(9, 0) }],
    ['Jump', { to: centre(2, 0) }],
    ['Jump', { a: centre(3, 0), b: centre(4, 0) }],
  );
  expect(notes).toEqual(
    ['not in this level', 'ends outside', 'the wall at 2,0', 'Name the far end'].map((cause) =>
      expect.stringMatching(`^keep.ldtk:3:1 .*${cause}`),
    ),
  );
});
