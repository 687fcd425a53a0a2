import type { Cast } from '../../character/cast/cast.ts';

/** In a cast with no more things than this, all are looked into on each tick. In a larger one they take turns. */
const FEW = 64;
const TURN = 8;

function ofText(text: string): number {
  let sum = 1;
  for (let index = 0; index < text.length; index++) sum = (Math.imul(sum, 31) + text.charCodeAt(index)) | 0;
  return sum;
}

/** A whole number, so that the order of a sum does not count. */
function ofValues(values: Readonly<Record<string, unknown>>): number {
  let sum = 0;
  for (const name in values) {
    const value = values[name];
    const own = typeof value === 'string' ? ofText(value) : typeof value === 'object' ? 0 : Number(value) * 65536;
    sum = (sum + Math.imul(ofText(name), own)) | 0;
  }
  return sum;
}

/** A number that tells a true replay from one that has parted: of every place and facing, and of choices and attributes. */
export function checksumOf({ runtime: { world, minds }, tick }: Cast): number {
  world.compact();
  const { count, x, y, z, facingX, facingY } = world.table;
  let places = 0;
  for (let row = 0; row < count; row++)
    places +=
      (row + 1) * (x[row] + Math.SQRT2 * y[row] + Math.LN2 * z[row] + facingX[row] + Math.E * facingY[row] || 0);
  let rest = ofValues(world.attributes?.values ?? {}) + count + tick;
  const some = count <= FEW ? count : TURN;
  for (let index = 0; index < some; index++) {
    const row = (tick * some + index) % count;
    const character = minds.character[row];
    const choice = character ? ofText(character.doing ?? '') ^ (ofText(character.machineState ?? '') << 1) : 0;
    rest = (Math.imul(rest, 31) + choice + ofValues(world.rows[row].values)) | 0;
  }
  return places + rest / 65536;
}
