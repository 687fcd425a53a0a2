import type { Entry } from '../parse/entry.ts';
import { isXml } from '../parse/xml-element.ts';
import { fromTmx } from './tmx.ts';

/** A map, tileset or template in Tiled's JSON form. Only the parser that its text needs is fetched. */
export async function parseTiledFile(text: string, file: string): Promise<Entry> {
  if (isXml(text)) return fromTmx((await import('../parse/xml.ts')).parseXml(text, file));
  return (await import('../parse/json.ts')).parseJson(text, file);
}
