import { test } from 'vitest';
import { fuzz, JSON_PIECES } from '../support/fuzz.ts';
import { glbOf, gltfOf, objOf, open, SMALL } from './support.ts';

test('a damaged OBJ, glTF or GLB file is read, or gives a located error', async () => {
  await fuzz('obj', `${objOf(SMALL)}o Route\nv 1 0 1\nv 2 0 2\nl -1 -2\ng top\nf 3/1 7/1 8/1 4/1\n`, (text) =>
    open('a.obj', text),
  );
  await fuzz('gltf', JSON.stringify(await gltfOf(SMALL)), (text) => open('a.gltf', text), JSON_PIECES);
  const bytes = Buffer.from(await glbOf(SMALL)).toString('latin1');
  await fuzz('glb', bytes, (text) => open('a.glb', Buffer.from(text, 'latin1')), /./gs);
});
