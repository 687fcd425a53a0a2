const floatBits = new DataView(new ArrayBuffer(8));

/** Four lanes of 32 bits. It tells states apart; it is no defence against someone forging one. */
class Digest {
  readonly lanes = new Int32Array([0x243f6a88, 0x13198a2e, 0x299f31d0, 0x452821e6]);

  word(word: number): void {
    const { lanes } = this;
    let carried = word | 0;
    for (let lane = 0; lane < 4; lane++) {
      carried = Math.imul(lanes[lane] ^ carried, 0x9e3779b1);
      carried = Math.imul(carried ^ (carried >>> 15), 0x85ebca77);
      carried ^= carried >>> 13;
      lanes[lane] = carried + lanes[(lane + 3) & 3] + 1;
    }
  }

  value(value: unknown): void {
    if (typeof value === 'number') {
      // Adding 0 turns -0 into 0, as a trip through JSON does.
      floatBits.setFloat64(0, value + 0);
      this.word(1);
      this.word(floatBits.getInt32(0));
      this.word(floatBits.getInt32(4));
    } else if (typeof value === 'string') {
      this.word(2);
      this.word(value.length);
      for (let index = 0; index < value.length; index++) this.word(value.charCodeAt(index));
    } else if (Array.isArray(value) || ArrayBuffer.isView(value)) {
      const items = value as ArrayLike<unknown>;
      this.word(3);
      this.word(items.length);
      for (let index = 0; index < items.length; index++) this.value(items[index]);
    } else if (typeof value === 'object' && value !== null) {
      const fields = value as Record<string, unknown>;
      this.word(4);
      for (const key of Object.keys(fields).sort()) {
        if (fields[key] === undefined) continue;
        this.value(key);
        this.value(fields[key]);
      }
      this.word(5);
    } else {
      this.word(value === true ? 6 : value === false ? 7 : 8);
    }
  }
}

/** Four unsigned 32-bit words that depend on all of some plain data, but not on the order of its keys. */
export function hashWords(data: unknown): [number, number, number, number] {
  const digest = new Digest();
  digest.value(data);
  digest.word(0);
  const [a, b, c, d] = digest.lanes;
  return [a >>> 0, b >>> 0, c >>> 0, d >>> 0];
}

/** 16 hex digits that stand for some plain data: numbers, text, booleans, arrays, typed arrays and objects. */
export function hash(data: unknown): string {
  const [a, b, c, d] = hashWords(data);
  return [a ^ c, b ^ d].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
}
