import { inputError } from '../core/errors.ts';
import { hash } from '../core/hash.ts';
import { pack, unpack } from '../nav/bake/container.ts';
import type { Graph } from '../nav/graph/graph.ts';
import type { Geometry } from '../nav/graph/types.ts';
import type { Settings } from './settings.ts';
import { Tactics } from './tactics.ts';

/** Its arrays are the points' ids in the graph, and then each table's rows. */
interface StoredTactics {
  tactics?: { settings: Settings; ground: string; /** The first release's bakes lack it. */ isAsDrawn?: boolean };
}

/** Stands for all that rays and points depend on, apart from a game's own geometry. */
function fingerprint({ data }: Graph): string {
  const { ground, points } = data;
  const shut = ground?.plan.doors.filter(([, doors]) => doors.some((door) => data.doorState(door) !== 'open'));
  return hash([ground?.width, ground?.terrain, shut?.map(([cell]) => cell), points.map(({ x, y, z }) => [x, y, z])]);
}

/** Bakes whatever is not yet baked, and gives it all as one buffer. */
export function saveTactics(tactics: Tactics): Uint8Array {
  const { settings, graph, points, tables } = tactics.bake();
  return pack<StoredTactics>({
    data: { tactics: { settings, ground: fingerprint(graph), isAsDrawn: graph.data.wasReadOtherwise || undefined } },
    arrays: [points.nodes, ...tables.rows.map((rows) => rows.save())],
  });
}

/** Throws an `InputError` that names `file` when the bytes are not whole, or the graph is not as it was for the bake. */
export function loadTactics(
  bytes: Uint8Array | ArrayBuffer,
  graph: Graph,
  { geometry, file = 'tactics' }: { geometry?: Geometry; file?: string } = {},
): Tactics {
  const { data, arrays } = unpack<StoredTactics>(ArrayBuffer.isView(bytes) ? bytes : new Uint8Array(bytes), file);
  if (!data.tactics) throw inputError(file, 'this bake holds no tactics. Make one with saveTactics.');
  const isSame = data.tactics.ground === fingerprint(graph);
  if (!isSame && graph.data.wasReadOtherwise && !data.tactics.isAsDrawn)
    return new Tactics(graph, { ...data.tactics.settings, geometry });
  if (!isSame)
    throw inputError(
      file,
      'this bake is out of date: the terrain, the doors or the points have changed. Bake it again.',
    );
  const [nodes, ...stored] = arrays;
  const tactics = new Tactics(graph, { ...data.tactics.settings, geometry }, [...nodes]);
  tactics.tables.rows.forEach((rows, index) => rows.load(stored[index] as Uint8Array));
  return tactics;
}
