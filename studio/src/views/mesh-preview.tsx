import { type ReactNode, useEffect, useState } from 'react';
import { encode } from '../files/line-ends.ts';
import type { Files } from '../files/references.ts';
import type { FirstScene } from '../run/first-scene.ts';
import { SceneLoader } from '../run/scene-loader.ts';
import { Preview } from './preview.tsx';

/** The name of the empty scenario in which a level is loaded. */
const HOLDER = 'preview.json';

/** Where characters could walk in a dropped 3D level, from above. */
export function MeshPreview(props: { files: Files; file: string; width: number; height: number }): ReactNode {
  const { files, file, ...size } = props;
  const [first, setFirst] = useState<FirstScene | null>();
  useEffect(() => {
    const loader = new SceneLoader();
    const holder = encode(JSON.stringify({ level: { file }, kinds: {} }));
    const read = async (path: string): Promise<Uint8Array> =>
      path === HOLDER ? holder : (files.get(path) ?? Promise.reject(new Error('it was not dropped.')));
    setFirst(undefined);
    void loader.load({ file: HOLDER, isBundled: false, set: { '--game': false } }, read).then(setFirst);
    return () => loader.stop();
  }, [files, file]);
  if (first) return <Preview level={first.level} {...size} />;
  return (
    <p role="status">
      {first === null ? 'There is no preview, as it has no floor or is too large as read.' : 'Finding its floors…'}
    </p>
  );
}
