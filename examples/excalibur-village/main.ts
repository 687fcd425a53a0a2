import { Actor, CollisionType, Color, Engine, Font, Keys, Label, TextAlign, vec } from 'excalibur';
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
import { showMenu, write } from './menu.ts';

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
const COLOURS: Record<string, string> = {
  visitor: '#0072b2',
  villager: '#d55e00',
  door: '#a5672c',
  item: '#e6b800',
  key: '#e6b800',
};

const scenario = await loadScenario('village/intrigue.yaml', {
  read: (path) => new TextEncoder().encode(FILES[path]),
  set: { tile: TILE, hz: 30 },
});
const cast = createCast({ scenario });
const { level } = scenario;
const game = new Engine({
  ...{
    canvasElementId: 'game',
    width: level.width * TILE,
    height: level.height * TILE,
    backgroundColor: Color.fromHex('#dfe8cf'),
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
      color: Color.fromHex('#39404e'),
      collisionType: CollisionType.Fixed,
    }),
  );
}

function spawn({ id, kind, x, y, w, h }: Entity): Actor {
  const collisionType = kind === 'visitor' ? CollisionType.Active : CollisionType.PreventCollision;
  const actor = new Actor({
    x,
    y,
    z: Number(scenario.isCharacter(kind)),
    width: w,
    height: h,
    collisionType,
    color: Color.fromHex(COLOURS[kind] ?? '#b5c79b'),
  });
  if (kind === 'villager' || !(kind in COLOURS))
    actor.addChild(
      new Label({ text: cast.nameOf(id), pos: vec(0, -22), font: new Font({ size: 11, textAlign: TextAlign.Center }) }),
    );
  return actor;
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

const { keyboard } = game.input;
let hasWon = false;
scene.on('preupdate', () => {
  const held = (key: Keys): number => Number(keyboard.isHeld(key));
  const way = vec(held(Keys.Right) - held(Keys.Left), held(Keys.Down) - held(Keys.Up));
  const player = host.spriteOf('visitor') as Actor;
  player.vel = showMenu(cast) || way.magnitude === 0 ? vec(0, 0) : way.normalize().scale(SPEED);
  if (!hasWon && cast.outcome === 'won') write('You are in the cellar. You have won.');
  hasWon ||= cast.outcome === 'won';
});
keyboard.on('press', ({ key }) => key === Keys.O && (overlay.graphics.isVisible = !overlay.graphics.isVisible));
await game.start();
// For the browser's console.
Object.assign(window, { host });
