import type { CastState } from 'gumption/colyseus';
import { ICONS } from 'gumption/stage';
import { COINS, drawToken } from '../shell/token.ts';
import rows from './keep.txt?raw';

const TILE = 30;
const TOKENS: Record<string, HTMLCanvasElement> = {
  me: drawToken({ icon: ICONS.thief, colour: '#1d6fd1', ground: 'disc' }, 26),
  player: drawToken({ icon: ICONS.thief, colour: '#218a4b', ground: 'disc' }, 26),
  guard: drawToken({ icon: ICONS.guard, colour: '#cf3a2b', ground: 'disc' }, TILE),
  door: drawToken({ icon: ICONS.door, colour: '#8c5a2b', ground: 'square' }, TILE),
  gold: drawToken({ icon: COINS, colour: '#ffd23f' }, TILE),
};
const pen = (document.getElementById('keep') as HTMLCanvasElement).getContext('2d') as CanvasRenderingContext2D;

export function draw({ things }: CastState, me: string): void {
  rows.split('\n').forEach((row, y) =>
    [...row].forEach((letter, x) => {
      pen.fillStyle = letter === '#' ? '#4a5266' : letter === 'G' ? '#e8c96a' : (x + y) % 2 ? '#cfc7b2' : '#c7bfa9';
      pen.fillRect(x * TILE, y * TILE, TILE, TILE);
    }),
  );
  things?.forEach(({ kind, x, y, attributes }, id) => {
    const token = TOKENS[id === me ? 'me' : kind];
    pen.globalAlpha = attributes.get('state') === '"open"' ? 0.25 : 1;
    pen.drawImage(token, x - token.width / 2, y - token.height / 2);
  });
  pen.globalAlpha = 1;
}
