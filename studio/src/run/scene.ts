import type { Overlay } from 'gumption';
import { viewOf } from 'gumption/sim';
import type { Body, Scene, Viewpoint } from './frame.ts';
import { isCrowded, type Track } from './track.ts';

/** These change only with the level, so they are sent once. */
const GROUND_OVERLAYS: Overlay[] = ['graph', 'jumps'];
const SPEECH_SECONDS = 3;

function bodiesOf({ cast, chronicle }: Track): Body[] {
  const { frame, isCharacter, hz } = cast.scenario;
  const view = viewOf(cast.scenario.level);
  const speech = chronicle.speech(cast.tick - SPEECH_SECONDS * hz, cast.tick);
  return cast
    .entities()
    .filter(({ attributes }) => !attributes.holder)
    .map(({ id, kind, state, action, ...box }) => ({
      ...view.place(frame.toCells(box)),
      ...{ id, w: box.w / frame.cellWidth, h: box.h / frame.cellHeight },
      name: cast.nameOf(id),
      doing: state ?? action,
      isCharacter: isCharacter(kind),
      says: speech.get(id),
    }));
}

/** `run` is a number that changes whenever the page is given a new setting. */
export function sceneOf(track: Track, { selected, overlays, groundKey: known }: Viewpoint, run: number): Scene {
  const { cast } = track;
  const { scenario } = cast;
  const onGround = overlays.filter((name) => GROUND_OVERLAYS.includes(name));
  const groundKey = [run, ...onGround, onGround.length > 0 && cast.graph.version].join();
  const bodies = bodiesOf(track);
  const shown = new Set(bodies.map(({ id }) => id));
  const isPicked = selected !== null && scenario.isCharacter(cast.kindOf(selected) ?? '');
  const of = isPicked ? [selected] : isCrowded(track) ? [] : undefined;
  const live = cast.shapes({ overlays: ['bodies', ...overlays.filter((name) => !onGround.includes(name))], of });
  const view = viewOf(scenario.level);
  return {
    groundKey,
    bodies,
    ground: groundKey === known ? undefined : [...view.terrain(), ...view.shapes(cast.shapes({ overlays: onGround }))],
    shapes: view.shapes(live.filter(({ role, owner = '' }) => role !== 'thing' || shown.has(owner))),
  };
}
