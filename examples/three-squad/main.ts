import * as THREE from 'three';
import { startSquad } from './ai.ts';
import { floors, level } from './level.ts';

const [canvas, log, attack] = ['game', 'log', 'attack'].map((id) => document.getElementById(id) as HTMLElement);
const scene = new THREE.Scene().add(
  level,
  new THREE.AmbientLight(0xffffff, 1.4),
  new THREE.DirectionalLight(0xffffff, 1.6).translateZ(1).translateX(-0.4),
);
scene.background = new THREE.Color(0xe9f1f7);
const camera = new THREE.PerspectiveCamera(36, 2);
camera.position.set(9, 19, 27);
camera.lookAt(14, 1.5, 6);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setSize(960, 480);

const squad = await startSquad(scene, (event) => {
  if (event.type === 'cross') log.append(`${event.by} ${event.way === 'ladder' ? 'takes the ladder' : 'drops down'}. `);
  if (event.type === 'land') log.append(`The grenade of ${event.by} lands. `);
  if (event.type === 'action' && event.ok)
    log.append(event.name === 'open' ? `${event.by} opens the door. ` : 'The sentry is down. ');
});
scene.add(squad.overlay);

attack.onclick = () => squad.attack();
canvas.onclick = ({ offsetX, offsetY }) => {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(new THREE.Vector2(offsetX / 480 - 1, 1 - offsetY / 240), camera);
  const [hit] = caster.intersectObjects(floors);
  if (hit) squad.sendTo(hit.point);
};
addEventListener('keydown', ({ key }) => key === 'o' && (squad.overlay.visible = !squad.overlay.visible));

let before = performance.now();
renderer.setAnimationLoop((now) => {
  squad.advance((now - before) / 1000);
  before = now;
  renderer.render(scene, camera);
});
