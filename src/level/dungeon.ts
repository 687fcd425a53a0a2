import type { Point, Rect } from '../core/geometry.ts';
import { baseName, cellOf, createFields, createNumbering, type Draft, type Feature } from './draft.ts';
import { type FieldValue, type LevelObject, Terrain } from './level.ts';
import { checkSize } from './limits.ts';
import { boundsOf, fillOutline } from './outline.ts';
import { toNumber } from './parse/entry.ts';
import type { XmlElement } from './parse/xml-element.ts';

/** In the order in which they are laid, so that a pit or a trap shows through a floor. */
const TILES = new Map([
  ['Floor', 0],
  ['Door', 0],
  ['Finish', 0],
  ['FlameTrap', Terrain.hazard],
  ['Pit', Terrain.pit],
]);
const CREATURES = ['Hero', 'Ogre', 'Orc'];
const TREASURE = ['Gold', 'Key', 'Potion'];
const ATTACKS = ['Sword', 'Longbow', 'Dagger', 'Smash'];
const GEOMETRY = ['X', 'Y', 'Width', 'Height'];
const NUMERIC_FIELDS = ['State', 'KeyID', 'DoorID', 'CurrentHealth', 'CurrentEnergy'];

function membersOf(parent: XmlElement, path: string[], tags: string[]): XmlElement[] {
  return parent.all(...path, 'Vector').flatMap(({ children }) => children.filter(({ tag }) => tags.includes(tag)));
}

function rectOf(tile: XmlElement, origin: Point): Rect {
  const corner = { x: tile.whole('X') - origin.x, y: tile.whole('Y') - origin.y };
  return { ...corner, width: tile.size('Width'), height: tile.size('Height') };
}

function fieldsOf(element: XmlElement): Record<string, FieldValue> {
  const fields = createFields();
  for (const [name, value] of element.values) {
    if (GEOMETRY.includes(name)) continue;
    fields[name] = NUMERIC_FIELDS.includes(name) ? element.number(name) : (toNumber(value) ?? String(value));
  }
  if (element.tag === 'Door' && ![0, 1, 2].includes(element.number('State', 0))) {
    throw element.wrong('State', '0 (open), 1 (closed) or 2 (locked)');
  }
  if (CREATURES.includes(element.tag)) fields.Attacks = membersOf(element, ['Attacks'], ATTACKS).map(({ tag }) => tag);
  return fields;
}

function objectOf(element: XmlElement, layer: string, id: string, origin: Point): LevelObject {
  const { x, y, width, height } =
    layer === 'Tiles'
      ? rectOf(element, origin)
      : { x: element.number('X') - origin.x, y: element.number('Y') - origin.y, width: 0, height: 0 };
  const centre = { x: x + width / 2, y: y + height / 2 };
  return {
    id,
    type: element.tag,
    name: element.text('Name', ''),
    layer,
    shape: layer === 'Tiles' ? 'rect' : 'point',
    ...centre,
    w: width,
    h: height,
    cell: cellOf(centre),
    fields: fieldsOf(element),
    source: element.at,
  };
}

export function readDungeon(game: XmlElement): Draft {
  const { file } = game.at;
  const tiles = membersOf(game, ['Map', 'Tiles'], [...TILES.keys()]);
  if (tiles.length === 0) throw game.error('this dungeon has no Floor in Game/Map/Tiles/Vector.');
  const corners = tiles.flatMap((tile) => {
    const { x, y, width, height } = rectOf(tile, { x: 0, y: 0 });
    return [
      { x, y },
      { x: x + width, y: y + height },
    ];
  });
  const { width, height, ...origin } = boundsOf(corners);
  checkSize(width, height, game.at);

  const terrain = new Uint16Array(width * height).fill(Terrain.solid);
  const tilesOf = (tag: string): XmlElement[] => tiles.filter((tile) => tile.tag === tag);
  const fill = (cells: Uint8Array | Uint16Array, tag: string, value: number): void => {
    for (const tile of tilesOf(tag)) fillOutline(cells, { width, height }, rectOf(tile, origin), value);
  };
  for (const [tag, bits] of TILES) fill(terrain, tag, bits);

  const number = createNumbering();
  const groups = {
    Tiles: tiles.filter(({ tag }) => tag === 'Door' || tag === 'Finish'),
    Creatures: [...game.all('Hero'), ...membersOf(game, ['Creatures'], CREATURES)],
    Treasure: membersOf(game, ['Treasure'], TREASURE),
  };
  const objects = Object.entries(groups).flatMap(([layer, elements]) =>
    elements.map((element) => objectOf(element, layer, number(element.tag.toLowerCase()), origin)),
  );
  const regions = tilesOf('Floor').map((floor) => ({
    name: floor.text('Name', number('floor')),
    ...rectOf(floor, origin),
  }));
  const features = Array.from(TILES.keys(), (name): Feature => ({
    kind: 'objects',
    name,
    mark: (cells) => fill(cells, name, 1),
  }));
  const grid = { orientation: 'orthogonal', width, height, cellWidth: 1, cellHeight: 1, origin } as const;
  return {
    name: baseName(file),
    file,
    format: 'dungeon',
    features,
    notes: [],
    layOut: () => ({ ...grid, objects, regions, terrain }),
  };
}
