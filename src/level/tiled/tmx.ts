import { Entry } from '../parse/entry.ts';
import type { XmlElement } from '../parse/xml-element.ts';

const LAYER_TYPES = new Map([
  ['layer', 'tilelayer'],
  ['objectgroup', 'objectgroup'],
  ['imagelayer', 'imagelayer'],
  ['group', 'group'],
]);

function addProperty(property: XmlElement): XmlElement {
  const { values } = property;
  const type = property.get('type');
  if (type === 'class') values.set('value', property.all('properties', 'property').map(addProperty));
  else if (type === 'list') values.set('value', property.all('item').map(addProperty));
  else if (!property.has('value')) values.set('value', property.content);
  return property;
}

function addPoints(object: XmlElement, shape: XmlElement): void {
  const pairs = shape.text('points').match(/\S+/g) ?? [];
  const points = pairs.map((pair) => {
    const [x, y] = pair.split(',');
    const point = new Entry(shape.at);
    point.values.set('x', x).set('y', y);
    return point;
  });
  object.values.set(shape.tag, points);
}

/** Gives a layer or a chunk the tiles that `holder` holds, as text or as `<tile>` elements. */
function addTiles(owner: XmlElement, holder: XmlElement, isEncoded: boolean): XmlElement {
  owner.values.set('data', isEncoded ? holder.content : holder.all('tile').map((tile) => tile.whole('gid', 0)));
  return owner;
}

function addData(layer: XmlElement, data: XmlElement): void {
  const isEncoded = data.text('encoding', '') !== '';
  const chunks = data.all('chunk').map((chunk) => addTiles(chunk, chunk, isEncoded));
  layer.values.set('encoding', data.get('encoding')).set('compression', data.get('compression'));
  if (chunks.length > 0) layer.values.set('chunks', chunks);
  else addTiles(layer, data, isEncoded);
}

/** Adds to a map, tileset or template the values that its JSON form has, so that one reader serves both. */
export function fromTmx(element: XmlElement): Entry {
  const { tag, values } = element;
  const append = (name: string, child: XmlElement): void => {
    if (!Array.isArray(values.get(name))) values.set(name, []);
    element.list(name).push(fromTmx(child));
  };
  for (const child of element.children) {
    if (tag === 'template' || child.tag === 'tileoffset' || (tag === 'tile' && child.tag === 'objectgroup')) {
      values.set(child.tag, fromTmx(child));
    } else if (LAYER_TYPES.has(child.tag)) {
      child.values.set('type', LAYER_TYPES.get(child.tag));
      append('layers', child);
    } else if (child.tag === 'tileset' || child.tag === 'tile' || child.tag === 'object') {
      append(`${child.tag}s`, child);
    } else if (child.tag === 'properties') {
      values.set('properties', child.all('property').map(addProperty));
    } else if (child.tag === 'polygon' || child.tag === 'polyline') {
      addPoints(element, child);
    } else if (child.tag === 'ellipse' || child.tag === 'point' || child.tag === 'capsule') {
      values.set(child.tag, true);
    } else if (child.tag === 'image') {
      values.set('imagewidth', child.get('width')).set('imageheight', child.get('height'));
    } else if (child.tag === 'data') {
      addData(element, child);
    }
  }
  return element;
}
