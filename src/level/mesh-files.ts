/** The file of a 3D level's path, and the node that its `#` picks. Undefined for any other path. */
export function splitMeshPath(path: string): { file: string; node?: string } | undefined {
  if (/\.(tmx|tmj|json|ldtk|map|xml|txt|world)$/i.test(path) && !/\.(glb|gltf|obj)#[^\\/]*$/i.test(path))
    return undefined;
  const [, file, node] = /^(.*?\.(?:glb|gltf|obj))(?:#(.*))?$/is.exec(path) ?? [];
  return file === undefined ? undefined : { file, node: node || undefined };
}

/** For an error, when a 3D level is given without the code for it. */
export const NEEDS_3D =
  "is a 3D level, which needs the 3D plugin. Add import { threeD } from 'gumption/3d', and give loadScenario { plugins: [threeD] }. To read the level alone, use loadMeshLevel from there.";

/** The name of the plugin in `gumption/3d`. */
export const PLUGIN_3D = '3d';

/** The layer of a 3D level's objects that are its floors and walls. */
export const GROUND_LAYER = 'ground';
