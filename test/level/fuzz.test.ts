import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { findRooms } from '../../src/level/index.ts';
import { fuzz, JSON_PIECES } from '../support/fuzz.ts';
import { csvLayer, DUNGEON, entities, intGrid, ldtkLevel, load, tmj, tmx } from './support.ts';

const packed = deflateSync(new Uint32Array([1, 0, 1, 0, 0, 1])).toString('base64');
const object = {
  id: 1,
  gid: 1,
  x: 4,
  y: 4,
  width: 9,
  height: 9,
  rotation: 30,
  properties: [{ name: 'a', type: 'int', value: 1 }],
};
const SAMPLES = {
  'a.xml': DUNGEON,
  'a.txt': '####\n#@+.\n#H~G\n',
  'a.map': 'type octile\nheight 2\nwidth 3\nmap\n.@.\nT..\n',
  'a.tmx': tmx(`<tileset firstgid="1"><tile id="0"><objectgroup><object/></objectgroup></tile></tileset>
    <group>${csvLayer('Walls', '1,0,1,0,0,1')}</group>
    <layer name="Water"><data encoding="base64" compression="zlib">${packed}</data></layer>
    <objectgroup name="Rooms"><object id="1" x="3" y="3"><polygon points="0,0 30,0 0,20"/></object></objectgroup>`),
  'a.tmj': JSON.stringify(
    tmj({
      tilesets: [{ firstgid: 1, tiles: [{ id: 0, properties: [{ name: 'ladder', type: 'bool', value: true }] }] }],
      layers: [
        { type: 'tilelayer', name: 'Walls', chunks: [{ x: -2, y: 0, width: 2, height: 1, data: [1, 0] }] },
        {
          type: 'objectgroup',
          name: 'Solid',
          objects: [object, { type: 'room', ellipse: true, width: 20, height: 9 }],
        },
      ],
    }),
  ),
  'a.ldtk': JSON.stringify({
    levels: [
      ldtkLevel(
        'One',
        intGrid('Walls', 16, 4, [1, 0, 0, 0, 1, 1, 0, 1]),
        entities({
          __identifier: 'Room',
          px: [8, 8],
          __pivot: [0, 1],
          width: 16,
          fieldInstances: [{ __identifier: 'a', __value: [{ cx: 1, cy: 1 }] }],
        }),
      ),
    ],
  }),
};

test.each(Object.entries(SAMPLES))('a damaged %s gives a sound level or a located error', (name, sample) => {
  const read = async (text) => {
    const level = await load({ [name]: text });
    expect(level.terrain).toHaveLength(level.width * level.height);
    expect(level.objects.flatMap(({ x, y, w, h }) => [x, y, w, h]).every(Number.isFinite)).toBe(true);
    findRooms(level, []);
  };
  return fuzz(name, sample, read, name === 'a.tmj' || name === 'a.ldtk' ? JSON_PIECES : undefined);
});
