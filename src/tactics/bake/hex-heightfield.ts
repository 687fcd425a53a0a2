import type { HexLayout } from '../../level/hex-layout.ts';
import { separation } from '../../nav/search/space.ts';
import type { Spot } from '../settings.ts';
import { Heightfield } from './heightfield.ts';

/** A hex level as six-sided columns. */
export class HexHeightfield extends Heightfield {
  override raycast(from: Spot, to: Spot): number | null {
    const { tops, roofs } = this;
    const hexes = this.ground.hexes as HexLayout;
    const [dx, dy, dz] = [to.x - from.x, to.y - from.y, to.z - from.z];
    for (let cell = hexes.indexAt(from.x, from.y), enter = 0, z = from.z; ;) {
      const top = cell < 0 ? Infinity : tops[this.slotOf(cell)];
      const roof = cell < 0 ? 0 : roofs[this.slotOf(cell)];
      if (z < top || z > roof) return enter * separation(from, to);
      const row = (cell / hexes.width) | 0;
      const x = from.x - hexes.centreX(cell - row * hexes.width, row);
      const y = from.y - hexes.centreY(cell - row * hexes.width, row);
      let leave = 1;
      let exit = -1;
      for (let way = 0; way < 6; way++) {
        const side = hexes.directions[way];
        const speed = dx * side.x + dy * side.y;
        const share = speed > 1e-12 ? (0.5 - x * side.x - y * side.y) / speed : 1;
        if (share >= leave) continue;
        leave = share;
        exit = way;
      }
      enter = Math.max(enter, leave);
      z = exit < 0 ? to.z : from.z + dz * enter;
      if (z < top || z > roof) return (((z < top ? top : roof) - from.z) / dz) * separation(from, to);
      if (exit < 0) return null;
      cell = hexes.neighbour(cell, exit);
    }
  }
}
