import dagre from '@dagrejs/dagre';
import { type Edge, MarkerType, type Node } from '@xyflow/react';
import type { Point } from 'gumption/core';

export interface GraphBox {
  id: string;
  title: string;
  detail?: string;
  /** Its class in the style sheet. */
  look?: string;
}

export interface GraphLink {
  /** With one, it can be picked. */
  id?: string;
  from: string;
  to: string;
  text: string;
  isDashed?: boolean;
  hasArrow?: boolean;
}

/** In pixels. */
const WIDEST_TEXT = 240;
const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

export type LinkEdge = Edge<{ link: GraphLink; points: Point[]; middle: Point }>;

function widthOf(...texts: string[]): number {
  ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  return Math.min(WIDEST_TEXT, Math.max(...texts.map((text) => ruler.measureText(text).width)));
}

export interface GraphPlan {
  boxes: readonly GraphBox[];
  links: readonly GraphLink[];
  /** With none, it runs downwards, unless that is too tall for a low panel and across is better. */
  direction?: 'TB' | 'LR';
  /** Whether the order of a box's children has a meaning. */
  isOrdered?: boolean;
}

interface Layout {
  nodes: Node[];
  edges: LinkEdge[];
}

/** The least room that a graph gets on a laptop, in pixels, and the zoom below which it is hard to read. */
const LOW_PANEL = { width: 540, height: 180, zoom: 0.85 };

export function boundsOf(nodes: readonly Node[]): { x: number; y: number; width: number; height: number } {
  const end = (axis: 'x' | 'y', side: 'width' | 'height'): number =>
    Math.max(1, ...nodes.map((one) => one.position[axis] + (one[side] ?? 0)));
  return { x: 0, y: 0, width: end('x', 'width'), height: end('y', 'height') };
}

export function layOut(plan: GraphPlan): Layout {
  const zoomOf = ({ nodes }: Layout): number =>
    Math.min(LOW_PANEL.width / boundsOf(nodes).width, LOW_PANEL.height / boundsOf(nodes).height);
  const first = layOutAlong({ ...plan, direction: plan.direction ?? 'TB' });
  if (plan.direction || zoomOf(first) >= LOW_PANEL.zoom) return first;
  const across = layOutAlong({ ...plan, direction: 'LR' });
  return zoomOf(across) > 1.25 * zoomOf(first) ? across : first;
}

function layOutAlong({ boxes, links, direction, isOrdered }: GraphPlan): Layout {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: direction,
    nodesep: direction === 'LR' ? 8 : 18,
    ranksep: direction === 'LR' ? 26 : 24,
    edgesep: 14,
  });
  const keys = new Map(boxes.map(({ id }, index) => [id, `n${index}`]));
  const sizes = boxes.map(({ title, detail }) => ({
    x: 0,
    y: 0,
    width: widthOf(title, detail ?? '') + 38,
    height: detail ? 38 : 26,
  }));
  const joined = links.filter(({ from, to }) => keys.has(from) && keys.has(to));
  const lines = joined.map(({ text }) => ({
    x: 0,
    y: 0,
    points: [],
    width: text ? widthOf(text) + 10 : 0,
    height: text ? 18 : 0,
    labelpos: 'c' as const,
  }));
  sizes.forEach((size, index) => graph.setNode(`n${index}`, size));
  joined.forEach(({ from, to }, index) =>
    graph.setEdge(keys.get(from) ?? '', keys.get(to) ?? '', lines[index], String(index)),
  );
  if (boxes.length > 0) dagre.layout(graph, { disableOptimalOrderHeuristic: isOrdered });
  const placed = ({ x, y, width, height }: (typeof sizes)[number]): Pick<Node, 'position' | 'width' | 'height'> => ({
    position: { x: x - width / 2, y: y - height / 2 },
    width,
    height,
  });
  // Fitting the view counts only nodes, so each link's text has an empty one.
  const rooms = lines
    .map((line, index) => ({
      id: `room for text ${index}`,
      type: 'room',
      data: { linkId: joined[index].id },
      style: { pointerEvents: 'none' as const },
      ...placed(line),
    }))
    .filter(({ width = 0 }) => width > 0);
  return {
    nodes: [
      ...boxes.map((box, index) => ({ id: box.id, type: 'box', data: { box }, ...placed(sizes[index]) })),
      ...rooms,
    ],
    edges: joined.map((link, index) => ({
      ...{ id: String(index), type: 'link', source: link.from, target: link.to },
      markerEnd: link.hasArrow ? { type: MarkerType.ArrowClosed, color: '#7c8492', width: 18, height: 18 } : undefined,
      data: { link, points: lines[index].points, middle: lines[index] },
    })),
  };
}
