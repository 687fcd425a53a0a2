import { type Arc, pointOnArc } from 'gumption/tactics';
import { graphOverlay, toThree } from 'gumption/three';
import * as THREE from 'three';
import { bakeLevel, door, floors, ladder, solids } from './level.ts';
import { type Battle, type Soldier, squadBrain, TICK } from './squad.ts';

const [canvas, log, attack] = ['game', 'log', 'attack'].map((id) => document.getElementById(id) as HTMLElement);
const scene = new THREE.Scene().add(
  ...solids,
  ...ladder,
  new THREE.AmbientLight(0xffffff, 1.4),
  new THREE.DirectionalLight(0xffffff, 1.6).translateZ(1).translateX(-0.4),
);
scene.background = new THREE.Color(0xe9f1f7);
const camera = new THREE.PerspectiveCamera(36, 2);
camera.position.set(9, 19, 27);
camera.lookAt(14, 1.5, 6);
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setSize(960, 480);

function figure(color: number, x: number, y: number, z: number): THREE.Object3D {
  const mesh = new THREE.Mesh(
    new THREE.CapsuleGeometry(0.35, 1).translate(0, 0.85, 0),
    new THREE.MeshLambertMaterial({ color }),
  );
  mesh.position.set(x, y, z);
  scene.add(mesh);
  return mesh;
}

const graph = bakeLevel();
const overlay = graphOverlay(graph);
const grenade = new THREE.Mesh(
  new THREE.SphereGeometry(0.2),
  new THREE.MeshBasicMaterial({ color: 0xd00000, transparent: true }),
);
grenade.visible = false;
scene.add(overlay, grenade);
let flight: { arc: Arc; seconds: number } | null = null;

const soldiers = ['Ash', 'Birch', 'Cole'].map((id, index): Soldier => ({
  id,
  body: figure(0x0072b2, 2, 0.1, 4 + 2 * index),
  follower: null,
  spot: null,
}));
const battle: Battle = {
  ...{ graph, soldiers, sentry: figure(0xd55e00, 25, 3.1, 6), order: new THREE.Vector3(3, 0.1, 6), hasGrenade: true },
  tell: (line) => log.append(`${line} `),
  openDoor() {
    door.translateZ(1.6).updateMatrixWorld();
    graph.setDoor('gate', 'open');
  },
  lob(arc) {
    [flight, battle.hasGrenade, grenade.visible] = [{ arc, seconds: 0 }, false, true];
  },
};
const brain = squadBrain(battle);
const minds = soldiers.map((soldier) => brain.spawn(soldier));

function command(order: THREE.Vector3 | null): void {
  battle.order = order;
  for (const mind of minds) mind.halt();
}

function tick(): void {
  for (const mind of minds) mind.tick(TICK);
  if (!flight) return;
  grenade.position.copy(toThree(pointOnArc(flight.arc, (flight.seconds += TICK))));
  if (flight.seconds < flight.arc.seconds) return;
  flight = null;
  grenade.scale.setScalar(8);
  grenade.material.opacity = 0.25;
  if (grenade.position.distanceTo(battle.sentry.position) > 2) return battle.tell('It missed.');
  battle.sentry.rotateZ(-Math.PI / 2);
  battle.tell('The sentry is down.');
}

attack.onclick = () => command(null);
canvas.onclick = ({ offsetX, offsetY }) => {
  const caster = new THREE.Raycaster();
  caster.setFromCamera(new THREE.Vector2(offsetX / 480 - 1, 1 - offsetY / 240), camera);
  const [hit] = caster.intersectObjects(floors);
  if (hit) command(hit.point);
};
addEventListener('keydown', ({ key }) => key === 'o' && (overlay.visible = !overlay.visible));

let [owed, before] = [0, performance.now()];
renderer.setAnimationLoop((now) => {
  for (owed += Math.min(0.25, (now - before) / 1000), before = now; owed >= TICK; owed -= TICK) tick();
  renderer.render(scene, camera);
});
