import { expect } from 'vitest';
import { InputError } from '../../src/core/index.ts';
import { type Level, type LevelOptions, loadLevel } from '../../src/level/index.ts';

/** Text and bytes are files as they are; anything else is written as indented JSON. */
export type Files = Record<string, unknown>;

/** Loads `path`, or else the first of some files that exist only in memory. */
export function load(files: Files, options: LevelOptions = {}, path = Object.keys(files)[0]) {
  const read = (name: string) => {
    const content = files[name];
    if (content === undefined) throw new Error('no such file');
    if (content instanceof Uint8Array) return content;
    return new TextEncoder().encode(typeof content === 'string' ? content : JSON.stringify(content, null, 1));
  };
  return loadLevel(path, { ...options, read });
}

export const solid = (...rules: string[]) => ({ terrain: { solid: rules } });

/** The rows of one terrain, parted by `/`. */
export function picture({ width, terrain, terrainNames }: Level, name = 'solid') {
  const bit = 1 << terrainNames.indexOf(name);
  return Array.from(
    terrain,
    (bits, cell) => (cell > 0 && cell % width === 0 ? '/' : '') + (bits & bit ? '#' : '.'),
  ).join('');
}

/** The message of the `InputError` that an attempt must end in. */
export async function refusal(attempt: Promise<unknown> | (() => unknown)) {
  const error = await Promise.resolve()
    .then(() => (typeof attempt === 'function' ? attempt() : attempt))
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  return (error as InputError).message;
}

export const tmx = (body: string, attributes = 'width="3" height="2"') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map tilewidth="16" tileheight="16" ${attributes}>\n${body}\n</map>\n`;

export const csvLayer = (name: string, csv: string, inner = '') =>
  `<layer name="${name}">${inner}<data encoding="csv">${csv}</data></layer>`;

export const tmj = (rest: object) => ({ width: 3, height: 2, tilewidth: 16, tileheight: 16, ...rest });

export const DUNGEON = `<?xml version="1.0"?>
<Game>
  <Map><Tiles><Vector>
    <Pit X="-1" Y="-1" Width="1" Height="1"/>
    <Floor X="-2" Y="-1" Width="3.0" Height="3"/>
    <Door X="1" Y="0" Width="1" Height="1" State="2" KeyID="7"/>
    <Floor X="2" Y="0" Width="2" Height="2"/>
    <FlameTrap X="2" Y="1" Width="2" Height="1"/>
    <Finish X="3" Y="-1" Width="1" Height="1"/>
    <Banner X="90" Y="90"/>
  </Vector></Tiles></Map>
  <Hero X="2.5" Y="0.25" CurrentHealth="100" CurrentEnergy="80"><Attacks><Vector><Sword/></Vector></Attacks></Hero>
  <Creatures><Vector>
    <Ogre X="-1.5" Y="1.5" CurrentHealth="50.5" CurrentEnergy="100" Mood="sour">
      <Attacks><Vector><Longbow Damage="3"/><Smash/></Vector></Attacks>
    </Ogre>
  </Vector></Creatures>
  <Treasure><Vector><Key X="0.5" Y="0.5" DoorID="7"/><Gold X="0" Y="0" Value="20"/></Vector></Treasure>
</Game>
`;

export const intGrid = (name: string, size: number, columns: number, values: number[]) => ({
  __identifier: name,
  __type: 'IntGrid',
  __gridSize: size,
  __cWid: columns,
  __cHei: values.length / columns,
  intGridCsv: values,
});

export const entities = (...entityInstances: object[]) => ({
  __identifier: 'Things',
  __type: 'Entities',
  __gridSize: 16,
  entityInstances,
});

export const ldtkLevel = (identifier: string, ...layerInstances: object[]) => ({
  identifier,
  pxWid: 64,
  pxHei: 32,
  layerInstances,
});
