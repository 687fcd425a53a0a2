import { Regions } from '../search/regions.ts';
import type { BodyCells } from './body-cells.ts';
import { STEP_X, STEP_Y } from './cells.ts';

/**
 * Labels a grid a run of cells at a time. No step cuts a corner, so four neighbours join whatever eight do. A node
 * that covers a one-way cell is a region by itself.
 */
export function labelGrid(body: BodyCells): Regions {
  const { width, height, portalsFrom } = body.cells;
  const regions = new Regions(body.nodeCount);
  const { labels } = regions;
  const merged = [0];
  const rootOf = (label: number): number => {
    while (merged[label] !== label) label = merged[label] = merged[merged[label]];
    return label;
  };
  const linked = [...portalsFrom.keys()];
  const alone = [];
  for (let y = 0, node = 0; y < height; y++) {
    for (let x = 0, run = 0, joined = 0; x < width; x++, node++) {
      if (!body.isPlain(x, y)) {
        run = joined = 0;
        if (!body.blocked.isSolid(x, y)) alone.push(node);
        continue;
      }
      if (run === 0) merged.push((run = merged.length));
      labels[node] = run;
      const above = y > 0 ? labels[node - width] : 0;
      if (above !== 0 && above !== joined) merged[rootOf(run)] = rootOf((joined = above));
    }
  }
  const roots = merged.map((_, label) => rootOf(label));
  for (let node = 0; node < labels.length; node++) labels[node] = roots[labels[node]];
  regions.count = merged.length;
  for (const node of alone) labels[node] = ++regions.count;
  for (const node of linked.concat(alone)) {
    body.offerSteps(node, false, { add: (next) => regions.link(node, next, undefined) });
    body.offerSteps(node, true, { add: (before) => regions.link(before, node, undefined) });
  }
  return regions;
}

/** Follows a change at one node of a grid without links. False when it joins regions, which must be labelled anew. */
export function relabel(regions: Regions, body: BodyCells, x: number, y: number): boolean {
  const { labels } = regions;
  const { width } = body.cells;
  const node = y * width + x;
  const blocked = body.blocked.isSolid(x, y);
  if (blocked === (labels[node] === 0)) return true;
  let label = 0;
  if (blocked) regions.exact = false;
  for (let direction = 0; direction < 4 && !blocked; direction++) {
    if (body.blocked.isSolid(x + STEP_X[direction], y + STEP_Y[direction])) continue;
    const beside = labels[node + STEP_X[direction] + STEP_Y[direction] * width];
    if (beside !== 0 && label !== 0 && beside !== label) return false;
    label ||= beside;
  }
  labels[node] = blocked ? 0 : label || ++regions.count;
  return true;
}
