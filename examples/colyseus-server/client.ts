import { Client } from '@colyseus/sdk';
import type { Cast, CastEvent } from 'gumption';
import type { CastState } from 'gumption/colyseus';
import { openShell } from '../shell/index.ts';
import { draw } from './picture.ts';

const shell = openShell({ keys: { Arrows: 'walk', Space: 'open a door, or take the gold' } });
const ticket: string = (sessionStorage.ticket ??= crypto.randomUUID());
const keys = new Set<string>();

/** Gives when the room is lost. */
async function play(): Promise<void> {
  const room = await new Client(location.origin).joinOrCreate<CastState>('keep', {
    game: location.hash || 'first',
    ticket,
  });
  let me = '';
  room.onMessage('you', ({ id }: { id: string }) => (me = id));
  room.onMessage('menu', (menu: ReturnType<Cast['menu']>) => {
    const entry = menu.find(({ inReach }) => inReach);
    if (entry) room.send('order', entry);
  });
  room.onMessage('event', (event: CastEvent) => {
    if (event.type !== 'action' || !event.ok) return;
    if (event.name === 'steal' && event.by === me) shell.end('You won', 'The gold is yours.');
    if (event.name === 'arrest' && event.target === me) shell.end('Caught', 'A guard has arrested you.');
  });
  room.onMessage('*', () => undefined);
  room.onStateChange((state) => {
    if (shell.isOver) return;
    draw(state, me);
    const others = [...(state.things?.values() ?? [])].filter((thing) => thing !== state.things.get(me));
    shell.status(`In sight: ${others.map(({ kind }) => kind).join(', ') || 'nothing'}`);
  });
  onkeydown = onkeyup = ({ type, key, repeat }: KeyboardEvent) => {
    if (repeat || shell.isOver) return;
    if (type === 'keydown' && key === ' ') room.send('menu');
    if (!key.startsWith('Arrow')) return;
    keys[type === 'keydown' ? 'add' : 'delete'](key.slice('Arrow'.length).toLowerCase());
    room.send('keys', [...keys]);
  };
  room.reconnection.enabled = false;
  await new Promise((left) => room.onLeave(left));
}

// The same game and ticket lead back to the same character, on whichever process has the room now.
for (;;) {
  const refusal = await play().catch(({ code, message }: { code: number; message: string }) => code === 409 && message);
  shell.status(refusal || 'Finding the room again…');
  await new Promise((later) => setTimeout(later, 1000));
}
