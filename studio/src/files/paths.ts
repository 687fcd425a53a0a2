const TEXT_ENDINGS = 'ya?ml|json|txt|hex|tm[xj]|ts[xj]|t[xj]|ldtkl?|world|map|xml';
const IMAGE_ENDINGS = 'png|jpe?g|gif|webp|bmp|svg|aseprite';
const MESH_ENDINGS = 'glb|gltf|bin|obj|bake';

/** Of the files that a scenario can be made of. */
export const ENDINGS = `${TEXT_ENDINGS}|${IMAGE_ENDINGS}|${MESH_ENDINGS}`;
export const PROJECT_FILE = new RegExp(`\\.(${ENDINGS})$`, 'i');
export const IMAGE_FILE = new RegExp(`\\.(${IMAGE_ENDINGS})$`, 'i');

/** Images and 3D levels, which the studio reads and copies, but never edits. */
export const ASSET_FILE = new RegExp(`\\.(${IMAGE_ENDINGS}|${MESH_ENDINGS})$`, 'i');

export function nameOf(path: string): string {
  return path.replace(/.*\//, '');
}

/** With its slash, or empty. */
export function folderOf(path: string): string {
  return path.replace(/[^/]*$/, '');
}

export function stemOf(path: string): string {
  return nameOf(path).replace(/\.\w+$/, '');
}

function isAbsolute(path: string): boolean {
  return /^(\/|[a-z][a-z+]*:\/)/i.test(path);
}

export function isOutside(path: string): boolean {
  return isAbsolute(path) || path.startsWith('../');
}

/** The path that `reference` means when it is written in `file`. */
export function resolve(file: string, reference: string): string {
  const target = reference.replaceAll('\\', '/');
  if (isAbsolute(target)) return target;
  const parts: string[] = [];
  for (const part of (folderOf(file) + target).split('/'))
    if (part === '..' && (parts.at(-1) ?? '..') !== '..') parts.pop();
    else if (part !== '.' && part !== '') parts.push(part);
  return parts.join('/');
}

/** What to write in `file` to mean `path`. */
export function referenceTo(path: string, file: string): string {
  if (isAbsolute(path)) return path;
  const [from, to] = [file.split('/').slice(0, -1), path.split('/')];
  while (from.length > 0 && from[0] === to[0]) [from, to].forEach((parts) => parts.shift());
  return '../'.repeat(from.length) + to.join('/');
}

/** The one of some paths that has the same name as `path`, and the most of the same folders above it. */
export function closestTo(path: string, paths: Iterable<string>): string | undefined {
  const wanted = path.toLowerCase().split('/').reverse();
  const likeness = (other: string): number =>
    [...other.toLowerCase().split('/').reverse(), ''].findIndex((part, depth) => part !== wanted[depth]);
  return [...paths].filter((one) => likeness(one) > 0).sort((a, b) => likeness(b) - likeness(a))[0];
}
