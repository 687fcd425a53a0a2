import { LocalPresence } from '@colyseus/core';
import { expect, test, vi } from 'vitest';
import { Lease } from '../../src/adapters/colyseus/lease.ts';

test.each([0, 500, 999])('of two rooms that follow a dead one %i ms apart, the first keeps the game', async (apart) => {
  vi.useFakeTimers();
  try {
    const [presence, onLost] = [new LocalPresence(), vi.fn()];
    presence.setex('holder:game', 'dead', 60);
    const take = (room) => new Lease(presence, 'game', room, 60, onLost).take();
    const first = take('first');
    await vi.advanceTimersByTimeAsync(apart);
    const second = take('second');
    await vi.advanceTimersByTimeAsync(3000);
    expect([await first, await second, presence.get('holder:game')]).toEqual([true, false, 'first']);
    expect(onLost).not.toHaveBeenCalled();
  } finally {
    vi.useRealTimers();
  }
});
