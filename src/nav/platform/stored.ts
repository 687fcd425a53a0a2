import { inputError } from '../../core/errors.ts';
import { hash } from '../../core/hash.ts';
import type { Level } from '../../level/level.ts';
import { loadBake, saveBake } from '../bake/bake.ts';
import { Key } from './keys.ts';
import { completePhysics } from './physics.ts';
import { bakePlatforms, createRig, PlatformGraph, type PlatformOptions } from './platform-graph.ts';
import type { Rig } from './rig.ts';

/** What the links were proven with, under the names that an error gives. */
type Proof = Record<string, string>;

const PROBES = 64;
const PROBE_KEYS = [Key.right | Key.jump, Key.left, Key.up, Key.down];

/** A step function cannot be compared, so it is known by what it does from spots all over the level. */
function behaviourOf(rig: Rig): string {
  const { footing, model, dt, gait } = rig;
  const stride = Math.ceil(footing.spots.length / PROBES);
  const tracks = footing.spots.flatMap((spot, index) => {
    if (index % stride !== 0) return [];
    const body = footing.bodyAt(spot.ledge, footing.placeOn(spot.ledge, spot, 0));
    const scene = rig.sceneAt(0, []);
    return [...PROBE_KEYS, Key.jump, 0].flatMap((keys) =>
      Array.from({ length: keys === Key.jump ? 1 : model.hz }, () => {
        model.step(body, keys, dt, scene);
        return [body.x, body.y];
      }).flat(),
    );
  });
  const measures = [footing.spots.length, gait.speed, gait.climbSpeed, gait.rise, ...tracks];
  return hash(measures.map((value) => Math.round(value * 1e4)));
}

function proofOf({ size, physics, hz, lifts = [] }: PlatformOptions, rig: Rig): Proof {
  const numbers = typeof physics === 'function' ? [] : Object.entries(completePhysics(physics));
  return {
    'the tick rate': String(hz),
    "the body's size": size.join(' by '),
    ...Object.fromEntries(numbers.map(([name, value]) => [name, String(value)])),
    lifts: hash(lifts.map(({ x, y, w, h, to, seconds, pause = 0 }) => [x, y, w, h, to.x, to.y, seconds, pause])),
    behaviour: behaviourOf(rig),
    outlines: hash(rig.model.level.shaped),
  };
}

/** A bake that `loadPlatforms` reads. `loadBake` reads its graph too. */
export function savePlatforms(platforms: PlatformGraph): Uint8Array {
  const { graph, level, options, rig } = platforms;
  return saveBake({ graph, level, physics: proofOf(options, rig) });
}

/** Searches nothing. Throws an `InputError` that says what has changed, if the links may no longer hold. */
export function loadPlatforms(
  bytes: Uint8Array | ArrayBuffer,
  level: Level,
  { file = 'bake', ...options }: PlatformOptions & { file?: string },
): PlatformGraph {
  const { graph, physics: then, isRenewed } = loadBake(bytes, { level, file });
  if (!graph || !then) throw inputError(file, 'this bake is of a level seen from above, and has no platform links.');
  const rig = createRig(level, options);
  const { lifts, behaviour, outlines, ...now } = proofOf(options, rig);
  const changes = Object.keys(now)
    .filter((name) => name in then && then[name] !== now[name])
    .map((name) => `${name} was ${then[name]} and is now ${now[name]}`);
  // The first release knew no outlines, so its links for such a level are found again.
  if (changes.length === 0 && (isRenewed || (rig.model.level.shaped && !then.outlines)))
    return bakePlatforms(level, options);
  if (outlines !== (then.outlines ?? outlines)) changes.push("the level's slopes and shapes have changed");
  if (lifts !== then.lifts) changes.push('the lifts have changed');
  if (changes.length === 0 && behaviour !== then.behaviour)
    changes.push('the physics no longer moves the body as it did');
  if (changes.length > 0) throw inputError(file, `this bake is out of date: ${changes.join('; ')}. Bake it again.`);
  return new PlatformGraph(level, options, rig, graph);
}
