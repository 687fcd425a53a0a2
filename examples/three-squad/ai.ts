import { type CastEvent, createCast } from 'gumption';
import { loadMeshScenario } from 'gumption/3d';
import { addCast, castOverlay, nodesOf } from 'gumption/three';
import type { Object3D, Scene, Vector3 } from 'three';
import { bodyOf, show } from './looks.ts';
import rules from './squad.yaml?raw';

export interface Squad {
  host: ReturnType<typeof addCast>;
  sendTo(place: Vector3): void;
  attack(): void;
  overlay: Object3D;
}

export async function startSquad(scene: Scene, onEvent: (event: CastEvent) => void): Promise<Squad> {
  const read = (): Uint8Array => new TextEncoder().encode(rules);
  const scenario = await loadMeshScenario('squad.yaml', nodesOf(scene), { read });
  const cast = createCast({ scenario });
  const host = addCast(scene, cast, { spawn: bodyOf, show, onEvent });
  return {
    host,
    sendTo: ({ x, y, z }) => cast.observe('flag-1', { x, y, z, attributes: { attack: false } }),
    attack: () => cast.observe('flag-1', { attributes: { attack: true } }),
    overlay: castOverlay(cast),
  };
}
