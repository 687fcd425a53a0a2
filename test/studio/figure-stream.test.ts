import { expect, test } from 'vitest';
import { FigureStream, updatedFigures } from '../../studio/src/run/figure-stream.ts';
import { bundled, play } from '../stage/support.ts';

/** A bar may be behind by less than a pixel. */
const asSeen = (figures) =>
  figures.map((one) => ({ ...one, bars: one.bars?.map((bar) => ({ ...bar, share: Math.ceil(bar.share * 64) })) }));

test.each(['arena/brawl', 'assault/grenade', 'manor/keys'])(
  'the page has the figures of %s on every tick',
  async (name) => {
    const stream = new FigureStream();
    let [shown, serial, sent, all] = [[], undefined, 0, 0];
    for (const [tick, { figures }] of play(await bundled(name), 200).scenes.entries()) {
      const update = structuredClone(stream.update(figures, serial));
      // Now and then an update never arrives.
      if (tick % 50 === 49) continue;
      [shown, serial] = [updatedFigures(shown, update), update.serial];
      expect(asSeen(shown)).toEqual(asSeen(figures));
      [sent, all] = [sent + update.fresh.length, all + figures.length];
    }
    expect(sent).toBeLessThan(all / 2);
  },
);
