import type { ReadFile } from '../core/files.ts';
import type { Level } from '../level/level.ts';
import { type Dressing, drawPicture, type PictureOptions } from '../sim/picture.ts';
import { type ArtOptions, loadArt } from './art/load.ts';
import { readImages } from './images.ts';
import { layOutScene } from './layout.ts';
import type { Figure, Scene } from './scene.ts';
import { SvgWriter } from './svg.ts';
import { terrainShapes } from './terrain.ts';

const ICON_CREDIT = 'Icons: game-icons.net, CC BY 3.0';

export interface ScenePictureOptions extends PictureOptions, Pick<ArtOptions, 'spawned'> {
  scene?: Scene;
  /** For tile art and sprites. With none, they are left out. */
  read?: ReadFile;
}

/** The figures, with an icon in place of each sprite that cannot be had. */
export function withSprites(figures: readonly Figure[], has: (file: string) => boolean): Figure[] {
  const checked = <Look extends Pick<Figure, 'sprite'>>(look: Look): Look =>
    look.sprite && !has(look.sprite.file) ? { ...look, sprite: undefined } : look;
  return figures.map((one) => checked(one.holds ? { ...one, holds: one.holds.map(checked) } : one));
}

export function spriteFiles(figures: readonly Figure[]): string[] {
  const files = new Set<string>();
  for (const figure of figures)
    for (const { sprite } of figure.holds ? [figure, ...figure.holds] : [figure]) if (sprite) files.add(sprite.file);
  return [...files];
}

/** What a picture needs to show a scene, and a level's art. `notes` tells of images that could not be read. @internal */
export async function dressingOf(level: Level, options: ScenePictureOptions): Promise<Dressing & { notes: string[] }> {
  const { scene: { figures, effects } = { figures: [], effects: [] }, read, spawned } = options;
  const art = read && (await loadArt(level.drawn ?? level, { read, spawned }));
  const files = [...spriteFiles(figures), ...(art?.tiles.map(({ sprite }) => sprite.file) ?? [])];
  const { images, notes } = read ? await readImages(files, read) : { images: new Map<string, string>(), notes: [] };
  const [writer, drawn] = [new SvgWriter(images), withSprites(figures, (file) => images.has(file))];
  const colours = new Map(figures.map(({ id, colour }) => [id, colour]));
  return {
    notes,
    terrain: terrainShapes(level),
    credit: figures.some(({ icon }) => icon) ? ICON_CREDIT : undefined,
    colourOf: (owner) => colours.get(owner),
    art: (width, height) => (art ? writer.art(art, width, height) : ''),
    bodies: options.scene && ((projection) => layOutScene({ figures: drawn, effects }, projection).marks.map((mark) => writer.mark(mark))),
    definitions: () => writer.definitions,
  };
}

/** As `drawPicture`, with the level's own art, and a scene's figures in place of the shapes of bodies. */
export async function drawScenePicture(level: Level, options: ScenePictureOptions = {}): Promise<string> {
  return drawPicture(level, { ...options, dressing: await dressingOf(level, options) });
}
