import type { ReadFile } from '../core/files.ts';
import type { Level } from '../level/level.ts';
import { type Dressing, drawPicture, type Panel, type PictureOptions } from '../sim/picture.ts';
import { type ArtOptions, loadArt } from './art/load.ts';
import { ICONS } from './icons.ts';
import { readImages } from './images.ts';
import { layOutScene } from './layout.ts';
import type { Scene } from './scene.ts';
import { SvgWriter } from './svg.ts';
import { terrainShapes } from './terrain.ts';

const ICON_CREDIT = 'Icons: game-icons.net, CC BY 3.0';

const placeKey = (x: number, y: number): string => `${x.toFixed(2)} ${y.toFixed(2)}`;

export interface ScenePictureOptions extends PictureOptions, Pick<ArtOptions, 'spawned'> {
  scene?: Scene;
  /** For tile art and sprites. With none, they are left out. */
  read?: ReadFile;
}

/** What a picture needs to show a scene, and a level's art. `notes` tells of images that could not be read. @internal */
export async function dressingOf(level: Level, options: ScenePictureOptions): Promise<Dressing & { notes: string[] }> {
  const { scene: { figures, effects } = { figures: [], effects: [] }, read, spawned } = options;
  const art = read && (await loadArt(level.drawn ?? level, { read, spawned }));
  const files = [
    ...figures.flatMap((one) => [one, ...(one.holds ?? [])]).flatMap(({ sprite }) => sprite?.file ?? []),
    ...(art?.tiles.map(({ sprite }) => sprite.file) ?? []),
  ];
  const { images, notes } = read ? await readImages(files, read) : { images: new Map<string, string>(), notes: [] };
  const [writer, hasImage] = [new SvgWriter(images), (file: string): boolean => images.has(file)];
  const colours = new Map(figures.map(({ id, colour }) => [id, colour]));
  const bodies = (panel: Panel): string[] => {
    const { includes = (): boolean => true } = panel;
    const scene = { figures: figures.filter(includes), effects: effects.filter(({ at }) => includes(at)) };
    return layOutScene(scene, panel, { hasImage, names: true }).marks.map((mark) => writer.mark(mark));
  };
  const places = new Set(figures.map(({ x, y }) => placeKey(x, y)));
  const unnamed = new Map(figures.filter(({ isNamed, icon }) => icon && !isNamed).map((one) => [one.kind, one]));
  return {
    notes,
    isOccupied: ({ x, y }) => places.has(placeKey(x, y)),
    key: [...unnamed].map(([text, { icon = '', colour, sprite }]) => ({
      text,
      draw: (at) =>
        writer.mark(
          sprite && hasImage(sprite.file)
            ? { type: 'sprite', ...at, sprite, size: 16 }
            : { type: 'icon', ...at, path: ICONS[icon], size: 16, fill: colour },
        ),
    })),
    terrain: terrainShapes(level),
    credit: figures.some(({ icon }) => icon) ? ICON_CREDIT : undefined,
    colourOf: (owner) => colours.get(owner),
    art: (width, height) => (art ? writer.art(art, width, height) : ''),
    bodies: options.scene && bodies,
    definitions: () => writer.definitions,
  };
}

/** As `drawPicture`, with the level's own art, and a scene's figures in place of the shapes of bodies. */
export async function drawScenePicture(level: Level, options: ScenePictureOptions = {}): Promise<string> {
  return drawPicture(level, { ...options, dressing: await dressingOf(level, options) });
}
