// The game's own words and rules. It imports nothing of Phaser's, so the command line and the studio can load it too.
import { type Cast, define, type GameRules } from 'gumption';
import type { Point } from 'gumption/core';

const distance = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

export const words = define.words({
  actions: {
    cutOff: {
      summary: 'Runs to get between someone and what he is after. Fails once he is near enough to go for.',
      params: { target: 'thing', from: 'place', ahead: { type: 'number', default: 2 } },
      tick(actor, { target, from, ahead }) {
        if (distance(actor.self, target) < ahead + 2) return actor.fail('he is near enough to go for');
        const share = Math.min(1, ahead / distance(target, from));
        return actor.goTo({ x: target.x + (from.x - target.x) * share, y: target.y + (from.y - target.y) * share });
      },
    },
  },
});

/** What Space does. Gives the guard whom the stone strikes, if any. */
export function sling(cast: Cast): string | undefined {
  const target = String(cast.evaluate('guard', 'player'));
  return cast.perform({ type: 'use', id: 'player', action: 'sling', target }).ok ? target : undefined;
}

/** In a run with no game, Space is pressed about once a second. */
export const rules: GameRules = {
  onTick({ cast, random }) {
    if (random() < 1 / cast.scenario.hz) sling(cast);
  },
};
