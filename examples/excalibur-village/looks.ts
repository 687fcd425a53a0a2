import { type Actor, Color, Font, ImageSource, Label, TextAlign, vec } from 'excalibur';
import type { Entity } from 'gumption';
import { ICONS } from 'gumption/stage';
import { drawToken, type Look } from '../shell/token.ts';

const thing = (icon: string, colour = '#ffd23f'): Look => ({ icon: ICONS[icon], colour });
const person = (icon: string, colour: string): Look => ({ ...thing(icon, colour), ground: 'disc' });

/** By a thing's id, or else its kind. */
const LOOKS: Record<string, Look> = {
  visitor: person('thief', '#1d6fd1'),
  villager: person('person', '#218a4b'),
  mara: person('key', '#c93c8c'),
  ...Object.fromEntries(['brand', 'alys', 'dunstan', 'jory'].map((id) => [id, person('guard', '#cf3a2b')])),
  door: { ...thing('door', '#8c5a2b'), ground: 'square' },
  cellarDoor: { ...thing('padlock', '#8f1d14'), ground: 'square' },
  item: thing('item'),
  key: thing('key'),
  silverRing: thing('ring', '#ffffff'),
  ledger: thing('book'),
  spectacles: thing('spectacles'),
  apple: thing('apple', '#e0483a'),
  cellar: thing('stairs'),
  inn: thing('tankard', '#d9b77c'),
  well: thing('well', '#a9d3f0'),
  oak: thing('oak', '#3f8f3f'),
  orchard: thing('tree', '#3f8f3f'),
  market: thing('shop', '#d9b77c'),
  watchHouse: thing('watchtower', '#9aa3b2'),
};

export function dress(actor: Actor, { id, kind }: Entity, name: string): Actor {
  const look = LOOKS[id] ?? LOOKS[kind];
  const size = kind === 'place' || kind === 'room' ? 32 : 22;
  actor.graphics.use(ImageSource.fromHtmlCanvasElement(drawToken(look, size)).toSprite());
  if (kind !== 'villager') return actor;
  const font = new Font({ size: 12, bold: true, family: 'sans-serif', textAlign: TextAlign.Center });
  actor.addChild(new Label({ text: name, pos: vec(0, -24), color: Color.fromHex('#1c2029'), font }));
  return actor;
}
