import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readDefinitions } from '../../dist/sim/index.js';
import { placeKey } from '../../studio/src/run/frame.ts';
import { Session } from '../../studio/src/run/session.ts';
import { projectRoot } from '../support/corpus.ts';

/** The studio's session with no page, on a bundled scenario or on some files. */
export async function openSession(file, files = {}, { seed = 1, set = {} } = {}) {
  const textOf = (path) => files[path] ?? readFileSync(join(projectRoot, 'scenarios', path), 'utf8');
  const read = (path) =>
    path in files ? Buffer.from(files[path]) : readFileSync(join(projectRoot, 'scenarios', path));
  const session = new Session();
  const open = async (isEdit) => {
    const { problems, setting } = await session.open({ file, isBundled: true, set }, read, seed, isEdit);
    if (problems.length > 0) throw new Error(problems[0].message);
    return setting;
  };
  await open(false);
  const frame = (selected = null, view = {}) =>
    session.frame({ selected, overlays: [], groundKey: '', timeline: { firstLane: 0, ticks: null, ...view } });
  return {
    session,
    frame,
    read,
    /** Plays to a tick, and gives each stop on the way. */
    async playTo(goal) {
      const stops = [];
      for (let now = await frame(); now.tick < goal;) {
        session.advance(goal - now.tick);
        now = await frame();
        if (now.stop?.startsWith('Stopped')) stops.push([now.tick, now.stop]);
      }
      return stops;
    },
    edit(path, from, to) {
      if (!textOf(path).includes(from)) throw new Error(`${path} has no "${from}".`);
      files[path] = textOf(path).replace(from, to);
      return open(true);
    },
    placeOf: async (path, part) => placeKey((await readDefinitions(file, { read })).locate(path.split('.'), part)),
    /** The rest of the line that is written at a place. */
    textAt(place) {
      const [path, line, column] = place.split(':');
      const lines = textOf(path).split('\n');
      return lines[line - 1].slice(column - 1);
    },
  };
}
