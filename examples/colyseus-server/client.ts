import { Client } from '@colyseus/sdk';
import type { CastState } from 'gumption/colyseus';
import rows from './keep.txt?raw';

const TILE = 30;
const COLOURS: Record<string, string> = { player: '#56b4e9', guard: '#d55e00', door: '#a5672c', gold: '#e6b800' };
const status = document.getElementById('status') as HTMLElement;
const pen = (document.getElementById('game') as HTMLCanvasElement).getContext('2d') as CanvasRenderingContext2D;
const ticket: string = (sessionStorage.ticket ??= crypto.randomUUID());
const keys = new Set<string>();

function draw({ things, tick }: CastState, me: string): void {
  rows.split('\n').forEach((row, y) =>
    [...row].forEach((letter, x) => {
      pen.fillStyle = letter === '#' ? '#39404e' : '#e9e4d6';
      pen.fillRect(x * TILE, y * TILE, TILE, TILE);
    }),
  );
  things?.forEach(({ kind, x, y, w, h, attributes }, id) => {
    pen.fillStyle = id === me ? '#0072b2' : COLOURS[kind] + (attributes.get('state') === '"open"' ? '40' : '');
    pen.fillRect(x - w / 2, y - h / 2, w, h);
  });
  status.textContent = `Tick ${tick}. In sight: ${[...(things?.keys() ?? [])].filter((id) => id !== me).join(', ')}`;
}

/** Gives when the room is lost. */
async function play(): Promise<void> {
  const room = await new Client(location.origin).joinOrCreate<CastState>('keep', {
    game: location.hash || 'first',
    ticket,
  });
  let me = '';
  room.onMessage('you', ({ id }: { id: string }) => (me = id));
  room.onMessage('*', () => undefined);
  room.onStateChange((state) => draw(state, me));
  onkeydown = onkeyup = ({ type, key, repeat }: KeyboardEvent) => {
    if (repeat || !key.startsWith('Arrow')) return;
    keys[type === 'keydown' ? 'add' : 'delete'](key.slice('Arrow'.length).toLowerCase());
    room.send('keys', [...keys]);
  };
  room.reconnection.enabled = false;
  await new Promise((left) => room.onLeave(left));
}

// The same game and ticket lead back to the same character, on whichever process has the room now.
for (;;) {
  const refusal = await play().catch(({ code, message }: { code: number; message: string }) => code === 409 && message);
  status.textContent = refusal || 'Finding the room again…';
  await new Promise((later) => setTimeout(later, 1000));
}
