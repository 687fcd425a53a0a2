import {
  BaseEdge,
  Controls,
  EdgeLabelRenderer,
  type EdgeProps,
  getViewportForBounds,
  Handle,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
  useReactFlow,
} from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import type { Point } from 'gumption/core';
import { createContext, type ReactNode, type RefObject, useContext, useEffect, useMemo, useRef, useState } from 'react';
import { boundsOf, type GraphBox, type GraphLink, type GraphPlan, layOut, type LinkEdge } from './graph-layout.ts';

export type { GraphBox, GraphLink, GraphPlan };

interface Marks {
  lit?: readonly string[];
  picked?: string | null;
  onPick?(id: string): void;
  /** Lets a link be dragged from one box to another. */
  onLink?(from: string, to: string): void;
  /** The one box or link that Tab stops at, and that is kept in sight. */
  follow?: string;
  /** More classes for a box or a link. */
  classOf?(id: string): string;
  /** What is drawn over a box's end, such as a button that folds it. */
  badgeOf?(id: string): ReactNode;
}

/** Apart from the nodes, so that lighting one lays nothing out again. */
const MarksContext = createContext<Marks>({});

type BoxNode = Node<{ box: GraphBox }>;

function BoxView({ data: { box } }: NodeProps<BoxNode>): ReactNode {
  const { lit, picked, onPick, onLink, classOf, badgeOf, follow } = useContext(MarksContext);
  const isLit = lit?.includes(box.id);
  const handle = { isConnectable: onLink !== undefined, className: onLink ? '' : 'hidden' };
  return (
    <>
      <Handle type="target" position={Position.Left} {...handle} />
      <button
        className={`box nopan ${box.look ?? ''} ${classOf?.(box.id) ?? ''}`}
        data-part={box.id}
        tabIndex={follow === undefined || follow === box.id ? 0 : -1}
        aria-current={isLit}
        aria-pressed={picked === box.id}
        title={`${box.title} ${box.detail ?? ''}`}
        onClick={() => onPick?.(box.id)}
      >
        <b>{box.title}</b>
        {box.detail && <small>{box.detail}</small>}
      </button>
      {badgeOf?.(box.id)}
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
  const { picked, onPick, classOf, follow } = useContext(MarksContext);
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
              className={`link nopan ${classOf?.(id) ?? ''}`}
              data-part={id}
              tabIndex={follow === undefined || follow === id ? 0 : -1}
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

const FIT = { maxZoom: 1.1, padding: '6px' } as const;
/** The least zoom at which text can be read, and the pixels kept round a graph that is larger than its room. */
const READABLE = { zoom: 0.85, margin: 8 };

interface FramingProps {
  holder: RefObject<HTMLElement | null>;
  nodes: readonly Node[];
  /** The box to keep in sight when all of them would be too small to read. With none, all are always shown. */
  follow?: string;
}

function Framing({ holder, nodes, follow }: FramingProps): ReactNode {
  const { getViewport, setViewport } = useReactFlow();
  const [[width, height], setSize] = useState([0, 0]);
  const isFollowing = useRef(false);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setSize([contentRect.width, contentRect.height]));
    if (holder.current) observer.observe(holder.current);
    return () => observer.disconnect();
  }, [holder]);
  const whole = useMemo(() => {
    const bounds = boundsOf(nodes);
    return width > 0 && height > 0 ? getViewportForBounds(bounds, width, height, 0.2, FIT.maxZoom, FIT.padding) : null;
  }, [nodes, width, height]);
  const isTooSmall = whole !== null && follow !== undefined && whole.zoom < READABLE.zoom;
  useEffect(() => {
    if (!whole || isTooSmall) return;
    isFollowing.current = false;
    void setViewport(whole);
  }, [whole, isTooSmall]);
  useEffect(() => {
    const node = nodes.find(({ id, data }) => (data.linkId ?? id) === follow);
    if (!isTooSmall || !node) return;
    const { x, y, zoom } = isFollowing.current ? getViewport() : { x: Infinity, y: Infinity, zoom: READABLE.zoom };
    /** Along one axis, it stays while the node is seen, and shows no empty room if it can help it. */
    const shift = (now: number, start: number, size: number, all: number, room: number): number => {
      if (all * zoom <= room) return (room - all * zoom) / 2;
      if (now + start * zoom >= 0 && now + (start + size) * zoom <= room) return now;
      const centred = room / 2 - (start + size / 2) * zoom;
      return Math.min(READABLE.margin, Math.max(room - all * zoom - READABLE.margin, centred));
    };
    const bounds = boundsOf(nodes);
    isFollowing.current = true;
    void setViewport({
      zoom,
      x: shift(x, node.position.x, node.width ?? 0, bounds.width, width),
      y: shift(y, node.position.y, node.height ?? 0, bounds.height, height),
    });
  }, [whole, isTooSmall, follow]);
  return null;
}

export function Graph({ label, plan, ...marks }: { label: string; plan: GraphPlan } & Marks): ReactNode {
  const holder = useRef<HTMLDivElement>(null);
  const boxes = plan.boxes.map(({ id, title, detail, look }) => ({ id, title, detail, look }));
  const shape = JSON.stringify({ boxes, links: plan.links, direction: plan.direction, isOrdered: plan.isOrdered });
  const { nodes, edges } = useMemo(() => layOut(JSON.parse(shape)), [shape]);
  return (
    <div ref={holder} className="graph" role="group" aria-label={label}>
      <MarksContext value={marks}>
        <ReactFlow
          {...{ nodes, edges, nodeTypes: NODE_TYPES, edgeTypes: EDGE_TYPES }}
          {...{ nodesDraggable: false, nodesFocusable: false, edgesFocusable: false, minZoom: 0.2 }}
          {...{ deleteKeyCode: null, panActivationKeyCode: null, disableKeyboardA11y: true }}
          onConnect={({ source, target }) => marks.onLink?.(source, target)}
        >
          <Controls showInteractive={false} orientation="horizontal" fitViewOptions={FIT} />
          <Framing {...{ holder, nodes }} follow={marks.follow} />
        </ReactFlow>
      </MarksContext>
    </div>
  );
}
