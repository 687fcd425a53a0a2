/**
 * Runs in the page. It gives the page `play(seconds, isDone, choose)`, which runs frames with
 * the keys that `choose` holds down. `fight` chooses as a fair player would, by what is on the screen.
 */
export function takeControls() {
  const CODES = { left: 37, up: 38, right: 39, down: 40, slash: 32, roll: 16 };
  const REACTION_MS = 250;
  const { game } = window;
  const room = (window.room = game.scene.scenes[0]);
  let [now, frame, held] = [1e6, 0, []];

  function hold(keys) {
    for (const [name, keyCode] of Object.entries(CODES)) {
      if (keys.includes(name) === held.includes(name)) continue;
      window.dispatchEvent(new KeyboardEvent(keys.includes(name) ? 'keydown' : 'keyup', { keyCode }));
    }
    held = keys;
  }

  window.play = async (seconds, isDone = () => false, choose = () => []) => {
    for (const end = now + 1000 * seconds; now < end && !isDone(); frame++) {
      if (frame % 4 === 0) hold(choose());
      game.headlessStep((now += 1000 / 60), 1000 / 60);
      if (room.stage !== 'loading') continue;
      hold([]);
      game.headlessStep(now, 0);
      while (room.stage === 'loading') await new Promise((later) => setTimeout(later, 10));
    }
    hold([]);
    return isDone();
  };

  const away = (a, b) => Math.hypot(b.x - a.x, b.y - a.y);
  const bearing = (a, b) => Math.atan2(b.y - a.y, b.x - a.x);
  const keysFor = (angle) => [
    ...(Math.abs(Math.cos(angle)) > 0.38 ? [Math.cos(angle) > 0 ? 'right' : 'left'] : []),
    ...(Math.abs(Math.sin(angle)) > 0.38 ? [Math.sin(angle) > 0 ? 'down' : 'up'] : []),
  ];

  /** Heads for the next tile on a shortest way there. */
  function walkTo(goal) {
    const { ground } = room.dungeon;
    const [here, end] = [room.hero, goal].map(({ x, y }) => ground.getTileAtWorldXY(x, y));
    const next = new Map([[end, goal]]);
    for (const tile of next.keys()) {
      for (const [dx, dy] of [
        [1, 0],
        [-1, 0],
        [0, 1],
        [0, -1],
        [1, 1],
        [1, -1],
        [-1, 1],
        [-1, -1],
      ]) {
        const swept = [
          [dx, dy],
          [dx, 0],
          [0, dy],
        ].map(([x, y]) => ground.getTileAt(tile.x + x, tile.y + y));
        if (next.has(swept[0]) || swept.some((one) => !one || (one.collides && one !== end))) continue;
        next.set(swept[0], tile === end ? goal : { x: tile.getCenterX(), y: tile.getCenterY() });
      }
    }
    const { x, y } = next.get(here) ?? goal;
    const [across, down] = [x - room.hero.x, y - room.hero.y].map((far) => (Math.abs(far) > 2 ? Math.sign(far) : 0));
    return keysFor(Math.atan2(down, across));
  }

  window.fight = () => {
    const { hero, dungeon } = room;
    const monsters = room.monsters().sort((a, b) => away(hero, a) - away(hero, b));
    if (monsters.length === 0) return walkTo(dungeon.exit);
    for (const monster of monsters) {
      const { action, phase, since } = monster.move ?? {};
      const isSeen = phase === 'blow' || (phase === 'windup' && room.now - since > REACTION_MS);
      if (isSeen && action === 'slam' && away(hero, monster) < 52) return [...keysFor(bearing(monster, hero)), 'roll'];
      const offLine = Math.sin(bearing(monster, hero) - monster.heading) * away(hero, monster);
      if (isSeen && action === 'charge' && Math.abs(offLine) < 26)
        return keysFor(monster.heading + (Math.PI / 2) * (offLine < 0 ? -1 : 1));
    }
    const [nearest] = monsters;
    if (away(hero, nearest) > 22 + nearest.body.halfWidth)
      return nearest.move?.action === 'slam' && nearest.move.phase === 'windup' ? [] : walkTo(nearest);
    return [...keysFor(bearing(hero, nearest)), ...(held.includes('slash') ? [] : ['slash'])];
  };
}
