import { inputError, type SourcePosition } from '../../core/errors.ts';
import { checkTriangles } from '../limits.ts';
import type { SceneNode, Vector3Tuple } from '../scene-node.ts';
import { joinSegments } from './primitives.ts';
import { triangulate } from './triangulate.ts';

/** An `o` or a `g`. Its numbers count the whole file's vertices from 0. */
interface Part {
  name: string;
  source: SourcePosition;
  firstVertex: number;
  triangles: number[];
  segments: number[];
  groups: Map<string, Part>;
}

/** Some exporters write the decimal comma of their user's language. */
function numberOf(word: string | undefined): number {
  return Number(word?.replace(',', '.') || NaN);
}

/** Reads a Wavefront file's objects, with their groups as children. Materials are not needed. */
export function readObj(text: string, file: string): SceneNode[] {
  const positions: number[] = [];
  let [line, triangleTotal] = [0, 0];
  const here = (): SourcePosition => ({ file, line, column: 1 });
  const partNamed = (name: string): Part => {
    const firstVertex = positions.length / 3;
    return { name, source: here(), firstVertex, triangles: [], segments: [], groups: new Map() };
  };
  const objects = [partNamed('')];
  let part = objects[0];
  // A face may come before its vertices.
  let furthest = { vertex: 0, at: here() };
  const missing = (vertex: number, at: SourcePosition): Error =>
    inputError(at, `this names vertex ${vertex}, but there are only ${positions.length / 3}. Export the file again.`);
  const vertexOf = (word: string): number => {
    const [given, count] = [numberOf(word.split('/', 1)[0]), positions.length / 3];
    if (!Number.isInteger(given) || given === 0)
      throw inputError(here(), `"${word.slice(0, 40)}" is not a vertex's number. They are whole, and count from 1.`);
    if (-given > count) throw missing(given, here());
    if (given > furthest.vertex) furthest = { vertex: given, at: here() };
    return given < 0 ? count + given : given - 1;
  };

  // Counting faces is far quicker than reading them.
  for (let faces = 0, face = /^f\s/gm; face.test(text);) checkTriangles(++faces, file);

  let carried = '';
  for (const [written] of text.matchAll(/[^\r\n]*(?:\r\n?|\n|$)/g)) {
    line++;
    const statement = written.replace(/(^|\s)#.*/, '').trim();
    if (statement.endsWith('\\') && /^[vfl]\s/.test(carried || statement)) {
      carried += `${statement.slice(0, -1)} `;
      continue;
    }
    const [keyword, ...words] = (carried + statement).split(/\s+/);
    carried = '';
    if (keyword === 'v') {
      const vertex = [numberOf(words[0]), numberOf(words[1]), numberOf(words[2])];
      if (!vertex.every(Number.isFinite)) {
        const found = words.join(' ').slice(0, 60);
        throw inputError(here(), `a vertex is three numbers, as in "v 1 0 2.5", but this is "v ${found}".`);
      }
      positions.push(...vertex);
    } else if (keyword === 'f') {
      if (words.length < 3) throw inputError(here(), 'a face needs three vertices. The file may have been cut short.');
      checkTriangles((triangleTotal += words.length - 2), file);
      triangulate(positions, words.map(vertexOf), part.triangles);
    } else if (keyword === 'l') {
      const corners = words.map(vertexOf);
      for (let at = 1; at < corners.length; at++) part.segments.push(corners[at - 1], corners[at]);
    } else if (keyword === 'o') {
      objects.push((part = partNamed(words.join(' '))));
    } else if (keyword === 'g') {
      const [object, name] = [objects[objects.length - 1], words.join(' ')];
      const isOwn = ['', 'default', 'off', '(null)', object.name].includes(name);
      part = isOwn ? object : (object.groups.get(name) ?? partNamed(name));
      if (!isOwn) object.groups.set(name, part);
    }
  }
  if (positions.length === 0)
    throw inputError(file, 'this is not a Wavefront OBJ file: it has no vertices, which are lines such as "v 1 0 2".');
  if (furthest.vertex > positions.length / 3) throw missing(furthest.vertex, furthest.at);

  const pointAt = (vertex: number): Vector3Tuple => positions.slice(3 * vertex, 3 * vertex + 3) as Vector3Tuple;
  const nodeOf = ({ name, source, triangles, segments, groups }: Part): SceneNode => {
    const own = new Map<number, number>();
    const indices = triangles.map((vertex) => own.get(vertex) ?? own.set(vertex, own.size).size - 1);
    return {
      name,
      source,
      ...(indices.length > 0 && { positions: [...own.keys()].flatMap(pointAt), indices }),
      ...(segments.length > 0 && { line: joinSegments(segments).map(pointAt) }),
      children: [...groups.values()].map(nodeOf),
    };
  };
  return objects.map((object, index) => {
    const hasVertices = object.firstVertex < (objects[index + 1]?.firstVertex ?? positions.length / 3);
    return { ...nodeOf(object), ...(hasVertices && { at: pointAt(object.firstVertex) }) };
  });
}
