import dagre from '@dagrejs/dagre';
import {
  BaseEdge,
  Controls,
  type Edge,
  EdgeLabelRenderer,
  type EdgeProps,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useReactFlow,
} from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import type { Point } from 'gumption/core';
import { createContext, type ReactNode, type RefObject, useContext, useEffect, useMemo, useRef } from 'react';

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

interface Marks {
  lit?: readonly string[];
  picked?: string | null;
  onPick?(id: string): void;
  /** Lets a link be dragged from one box to another. */
  onLink?(from: string, to: string): void;
}

/** Apart from the nodes, so that lighting one lays nothing out again. */
const MarksContext = createContext<Marks>({});

/** In pixels. */
const WIDEST_TEXT = 240;
const ruler = document.createElement('canvas').getContext('2d') as CanvasRenderingContext2D;

type BoxNode = Node<{ box: GraphBox }>;
type LinkEdge = Edge<{ link: GraphLink; points: Point[]; middle: Point }>;

function widthOf(...texts: string[]): number {
  ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;
  return Math.min(WIDEST_TEXT, Math.max(...texts.map((text) => ruler.measureText(text).width)));
}

function BoxView({ data: { box } }: NodeProps<BoxNode>): ReactNode {
  const { lit, picked, onPick, onLink } = useContext(MarksContext);
  const isLit = lit?.includes(box.id);
  const handle = { isConnectable: onLink !== undefined, className: onLink ? '' : 'hidden' };
  return (
    <>
      <Handle type="target" position={Position.Left} {...handle} />
      <button
        className={`box nopan ${box.look ?? ''}`}
        aria-current={isLit}
        aria-pressed={picked === box.id}
        title={`${box.title} ${box.detail ?? ''}`}
        onClick={() => onPick?.(box.id)}
      >
        <b>{box.title}</b>
        {box.detail && <small>{box.detail}</small>}
      </button>
      <Handle type="source" position={Position.Right} {...handle} />
    </>
  );
}

function curveThrough(points: readonly Point[]): string {
  const bends = points.slice(1, -1).map(({ x, y }, index) => {
    const next = points[index + 2];
    return index === points.length - 3
      ? `Q${x},${y} ${next.x},${next.y}`
      : `Q${x},${y} ${(x + next.x) / 2},${(y + next.y) / 2}`;
  });
  return `M${points[0].x},${points[0].y} ${bends.join(' ') || `L${points[1].x},${points[1].y}`}`;
}

function LinkView({ data, markerEnd }: EdgeProps<LinkEdge>): ReactNode {
  const { picked, onPick } = useContext(MarksContext);
  if (!data) return null;
  const {
    link: { id, text, isDashed },
    points,
    middle,
  } = data;
  const style = { transform: `translate(-50%, -50%) translate(${middle.x}px, ${middle.y}px)` };
  return (
    <>
      <BaseEdge
        path={curveThrough(points)}
        markerEnd={markerEnd}
        style={{ strokeDasharray: isDashed ? '5 3' : undefined }}
      />
      {text && (
        <EdgeLabelRenderer>
          {id === undefined ? (
            <span className="link" style={style}>
              {text}
            </span>
          ) : (
            <button
              className="link nopan"
              style={style}
              title={text}
              aria-pressed={picked === id}
              onClick={() => onPick?.(id)}
            >
              {text}
            </button>
          )}
        </EdgeLabelRenderer>
      )}
    </>
  );
}

const [NODE_TYPES, EDGE_TYPES] = [{ box: BoxView, room: (): null => null }, { link: LinkView }];

export interface GraphPlan {
  boxes: readonly GraphBox[];
  links: readonly GraphLink[];
  direction: 'TB' | 'LR';
  /** Whether the order of a box's children has a meaning. */
  isOrdered?: boolean;
}

function layOut({ boxes, links, direction, isOrdered }: GraphPlan): { nodes: Node[]; edges: LinkEdge[] } {
  const graph = new dagre.graphlib.Graph({ multigraph: true });
  graph.setGraph({
    rankdir: direction,
    nodesep: direction === 'LR' ? 8 : 18,
    ranksep: direction === 'LR' ? 26 : 30,
    edgesep: 14,
  });
  const keys = new Map(boxes.map(({ id }, index) => [id, `n${index}`]));
  const sizes = boxes.map(({ title, detail }) => ({
    x: 0,
    y: 0,
    width: widthOf(title, detail ?? '') + 38,
    height: detail ? 42 : 30,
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
    .filter(({ width }) => width > 0)
    .map((line, index) => ({
      id: `room for text ${index}`,
      type: 'room',
      data: {},
      style: { pointerEvents: 'none' as const },
      ...placed(line),
    }));
  return {
    nodes: [
      ...boxes.map((box, index) => ({ id: box.id, type: 'box', data: { box }, ...placed(sizes[index]) })),
      ...rooms,
    ],
    edges: joined.map((link, index) => ({
      ...{ id: String(index), type: 'link', source: link.from, target: link.to },
      markerEnd: link.hasArrow ? { type: MarkerType.ArrowClosed, color: '#5d6573', width: 18, height: 18 } : undefined,
      data: { link, points: lines[index].points, middle: lines[index] },
    })),
  };
}

const FIT = { maxZoom: 1.1, padding: '12px' } as const;

function KeepFitted({ holder }: { holder: RefObject<HTMLElement | null> }): ReactNode {
  const { fitView } = useReactFlow();
  useEffect(() => {
    const observer = new ResizeObserver(() => requestAnimationFrame(() => fitView(FIT)));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, [fitView, holder]);
  return null;
}

export function Graph({ label, plan, ...marks }: { label: string; plan: GraphPlan } & Marks): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const shape = JSON.stringify(plan);
  const { nodes, edges } = useMemo(() => layOut(JSON.parse(shape)), [shape]);
  return (
    <div ref={holder} className="graph" role="group" aria-label={label}>
      <MarksContext value={marks}>
        <ReactFlow
          key={shape}
          {...{ nodes, edges, nodeTypes: NODE_TYPES, edgeTypes: EDGE_TYPES }}
          {...{
            nodesDraggable: false,
            nodesFocusable: false,
            edgesFocusable: false,
            deleteKeyCode: null,
            minZoom: 0.2,
          }}
          fitView
          fitViewOptions={FIT}
          onConnect={({ source, target }) => marks.onLink?.(source, target)}
        >
          <Controls showInteractive={false} orientation="horizontal" fitViewOptions={FIT} />
          <KeepFitted holder={holder} />
        </ReactFlow>
      </MarksContext>
    </div>
  );
}
