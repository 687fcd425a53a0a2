import { Actor, clamp, CollisionType, Color, Engine, Keys, vec } from 'excalibur';
import { createCast, type Entity, loadScenario } from 'gumption';
import { addCast, addOverlay } from 'gumption/excalibur';
import { levelShapes } from 'gumption/level';
import doors from 'gumption/scenarios/common/doors.rules.yaml?raw';
import english from 'gumption/scenarios/common/english.lines.yaml?raw';
import keys from 'gumption/scenarios/common/keys.rules.yaml?raw';
import spanish from 'gumption/scenarios/common/spanish.lines.yaml?raw';
import lines from 'gumption/scenarios/village/intrigue.lines.yaml?raw';
import intrigue from 'gumption/scenarios/village/intrigue.yaml?raw';
import square from 'gumption/scenarios/village/square.txt?raw';
import { openShell } from '../shell/index.ts';
import { dress } from './looks.ts';
import { closeMenu, showMenu, write } from './menu.ts';

const TILE = 22;
const SPEED = 4 * TILE;
const FILES: Record<string, string> = {
  'village/intrigue.yaml': intrigue,
  'village/intrigue.lines.yaml': lines,
  'village/square.txt': square,
  'common/doors.rules.yaml': doors,
  'common/keys.rules.yaml': keys,
  'common/english.lines.yaml': english,
  'common/spanish.lines.yaml': spanish,
};
/** In seconds. */
const NIGHTFALL = 300;

const shell = openShell({
  keys: { Arrows: 'walk, or pick what to say', Tab: 'next choice', Enter: 'choose', O: 'show what Mara sees' },
});
const scenario = await loadScenario('village/intrigue.yaml', {
  read: (path) => new TextEncoder().encode(FILES[path]),
  set: { tile: TILE, hz: 30, lost: `time >= ${NIGHTFALL} or some(villager, it.bruises > 0)` },
});
const cast = createCast({ scenario });
const { level } = scenario;
const game = new Engine({
  ...{
    canvasElementId: 'village',
    width: level.width * TILE,
    height: level.height * TILE,
    backgroundColor: Color.fromHex('#b9d195'),
  },
  ...{ fixedUpdateFps: 30, suppressPlayButton: true, suppressConsoleBootMessage: true },
});
const scene = game.currentScene;

for (const wall of levelShapes(level).filter((shape) => shape.type === 'rect')) {
  const [width, height] = [wall.width * TILE, wall.height * TILE];
  scene.add(
    new Actor({
      x: wall.x * TILE + width / 2,
      y: wall.y * TILE + height / 2,
      width,
      height,
      color: Color.fromHex('#9c8468'),
      collisionType: CollisionType.Fixed,
    }),
  );
}

function spawn(entity: Entity): Actor {
  const { id, kind, x, y, w, h } = entity;
  const collisionType = kind === 'visitor' ? CollisionType.Active : CollisionType.PreventCollision;
  const z = Number(scenario.isCharacter(kind));
  return dress(new Actor({ x, y, z, width: w, height: h, collisionType }), entity, cast.nameOf(id));
}

const host = addCast(scene, cast, {
  spawn,
  show(actor, { kind, attributes }) {
    actor.graphics.opacity = attributes.holder ? 0 : attributes.state === 'open' ? 0.25 : 1;
    if (kind === 'door')
      actor.body.collisionType = attributes.state === 'open' ? CollisionType.Passive : CollisionType.Fixed;
  },
  onEvent: (event) =>
    event.type === 'say' &&
    cast.inSight('visitor').includes(event.by) &&
    write(`${cast.nameOf(event.by)}: ${event.text}`),
});
const overlay = addOverlay(scene, cast, { overlays: ['sight', 'paths'], of: ['mara'] });
overlay.graphics.isVisible = false;

const { keyboard } = game.input;
scene.on('preupdate', () => {
  const held = (key: Keys): number => Number(keyboard.isHeld(key));
  const way = vec(held(Keys.Right) - held(Keys.Left), held(Keys.Down) - held(Keys.Up));
  const player = host.spriteOf('visitor') as Actor;
  player.vel = showMenu(cast) || way.magnitude === 0 ? vec(0, 0) : way.normalize().scale(SPEED);
  player.pos = vec(
    clamp(player.pos.x, TILE / 2, game.drawWidth - TILE / 2),
    clamp(player.pos.y, 0, game.drawHeight - TILE / 2),
  );

  const left = Math.ceil(NIGHTFALL - cast.tick / scenario.hz);
  const carried = cast.entities().filter(({ attributes }) => attributes.holder === 'visitor');
  shell.status(
    `Night falls in ${left} s · You carry: ${carried.map(({ id }) => cast.nameOf(id)).join(', ') || 'nothing'}`,
  );
  if (cast.outcome === 'running') return;
  if (cast.outcome === 'won') shell.end('You won', 'You are in the cellar.');
  else shell.end('You lost', left > 0 ? 'The watch throws you out for brawling.' : 'Night falls, and the inn shuts.');
  closeMenu();
  game.stop();
});
keyboard.on('press', ({ key }) => key === Keys.O && (overlay.graphics.isVisible = !overlay.graphics.isVisible));
await game.start();
// For the browser's console.
Object.assign(window, { host });
