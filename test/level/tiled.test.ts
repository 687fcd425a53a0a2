import { deflateSync, gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { csvLayer, load, picture, refusal, solid, tmj, tmx } from './support.ts';

/** The first tile has all four flip bits, and the fifth has flip bits but no tile. */
const IDS = [0xf0000001, 0, 2, 0, 0x80000000, 1];
const BYTES = Buffer.from(new Uint32Array(IDS).buffer);
/** A Zstandard frame of one uncompressed block. */
const zstd = (bytes: Buffer) =>
  Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, 0, 0, ...bytes]);
const PACKED = { '': BYTES, gzip: gzipSync(BYTES), zlib: deflateSync(BYTES), zstd: zstd(BYTES) };
const packedLayer = (compression: string, bytes: Buffer) =>
  `<layer name="Walls"><data encoding="base64" compression="${compression}">\n  ${bytes.toString('base64')}\n</data></layer>`;
const COLLIDES = '<tile id="1"><properties><property name="collides" type="bool" value="true"/></properties></tile>';

describe('tile data', () => {
  test.each(Object.entries(PACKED))(
    'base64 with compression "%s" loads from XML and JSON',
    async (compression, bytes) => {
      const layer = {
        type: 'tilelayer',
        name: 'Walls',
        encoding: 'base64',
        compression,
        data: bytes.toString('base64'),
      };
      expect(picture(await load({ 'a.tmx': tmx(packedLayer(compression, bytes)) }))).toBe('#.#/..#');
      expect(picture(await load({ 'a.tmj': tmj({ layers: [layer] }) }))).toBe('#.#/..#');
    },
  );

  test('CSV, <tile> elements and JSON lists agree', async () => {
    const tiles = IDS.map((id) => (id ? `<tile gid="${id}"/>` : '<tile/>')).join('');
    for (const file of [
      tmx(csvLayer('Walls', IDS.join(',\r\n'))),
      tmx(`<layer name="Walls"><data>${tiles}</data></layer>`),
      tmj({ layers: [{ type: 'tilelayer', name: 'Walls', data: IDS }] }),
    ]) {
      expect(picture(await load({ 'a.tmx': file }))).toBe('#.#/..#');
    }
  });

  test('an infinite map covers all its chunks, at negative positions too', async () => {
    const chunks = [
      { x: -2, y: -1, width: 2, height: 1, data: [1, 0] },
      { x: 0, y: 1, width: 2, height: 1, data: [0, 1] },
    ];
    const xml = chunks
      .map(({ x, y, data }) => `<chunk x="${x}" y="${y}" width="2" height="1">${data}</chunk>`)
      .join('');
    const point = '<objectgroup><object x="-8" y="8"/></objectgroup>';
    for (const file of [
      tmx(csvLayer('Walls', xml) + csvLayer('Empty', '') + point, 'width="30" height="20" infinite="1"'),
      tmj({
        infinite: true,
        layers: [
          { type: 'tilelayer', name: 'Walls', chunks },
          { type: 'objectgroup', objects: [{ x: -8, y: 8 }] },
        ],
      }),
    ]) {
      const level = await load({ 'a.tmx': file });
      expect([picture(level), level.origin]).toEqual(['#.../..../...#', { x: -2, y: -1 }]);
      expect(level.objects[0]).toMatchObject({ shape: 'point', x: 1.5, y: 1.5 });
    }
  });

  test('bad data is refused at its layer', async () => {
    const refuse = (layer: string) => refusal(load({ 'a.tmx': tmx(layer) }));
    expect(await refuse(csvLayer('Walls', '1,0,1'))).toMatch(/^a.tmx:3:1 .*has 3 tiles here, but 3 × 2 cells need 6/);
    expect(await refuse(csvLayer('Walls', '1,0,x,0,0,0'))).toMatch(/tile 3 is "x"/);
    expect(await refuse(packedLayer('zlib', PACKED.zlib.subarray(0, 8)))).toMatch(/base64 zlib data of layer "Walls"/);
    expect(await refuse(packedLayer('lzma', BYTES))).toMatch(/"compression" is "lzma"/);
  });

  test('limits are met before memory is spent', async () => {
    const refuse = (body: string, size?: string) => refusal(load({ 'a.tmx': tmx(body, size) }));
    expect(await refuse(packedLayer('gzip', gzipSync(Buffer.alloc(5e6))))).toMatch(/expands past the 24 bytes/);
    expect(await refuse(packedLayer('zstd', Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, 0xa0, 1, 0, 0])))).toMatch(
      /128 MB/,
    );
    expect(await refuse('', 'width="100000" height="100000"')).toMatch(/The limit is 16777216 cells/);
    expect(await refuse(csvLayer('A', '').repeat(5), 'width="4096" height="4096"')).toMatch(/The limit is 67108864/);
    expect(await refuse('<group>'.repeat(100_000))).toMatch(/nested too deeply/);
    expect(await refusal(load({ 'a.json': '['.repeat(100_000) }))).toMatch(/nested too deeply/);
  });
});

describe('tilesets', () => {
  const map = tmx(`<tileset firstgid="1" source="..\\sets\\стены 1.tsx"/>\n${csvLayer('Ground', '1,2,1,2,2,1')}`);

  test('a separate tileset loads, and a missing one is named', async () => {
    const files = { 'maps/a.tmx': map, 'sets/стены 1.tsx': `<tileset>${COLLIDES}</tileset>` };
    expect(picture(await load(files))).toBe('.#./##.');
    expect(await refusal(load({ 'maps/a.tmx': map }))).toBe(
      'maps/a.tmx:3:1  cannot read "sets/стены 1.tsx": no such file',
    );
  });

  test('a tile belongs to the tileset that starts latest', async () => {
    const sets = `<tileset firstgid="1">${COLLIDES}</tileset><tileset firstgid="2">${COLLIDES}</tileset>`;
    expect(picture(await load({ 'a.tmx': tmx(sets + csvLayer('Ground', '1,2,3,0,0,0')) }))).toBe('..#/...');
  });

  test('JSON from before Tiled 1.2 gives its properties and shapes', async () => {
    const old = tmj({
      tilesets: [
        { firstgid: 1, tileproperties: { 0: { collides: 'true' } }, tiles: { 1: { objectgroup: { objects: [{}] } } } },
      ],
      layers: [
        { type: 'tilelayer', name: 'A', data: [1, 2, 0, 0, 0, 0], properties: { hard: true } },
        { type: 'objectgroup', objects: [{ properties: { hp: '3', tag: '4' }, propertytypes: { hp: 'int' } }, {}] },
      ],
    });
    const walls = async (rule: string) => picture(await load({ 'a.json': old }, solid(rule)));
    expect(await walls('property:collides')).toBe('#../...');
    expect(await walls('shapes')).toBe('.#./...');
    expect(await walls('layer-property:hard')).toBe('##./...');
    expect((await load({ 'a.json': old })).objects).toMatchObject([
      { id: 'object-1', fields: { hp: 3, tag: '4' } },
      { id: 'object-2' },
    ]);
  });
});

describe('objects', () => {
  const loadObjects = (objects: string, before = '', files = {}) =>
    load(
      { 'a.tmx': tmx(`${before}<objectgroup name="O">${objects}</objectgroup>`, 'width="5" height="4"'), ...files },
      solid('objects:O'),
    );

  test('a rectangle stands on its top-left corner, and a tile object hangs from its bottom edge', async () => {
    const box = 'x="32" y="48" width="16" height="16"';
    const sets =
      '<tileset firstgid="1"/><tileset firstgid="5" objectalignment="topright" tilewidth="32" tileheight="16"/>';
    const { objects } = await loadObjects(
      `<object ${box}/><object gid="2147483649" ${box}/><object gid="5" x="32" y="48"/>`,
      sets,
    );
    expect(objects).toMatchObject([{ cell: { x: 2, y: 3 } }, { cell: { x: 2, y: 2 } }, { x: 1, y: 3.5, w: 2, h: 1 }]);
  });

  test.each([
    ['<object x="7" y="9" width="18" height="16"/>', '...../##.../...../.....'],
    ['<object x="32" y="0" width="48" height="16" rotation="90"/>', '.#.../.#.../.#.../.....'],
    ['<object x="4" y="0" width="80" height="6" rotation="45"/>', '#..../.#.../..#../...#.'],
    ['<object x="0" y="0" width="64" height="64"><ellipse/></object>', '.##../####./####./.##..'],
    ['<object x="0" y="0" width="80" height="32"><capsule/></object>', '#####/#####/...../.....'],
    ['<object x="16" y="0"><polygon points="0,0 50,0 0,50"/></object>', '.###./.##../.#.../.....'],
    ['<object x="0" y="0"><polyline points="0,0 64,0 0,64"/></object>', '...#./..#../.#.../#....'],
    ['<object x="-999" y="48" width="9999" height="999"/>', '...../...../...../#####'],
  ])('%s covers %s', async (object, expected) => {
    expect(picture(await loadObjects(object))).toBe(expected);
  });

  test('a polyline gives its corners in cells, after rotation', async () => {
    const { objects } = await loadObjects(
      '<object class="route" x="16" y="16" rotation="90"><polyline points="0,0 32,0"/></object>',
    );
    expect(objects[0]).toMatchObject({
      type: 'route',
      shape: 'polyline',
      points: [
        { x: 1, y: 1 },
        { x: 1, y: 3 },
      ],
    });
  });

  test('properties of every type read the same from XML and JSON', async () => {
    const xml = `<object id="1"><properties>
      <property name="__proto__" type="class"><properties><property name="hp" type="int" value="3"/></properties></property>
      <property name="list" type="list"><item type="object" value="2"/><item type="list"><item type="float" value="0.5"/></item></property>
      <property name="nobody" type="object" value="0"/><property name="on" type="bool" value="false"/>
      <property name="lines">a &amp;\nb</property></properties></object>`;
    const properties = [
      { name: '__proto__', type: 'class', value: { hp: 3 } },
      {
        name: 'list',
        type: 'list',
        value: [
          { type: 'object', value: 2 },
          { type: 'list', value: [{ type: 'float', value: 0.5 }] },
        ],
      },
      { name: 'nobody', type: 'object', value: 0 },
      { name: 'on', type: 'bool', value: false },
      { name: 'lines', type: 'string', value: 'a &\nb' },
    ];
    const json = tmj({ layers: [{ type: 'objectgroup', objects: [{ id: 1, properties }] }] });
    for (const { objects } of [await loadObjects(xml), await load({ 'a.tmj': json }, solid('none'))]) {
      expect(JSON.stringify(objects[0].fields)).toBe(
        '{"__proto__":{"hp":3},"list":[{"ref":"2"},[0.5]],"nobody":null,"on":false,"lines":"a &\\nb"}',
      );
      expect([objects[0].fields.hp, objects[0].fields.constructor]).toEqual([undefined, undefined]);
    }
  });

  test('an object overrides its template, which overrides its tile', async () => {
    const text = (...pairs: string[]) => pairs.map((pair) => ({ name: pair[0], value: pair[1] }));
    const files = {
      'kit/orc.tx': `<template><tileset firstgid="1" source="mobs.tsj"/><object name="Orc" gid="2" width="32" height="16">
        <properties><property name="b" value="2"/><property name="c" value="2"/></properties></object></template>`,
      'kit/mobs.tsj': { type: 'tileset', tiles: [{ id: 1, class: 'mob', properties: text('a1', 'b1', 'c1') }] },
      'kit/spot.tj': { type: 'template', object: { type: 'spot', point: true } },
    };
    const objects = `<object id="4" template="kit/orc.tx" x="16" y="32"><properties><property name="c" value="3"/></properties></object>
      <object id="5" template="kit/spot.tj" name="Here" x="8" y="8"/>`;
    expect((await loadObjects(objects, '<tileset firstgid="1"/>', files)).objects).toMatchObject([
      {
        id: '4',
        name: 'Orc',
        type: 'mob',
        x: 2,
        y: 1.5,
        w: 2,
        fields: { a: '1', b: '2', c: '3' },
        source: { line: 3 },
      },
      { id: '5', name: 'Here', type: 'spot', shape: 'point', source: { file: 'a.tmx', line: 4, column: 7 } },
    ]);
    expect(await refusal(loadObjects('<object template="kit/mobs.tsj"/>', '', files))).toMatch(/is not a template/);
  });
});

test('layers count when they are hidden or in nested groups', async () => {
  const groups = `<group visible="0"><group>${csvLayer('A', '1,0,0,0,0,0')}</group></group>${csvLayer('A', '0,0,0,0,0,1')}`;
  expect(picture(await load({ 'a.tmx': tmx(groups) }, solid('layer:A')))).toBe('#../..#');
});
