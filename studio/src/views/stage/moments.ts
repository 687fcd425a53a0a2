import type { Point, Shape } from 'gumption/core';
import type { Figure, Scene } from 'gumption/stage';
import { useEffect, useRef } from 'react';
import type { Frame } from '../../run/frame.ts';
import { useRun } from '../../run/run.ts';
import { useStage } from './view.ts';

/** What is on the stage at one moment, which may lie between two ticks. */
export interface Moment extends Scene {
  /** The overlays: those that change with each tick, and those that stay. */
  shapes: readonly Shape[];
  ground: readonly Shape[];
  /** The one that the camera is to keep in the middle. */
  followed?: Figure;
}

/** In cells. One that has gone further in a tick was put there, and does not glide. */
const LONGEST_GLIDE = 2.5;
/** In milliseconds. Frames that come faster than the first are smooth as they are. */
const GLIDE = { least: 20, most: 400 };

/** The frame with its bodies only a `share` of the way from where they were in the one before. */
function between(before: Frame, frame: Frame, share: number): Pick<Moment, 'figures' | 'shapes'> {
  const { across, down } = useRun.getState().setting?.slant ?? { across: { x: 1, y: 0 }, down: { x: 0, y: 1 } };
  const olds = before.bodies.every(({ id }, index) => frame.bodies[index]?.id === id)
    ? undefined
    : new Map(before.bodies.map((body) => [body.id, body]));
  const lookers = new Set(frame.shapes.map(({ owner }) => owner));
  const lags = new Map<string | undefined, Point>();
  const figures = frame.bodies.map((body, index) => {
    const old = olds ? olds.get(body.id) : before.bodies[index];
    if (!old || Math.abs(old.x - body.x) + Math.abs(old.y - body.y) > LONGEST_GLIDE) return body;
    const [x, y] = [(old.x - body.x) * (1 - share), (old.y - body.y) * (1 - share)];
    if (lookers.has(body.id)) lags.set(body.id, { x: x * across.x + y * down.x, y: x * across.y + y * down.y });
    const z = body.z === undefined ? undefined : body.z + ((old.z ?? body.z) - body.z) * (1 - share);
    return { ...body, x: body.x + x, y: body.y + y, z };
  });
  // A cone of sight keeps its tip on its owner. Sight by cells stays on the cells.
  const shapes = frame.shapes.map((shape): Shape => {
    const lag = shape.role === 'sight' && frame.turns === null && lags.get(shape.owner);
    if (!lag || shape.type !== 'polygon' || shape.points.length <= 6) return shape;
    return { ...shape, points: shape.points.map((point) => ({ ...point, x: point.x + lag.x, y: point.y + lag.y })) };
  });
  return { figures, shapes };
}

/**
 * Calls `draw` at most once for each frame of the screen: when the run or the stage has changed, after each render,
 * and all the while that bodies glide from one tick to the next. It gives a function that asks for one more.
 */
export function useMoments(draw: (moment: Moment) => void): () => void {
  const latest = useRef({ draw, request: (): void => undefined });
  useEffect(() => {
    let [waiting, arrived, interval] = [0, 0, 0];
    let before: Frame | null = null;
    const show = (): void => {
      waiting = 0;
      const { newest: frame, ground, setting, isPlaying, selected } = useRun.getState();
      if (!frame || !setting) return;
      const share = isPlaying && interval > GLIDE.least ? (performance.now() - arrived) / interval : 1;
      const { figures, shapes } =
        before && share < 1 ? between(before, frame, share) : { figures: frame.bodies, shapes: frame.shapes };
      const find = (id: string | null): Figure | undefined => figures.find((one) => one.id === id);
      const followed = useStage.getState().isFollowing ? find(selected ?? setting.player) : undefined;
      latest.current.draw({ figures, shapes, ground, followed, effects: frame.effects });
      if (before && share < 1) request();
    };
    const request = (): void => void (waiting ||= requestAnimationFrame(show));
    latest.current.request = request;
    const stops = [
      useStage.subscribe(request),
      useRun.subscribe(({ newest: frame, selected, isPlaying }, { newest: old, ...was }) => {
        if (frame?.tick !== old?.tick) {
          before = frame && old && frame.tick > old.tick ? old : null;
          // The next frame is taken to come as these did, which is later than its time if the run cannot keep up.
          interval = (interval + Math.min(GLIDE.most, performance.now() - arrived)) / 2;
          arrived = performance.now();
        }
        if (frame !== old || selected !== was.selected || isPlaying !== was.isPlaying) request();
      }),
    ];
    return () => (cancelAnimationFrame(waiting), stops.forEach((stop) => stop()));
  }, []);
  useEffect(() => {
    latest.current.draw = draw;
    latest.current.request();
  });
  return () => latest.current.request();
}
