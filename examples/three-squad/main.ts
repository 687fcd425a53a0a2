import * as THREE from 'three';
import { openShell } from '../shell/index.ts';
import { startSquad } from './ai.ts';
import { fadeEffects, showBlast, showShot } from './effects.ts';
import { floors, level } from './level.ts';

/** In metres a second. */
const FLAG_SPEED = 8;
const DOWN = new THREE.Vector3(0, -1, 0);

const shell = openShell({ keys: { 'Arrows or a click': 'move the flag', Space: 'attack', O: 'show their plans' } });
const canvas = document.getElementById('scene') as HTMLCanvasElement;
const scene = new THREE.Scene().add(
  level,
  new THREE.AmbientLight(0xffffff, 1.4),
  new THREE.DirectionalLight(0xffffff, 1.6).translateZ(1).translateX(-0.4),
);
scene.background = new THREE.Color(0xbcd7ea);
const camera = new THREE.PerspectiveCamera(35, 2);
camera.position.set(9, 19, 27);
camera.lookAt(14, 1.2, 6);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setSize(960, 480);

let news = '';
const { host, sendTo, attack, overlay } = await startSquad(scene, (event) => {
  if (event.type === 'cross') news = `${event.by} ${event.way === 'ladder' ? 'takes the ladder' : 'drops down'}.`;
  if (event.type === 'land') news = `The grenade of ${event.by} lands.`;
  if (event.type !== 'action' || !event.ok) return;
  const [by, target] = [event.by, event.target].map((id) => host.spriteOf(id ?? '')?.position);
  if (event.name === 'open') news = `${event.by} opens the door.`;
  if (event.name === 'shoot' && by && target) showShot(scene, by, target);
  if (event.name === 'blast' && target) showBlast(scene, target);
});
scene.add(Object.assign(overlay, { visible: false }));

const caster = new THREE.Raycaster();
/** Plants the flag on the first floor that the caster's ray meets. */
function plantFlag(): void {
  const [hit] = caster.intersectObjects(floors);
  if (hit) sendTo(hit.point);
}
canvas.onclick = ({ offsetX, offsetY }) => {
  const [across, down] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
  caster.setFromCamera(new THREE.Vector2(2 * across - 1, 1 - 2 * down), camera);
  plantFlag();
};

const keys = new Set<string>();
onkeyup = ({ key }) => keys.delete(key);
onblur = () => keys.clear();
onkeydown = ({ key }) => {
  keys.add(key);
  if (key === ' ') attack();
  if (key === 'o') overlay.visible = !overlay.visible;
};

function play(seconds: number): void {
  const held = (key: string): number => Number(keys.has(`Arrow${key}`));
  const step = new THREE.Vector3(held('Right') - held('Left'), 0, held('Down') - held('Up'));
  const { cast } = host;
  if (step.length() > 0) {
    const { position } = host.spriteOf('flag-1') as THREE.Object3D;
    caster.set(
      step
        .setLength(FLAG_SPEED * seconds)
        .add(position)
        .setY(10),
      DOWN,
    );
    plantFlag();
  }
  host.advance(seconds);

  const soldiers = cast.entities().filter(({ kind }) => kind === 'soldier');
  const reports = soldiers.map(
    ({ id, attributes: { health, armed } }) => `${id} ${'♥'.repeat(Number(health))}${armed ? ' with grenades' : ''}`,
  );
  shell.status([...reports, news].filter(Boolean).join(' · '));
  if (cast.outcome === 'won') shell.end('You won', 'The sentry is down.');
  if (cast.outcome === 'lost') shell.end('You lost', 'The whole squad has fallen. It needs grenades, and cover.');
}

let before = performance.now();
renderer.setAnimationLoop((now) => {
  const seconds = THREE.MathUtils.clamp((now - before) / 1000, 0, 0.25);
  before = now;
  if (!shell.isOver) play(seconds);
  fadeEffects(seconds);
  renderer.render(scene, camera);
});
// For the browser's console.
Object.assign(window, { host, scene });
