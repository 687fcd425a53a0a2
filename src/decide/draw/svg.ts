import dagre from '@dagrejs/dagre';
import type { Point } from '../../core/geometry.ts';
import { escapeXml } from '../../core/xml-text.ts';
import type { Brain } from '../brain.ts';
import { type Diagram, type DiagramNode, diagramOf, LIT } from './diagram.ts';

const INK = '#39404e';
const TRANSITION = '#b34700';
const LOOKS: Record<DiagramNode['role'], { fill: string; corner: number }> = {
  choice: { fill: '#e4e7ee', corner: 0 },
  condition: { fill: '#fdf0c2', corner: 0 },
  action: { fill: '#d3ecd9', corner: 6 },
  state: { fill: '#cfe3f7', corner: 14 },
};

/** In pixels. */
const LETTER = 7.3;
const HEIGHT = 28;
const MARGIN = 16;

export interface LaidOutDiagram {
  width: number;
  height: number;
  /** `x`, `y` is a box's centre, or the centre of an edge's text. */
  nodes: (Diagram['nodes'][0] & Point & { width: number; height: number })[];
  edges: (Diagram['edges'][0] & Point & { points: Point[] })[];
}

/** Places a diagram from left to right, for text in a monospaced font of 12 pixels. */
export function layOutDiagram({ nodes, edges }: Diagram): LaidOutDiagram {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 36, edgesep: 14, marginx: MARGIN, marginy: MARGIN });
  const keys = new Map(nodes.map(({ id }, index) => [id, `n${index}`]));
  const keyOf = (id: string): string => keys.get(id) ?? '';
  const boxes = nodes.map((node) => ({ ...node, x: 0, y: 0, width: node.text.length * LETTER + 24, height: HEIGHT }));
  const arrows = edges.map((edge) => {
    const size = { width: edge.text.length * LETTER, height: edge.text ? 16 : 0 };
    return { ...edge, ...size, labelpos: 'c' as const, x: 0, y: 0, points: [] };
  });
  for (const box of boxes) graph.setNode(keyOf(box.id), box);
  arrows.forEach((arrow, index) => graph.setEdge(keyOf(arrow.from), keyOf(arrow.to), arrow, String(index)));
  // The usual search for fewer crossings would shuffle a node's parts, whose order is their meaning.
  dagre.layout(graph, { disableOptimalOrderHeuristic: true });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, nodes: boxes, edges: arrows };
}

function text({ x, y, text: words }: Point & { text: string }): string {
  return `<text x="${Math.round(x)}" y="${Math.round(y + 4)}">${escapeXml(words)}</text>`;
}

/** A brain as an SVG picture. */
export function drawBrain<Agent>(brain: Brain<Agent>): string {
  return svgOf(diagramOf(brain));
}

/** `lit` holds the ids of the nodes that are to stand out. */
export function svgOf(diagram: Diagram, lit: readonly string[] = []): string {
  const { width, height, nodes, edges } = layOutDiagram(diagram);
  const size = `width="${Math.ceil(width)}" height="${Math.ceil(height)}"`;
  const arrows = edges.map(({ points, isTransition }) => {
    const look = isTransition
      ? `stroke="${TRANSITION}" stroke-width="1.5" marker-end="url(#head)"`
      : 'stroke="#8a92a3"';
    return `<polyline points="${points.map(({ x, y }) => `${Math.round(x)},${Math.round(y)}`).join(' ')}" fill="none" ${look}/>`;
  });
  const boxes = nodes.map((node) => {
    const { fill, corner } = LOOKS[node.role];
    const [left, top] = [node.x - node.width / 2, node.y - HEIGHT / 2].map(Math.round);
    const dashes = node.role === 'condition' ? ' stroke-dasharray="4 2"' : '';
    const box = `x="${left}" y="${top}" width="${Math.round(node.width)}" height="${HEIGHT}" rx="${corner}"`;
    const stroke = lit.includes(node.id) ? `stroke="${LIT}" stroke-width="4"` : `stroke="${INK}"`;
    return `<rect ${box} fill="${fill}" ${stroke}${dashes}/>${text(node)}`;
  });
  const labels = edges
    .filter((edge) => edge.text !== '')
    .map((edge) => {
      const length = Math.ceil(edge.text.length * LETTER) + 4;
      const [left, top] = [edge.x - length / 2, edge.y - 8].map(Math.round);
      return `<rect x="${left}" y="${top}" width="${length}" height="16" fill="#fff"/>${text(edge)}`;
    });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="monospace" font-size="12" text-anchor="middle" fill="${INK}">`,
    `<marker id="head" viewBox="0 0 8 8" refX="8" refY="4" markerWidth="7" markerHeight="7" orient="auto"><path d="M0 0L8 4L0 8z" fill="${TRANSITION}"/></marker>`,
    `<rect ${size} fill="#fff"/>`,
    ...arrows,
    ...boxes,
    ...labels,
    '</svg>\n',
  ].join('\n');
}
