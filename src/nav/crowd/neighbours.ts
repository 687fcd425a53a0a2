import type { Bodies } from './bodies.ts';
import { Table } from './table.ts';

/** A body looks ahead at this many of the nearest. It also heeds all that it could touch within the step. */
const WATCHED = 6;
const MOST_NEIGHBOURS = 48;

/** The links of all bodies, end to end. */
class Links extends Table {
  readonly other = new Int32Array(0);
  readonly gap = new Float64Array(0);
}

/** Each steered body's neighbours, nearest first, and in list order when they are equally near. */
export class Neighbours extends Table {
  /** A body's links are those from `first[body]` up to `end[body]`. */
  readonly first = new Int32Array(0);
  readonly end = new Int32Array(0);
  /** For each link: the neighbour, and the space between the two. */
  readonly links = new Links();

  /** `range` is the gap within which bodies see each other. */
  find(bodies: Bodies, range: number): void {
    this.reserve(bodies.count);
    const { steered, steeredCount, w, h, radius, speed, dt, isSteered } = bodies;
    let fastest = 0;
    for (let index = 0; index < steeredCount; index++) fastest = Math.max(fastest, speed[steered[index]]);
    const sight = Math.max(range, 2 * fastest * dt);
    const index = bodies.index(sight);
    const { found } = index;
    let end = 0;
    for (let next = 0; next < steeredCount; next++) {
      const body = steered[next];
      this.links.reserve(end + MOST_NEIGHBOURS + 1);
      const { other, gap } = this.links;
      const start = (this.first[body] = end);
      const touching = (speed[body] + fastest) * dt + radius[body] / 2;
      let limit = sight;
      const count = index.around(body, sight + (Math.max(w[body], h[body]) + bodies.widest) / 2 + 1e-9);
      for (let slot = 0; slot < count; slot++) {
        const neighbour = found[slot];
        const across = bodies.across(body, neighbour);
        const down = bodies.down(body, neighbour);
        const radii = radius[neighbour] + radius[body];
        const squared = across * across + down * down;
        const reach = limit + radii + 1e-9;
        if (squared > reach * reach || neighbour === body || bodies.passesThrough(body, neighbour)) continue;
        const space = Math.sqrt(squared) - radii;
        if (space > limit) continue;
        let at = end++;
        for (; at > start && (gap[at - 1] > space || (gap[at - 1] === space && other[at - 1] > neighbour)); at--) {
          gap[at] = gap[at - 1];
          other[at] = other[at - 1];
        }
        gap[at] = space;
        other[at] = neighbour;
        if (end - start > MOST_NEIGHBOURS || (end - start > WATCHED && gap[end - 1] > touching)) end--;
        if (end - start === MOST_NEIGHBOURS) limit = gap[end - 1];
        else if (end - start >= WATCHED) limit = Math.min(sight, Math.max(touching, gap[end - 1]));
      }
      this.end[body] = end;
      for (let link = start; link < end; link++) {
        if (isSteered[other[link]]) continue;
        bodies.passBy(other[link]);
        this.first[other[link]] = this.end[other[link]] = 0;
      }
    }
  }
}
