import type { ReadFile } from '../core/files.ts';

const TYPES = new Map(
  Object.entries({ png: 'png', jpg: 'jpeg', jpeg: 'jpeg', gif: 'gif', webp: 'webp', bmp: 'bmp', svg: 'svg+xml' }),
);

/** Images as `data:` URLs, by their paths, and a sentence for each that could not be read. */
export async function readImages(
  files: Iterable<string>,
  read: ReadFile,
): Promise<{ images: Map<string, string>; notes: string[] }> {
  const [images, notes] = [new Map<string, string>(), [] as string[]];
  for (const file of new Set(files)) {
    try {
      const type = TYPES.get(file.replace(/^.*\./s, '').toLowerCase());
      if (!type) throw new Error(`only ${[...TYPES.keys()].join(', ')} are drawn.`);
      const binary = Array.from(await read(file), (byte) => String.fromCharCode(byte)).join('');
      images.set(file, `data:image/${type};base64,${btoa(binary)}`);
    } catch (error) {
      notes.push(`The image "${file}" is left out: ${(error as Error).message}`);
    }
  }
  return { images, notes };
}
