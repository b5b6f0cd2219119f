import type { Lineage, LineageEdge, LineageNode } from '@cordon/protocol'
import { Graph as Layout, layout } from '@dagrejs/dagre'
import {
  Background,
  Controls,
  type Edge,
  Handle,
  MarkerType,
  type Node,
  type NodeProps,
  Position,
  ReactFlow,
} from '@xyflow/react'
import { Activity, Brain, FileText, Hash, Mail } from 'lucide-react'
import { type ReactNode, useMemo } from 'react'
import { useLocation } from 'wouter'
import { lineagePath, pathTo, State, TrustBadge } from '../ui/marks.tsx'
import { Code, words } from '../ui/text.tsx'

type Box = Node<LineageNode, 'box'>

const SIZE = { width: 220, height: 64 }
const ICONS = { source: FileText, digest: Hash, run: Activity, memory: Brain, message: Mail }
const NODE_TYPES = { box: NodeBox }
const FIT = { maxZoom: 1, padding: 0.08 }

/** The lineage from left to right. The tables under it say the same to a keyboard or a screen reader. */
export function Graph({ nodes, edges }: Pick<Lineage, 'nodes' | 'edges'>): ReactNode {
  const [, navigate] = useLocation()
  const drawn = useMemo(() => arrange(nodes, edges), [nodes, edges])
  const open = (_: unknown, { data: { kind, id } }: Box): void => {
    if (kind === 'run') navigate(pathTo('runs', id))
    if (kind === 'source') navigate(lineagePath({ source: id }))
  }
  return (
    <ReactFlow
      key={nodes.length}
      {...drawn}
      nodeTypes={NODE_TYPES}
      onNodeClick={open}
      fitView
      fitViewOptions={FIT}
      minZoom={0.1}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
      zoomOnScroll={false}
      preventScrolling={false}
      aria-label="Lineage graph"
    >
      <Background />
      <Controls showInteractive={false} fitViewOptions={FIT} />
    </ReactFlow>
  )
}

/** The libraries get numbers for ids, because they put ids in selectors and use them as keys of objects. */
function arrange(nodes: LineageNode[], edges: LineageEdge[]): { nodes: Box[]; edges: Edge[] } {
  const ids = new Map(nodes.map(({ key }, place) => [key, String(place)]))
  const links = edges.flatMap(({ from, to }, place): Edge[] => {
    const [source, target] = [ids.get(from), ids.get(to)]
    return source && target ? [{ id: `e${place}`, source, target, markerEnd: { type: MarkerType.ArrowClosed } }] : []
  })
  const plan = new Layout().setGraph({ rankdir: 'LR', nodesep: 20, ranksep: 56 })
  for (const id of ids.values()) plan.setNode(id, { ...SIZE })
  for (const { source, target } of links) plan.setEdge(source, target, {})
  layout(plan)
  const boxes = nodes.map((data, place): Box => {
    const { x, y } = plan.node(String(place))
    return { id: String(place), type: 'box', position: { x, y }, data, ...SIZE }
  })
  return { nodes: boxes, edges: links }
}

function NodeBox({ data: { kind, id, trust, contained } }: NodeProps<Box>): ReactNode {
  const Icon = ICONS[kind]
  return (
    <div className={contained ? 'node contained' : 'node'}>
      <Handle type="target" position={Position.Left} />
      <div className="row">
        <Icon /> <strong>{words(kind)}</strong>
        <span className="push">{contained ? <State of="contained" /> : <TrustBadge trust={trust} />}</span>
      </div>
      <Code>{id}</Code>
      <Handle type="source" position={Position.Right} />
    </div>
  )
}
