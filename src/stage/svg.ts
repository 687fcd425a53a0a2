import { escapeXml } from '../core/xml-text.ts';
import type { LevelArt } from './art/art.ts';
import type { Ink, Mark } from './marks.ts';
import type { Sprite } from './scene.ts';

/** In a tile's pixels. Without it, the ground would show between tiles at most sizes. */
const OVERLAP = 0.25;

const short = (value: number): number => Math.round(value * 100) / 100;

function paint({ fill = 'none', stroke, lineWidth, dashes, opacity }: Ink, scale = 1): string {
  const width = stroke && short((lineWidth ?? 1) / scale);
  return Object.entries({ fill, stroke, 'stroke-width': width, 'stroke-dasharray': dashes?.join(' '), opacity })
    .flatMap(([name, value]) =>
      value === undefined ? [] : `${name}="${typeof value === 'number' ? short(value) : escapeXml(value)}"`,
    )
    .join(' ');
}

/** Writes marks and art as SVG. Each icon, image and tile is defined once, in `definitions`. */
export class SvgWriter {
  readonly definitions: string[] = [];
  private readonly ids = new Map<unknown, string>();
  private readonly images: ReadonlyMap<string, string>;

  constructor(images: ReadonlyMap<string, string>) {
    this.images = images;
  }

  mark(mark: Mark): string {
    if ('points' in mark) {
      const points = mark.points.map(({ x, y }) => `${short(x)},${short(y)}`).join(' ');
      return `<${mark.type === 'line' ? 'polyline' : 'polygon'} points="${points}" ${paint(mark)}/>`;
    }
    const [x, y] = [short(mark.x), short(mark.y)];
    switch (mark.type) {
      case 'disc':
        return `<circle cx="${x}" cy="${y}" r="${short(mark.radius)}" ${paint(mark)}/>`;
      case 'box':
        return `<rect x="${x}" y="${y}" width="${short(mark.width)}" height="${short(mark.height)}" rx="${mark.corner ?? 0}" ${paint(mark)}/>`;
      case 'text':
        return `<text x="${x}" y="${short(y + mark.size * 0.36)}" text-anchor="middle" font-size="${mark.size}"${mark.isBold ? ' font-weight="bold"' : ''} paint-order="stroke" ${paint(mark)}>${escapeXml(mark.text)}</text>`;
      case 'icon': {
        const id = this.define(mark.path, () => `<path d="${mark.path}"/>`);
        const scale = mark.size / 512;
        return `<use href="#${id}" transform="translate(${x} ${y}) rotate(${mark.degrees ?? 0}) scale(${scale.toFixed(4)}) translate(-256 -256)" paint-order="stroke" ${paint(mark, scale)}/>`;
      }
      case 'sprite': {
        const { sprite, size, isMirrored } = mark;
        const box = `x="${short(-size / 2)}" y="${short(-size / 2)}" width="${short(size)}" height="${short(size)}"`;
        const drawn = sprite.frame
          ? `<svg ${box} viewBox="0 0 ${sprite.frame[2]} ${sprite.frame[3]}"><use href="#${this.sprite(sprite)}"/></svg>`
          : `<use href="#${this.fitted(sprite.file)}" transform="scale(${short(size)})"/>`;
        return `<g transform="translate(${x} ${y}) scale(${isMirrored ? -1 : 1} 1)">${drawn}</g>`;
      }
      default:
        return `<use href="#${this.define(mark.marks, () => mark.marks.map((one) => this.mark(one)).join(''))}" x="${x}" y="${y}"/>`;
    }
  }

  art({ bounds, background, tiles }: LevelArt, width: number, height: number): string {
    const drawn = tiles.filter(({ sprite }) => this.images.has(sprite.file));
    if (drawn.length === 0) return '';
    const box = `x="${bounds.x}" y="${bounds.y}" width="${bounds.width}" height="${bounds.height}"`;
    return [
      `<svg width="${width}" height="${height}" viewBox="${bounds.x} ${bounds.y} ${bounds.width} ${bounds.height}" preserveAspectRatio="none" shape-rendering="crispEdges">`,
      ...(background ? [`<rect ${box} fill="${background}"/>`] : []),
      ...drawn.map(
        ({ sprite, matrix, opacity }) =>
          `<use href="#${this.sprite(sprite)}" transform="matrix(${matrix.map((one) => Number(one.toFixed(4))).join(' ')})"${opacity < 1 ? ` opacity="${short(opacity)}"` : ''}/>`,
      ),
      '</svg>',
    ].join('\n');
  }

  /** At its own size, from 0, 0. */
  private sprite({ file, frame }: Sprite): string {
    const whole = this.define(
      `image ${file}`,
      () => `<image href="${this.images.get(file)}" style="image-rendering:pixelated"/>`,
    );
    if (!frame) return whole;
    const [, , width, height] = frame;
    return this.define(
      `${frame} ${file}`,
      () =>
        `<svg x="${-OVERLAP}" y="${-OVERLAP}" width="${width + 2 * OVERLAP}" height="${height + 2 * OVERLAP}" preserveAspectRatio="none" viewBox="${frame.join(' ')}"><use href="#${whole}"/></svg>`,
    );
  }

  /** In a square of 1 round 0, 0. */
  private fitted(file: string): string {
    return this.define(
      `fitted ${file}`,
      () => `<image x="-50" y="-50" width="100" height="100" transform="scale(0.01)" href="${this.images.get(file)}"/>`,
    );
  }

  private define(key: unknown, write: () => string): string {
    let id = this.ids.get(key);
    if (id === undefined) {
      this.ids.set(key, (id = `d${this.ids.size}`));
      this.definitions.push(`<g id="${id}">${write()}</g>`);
    }
    return id;
  }
}
