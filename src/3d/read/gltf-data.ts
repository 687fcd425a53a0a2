import { inputError } from '../../core/errors.ts';
import { type ReadFile, readBytes, resolvePath } from '../../core/files.ts';
import type { Entry } from '../../level/parse/entry.ts';
import { MOST_TRIANGLES } from '../limits.ts';

/** For each `componentType`: its bytes, how to read it, and what stands for 1 when it is normalized. */
const COMPONENTS: Record<number, [size: number, get: (view: DataView, at: number) => number, one: number]> = {
  5120: [1, (view, at) => view.getInt8(at), 127],
  5121: [1, (view, at) => view.getUint8(at), 255],
  5122: [2, (view, at) => view.getInt16(at, true), 32767],
  5123: [2, (view, at) => view.getUint16(at, true), 65535],
  5125: [4, (view, at) => view.getUint32(at, true), 1],
  5126: [4, (view, at) => view.getFloat32(at, true), 1],
};
const TYPES = ['', 'SCALAR', 'VEC2', 'VEC3', 'VEC4'];
const MOST_ELEMENTS = 3 * MOST_TRIANGLES;
const MOST_BYTES = 64 * MOST_ELEMENTS;

function remembered<Value>(known: Map<Entry, Value>, key: Entry, make: () => Value): Value {
  if (!known.has(key)) known.set(key, make());
  return known.get(key) as Value;
}

/** A glTF file's lists and numbers. A buffer is read only when something in it is needed, so no texture ever is. */
export class GltfData {
  readonly root: Entry;
  private readonly read: ReadFile;
  private readonly binary: Uint8Array | undefined;
  private readonly bytes = new Map<Entry, Promise<Uint8Array>>();
  private readonly values = new Map<Entry, Promise<Float64Array>>();

  /** `binary` is a GLB's own buffer. */
  constructor(root: Entry, read: ReadFile, binary?: Uint8Array) {
    this.root = root;
    this.read = read;
    this.binary = binary;
  }

  /** The item of one of the file's lists that `by` refers to. */
  item(list: string, index: unknown, by: Entry): Entry {
    const items = this.root.list(list);
    const item = typeof index === 'number' ? items[index] : undefined;
    if (typeof item === 'object' && item !== null && !Array.isArray(item)) return item as Entry;
    const which = typeof index === 'number' ? `item ${index}` : 'no item';
    throw by.error(`this refers to ${which} of "${list}", which has ${items.length}. Export the file again.`);
  }

  count(accessor: Entry): number {
    const count = accessor.whole('count');
    if (count < 0 || count > MOST_ELEMENTS) throw accessor.wrong('count', `from 0 to ${MOST_ELEMENTS}`);
    return count;
  }

  /** The numbers of the accessor that a field names, which must have `width` to each element. */
  numbers(by: Entry, field: string, width: number): Promise<Float64Array> {
    const accessor = this.item('accessors', by.get(field), by);
    if (accessor.text('type') !== TYPES[width]) throw accessor.wrong('type', `${TYPES[width]}, for ${field}`);
    return remembered(this.values, accessor, async () => {
      const count = this.count(accessor);
      const values = accessor.has('bufferView')
        ? await this.elements(accessor, accessor, count, width)
        : new Float64Array(count * width);
      const sparse = accessor.entry('sparse');
      const [places, changes] = [sparse?.entry('indices'), sparse?.entry('values')];
      if (!sparse || !places || !changes) return values;
      const changed = await this.elements(changes, accessor, this.count(sparse), width);
      (await this.elements(places, places, this.count(sparse), 1)).forEach((place, at) => {
        if (!(place >= 0 && place < count)) throw sparse.error(`this changes element ${place} of only ${count}.`);
        values.set(changed.subarray(at * width, (at + 1) * width), place * width);
      });
      return values;
    });
  }

  private async elements(place: Entry, format: Entry, count: number, width: number): Promise<Float64Array> {
    const component = COMPONENTS[format.whole('componentType')];
    if (!component) throw format.wrong('componentType', `one of ${Object.keys(COMPONENTS).join(', ')}`);
    const [size, get, one] = component;
    const bufferView = this.item('bufferViews', place.get('bufferView'), place);
    const bytes = await remembered(this.bytes, bufferView, () => this.unpacked(bufferView));
    const [start, stride] = [place.whole('byteOffset', 0), bufferView.whole('byteStride', 0) || size * width];
    if (start < 0 || stride < 0 || (count > 0 && start + stride * (count - 1) + size * width > bytes.length))
      throw place.error('this accessor runs past the end of its buffer view. Export the file again.');
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const values = new Float64Array(count * width);
    for (let element = 0, at = 0; element < count; element++)
      for (let part = 0; part < width; part++) values[at++] = get(view, start + element * stride + part * size);
    return format.flag('normalized') ? values.map((value) => Math.max(value / one, -1)) : values;
  }

  private async unpacked(bufferView: Entry): Promise<Uint8Array> {
    const extensions = bufferView.entry('extensions');
    const packed = extensions?.entry('EXT_meshopt_compression') ?? extensions?.entry('KHR_meshopt_compression');
    const source = await this.slice(packed ?? bufferView);
    if (!packed) return source;
    const [count, stride, mode] = [packed.size('count'), packed.size('byteStride'), packed.text('mode')];
    if (count * stride > MOST_BYTES) throw packed.error(`this unpacks to more than ${MOST_BYTES} bytes, the limit.`);
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    const bytes = new Uint8Array(count * stride);
    try {
      MeshoptDecoder.decodeGltfBuffer(bytes, count, stride, source, mode, packed.text('filter', 'NONE'));
    } catch (cause) {
      throw inputError(packed.at, 'this meshopt data is damaged. Export the file again.', { cause });
    }
    return bytes;
  }

  private async slice(range: Entry): Promise<Uint8Array> {
    const buffer = this.item('buffers', range.get('buffer'), range);
    const bytes = await remembered(this.bytes, buffer, () => this.contents(buffer));
    const [start, length] = [range.whole('byteOffset', 0), range.size('byteLength')];
    if (start >= 0 && start + length <= bytes.length) return bytes.subarray(start, start + length);
    throw range.error(
      `this needs bytes ${start} to ${start + length} of a buffer that has ${bytes.length}. It may have been cut short: export it again.`,
    );
  }

  private async contents(buffer: Entry): Promise<Uint8Array> {
    if (!buffer.has('uri') && this.binary) return this.binary;
    const uri = buffer.text('uri');
    if (!/^data:/i.test(uri)) return readBytes(this.read, resolvePath(buffer.at.file, unescaped(uri)), buffer.at);
    try {
      const text = atob(uri.slice(uri.indexOf(',') + 1));
      return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
    } catch (cause) {
      throw inputError(buffer.at, "this buffer's data is not base64. Export the file again.", { cause });
    }
  }
}

/** Some exporters leave a file's `%` as it is. */
function unescaped(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
