import type { Lineage } from '@cordon/protocol'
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
import { Code, count, words } from '../ui/text.tsx'
import { type Folded, foldLineage, type Group } from './fold.ts'

type Box = Node<Pick<Group, 'members'>, 'box'>

/** Only a very long chain of hand-overs has more, and the tables list all of it. */
const DRAWN_BOXES = 150
const SIZE = { width: 220, height: 64 }
const ICONS = { source: FileText, digest: Hash, run: Activity, memory: Brain, message: Mail }
const NODE_TYPES = { box: NodeBox }
const FIT = { maxZoom: 1, padding: 0.08 }

/** The lineage from left to right. The tables under it say the same to a keyboard or a screen reader. */
export function Graph({ nodes, edges }: Pick<Lineage, 'nodes' | 'edges'>): ReactNode {
  const [, navigate] = useLocation()
  const drawn = useMemo(() => arrange(foldLineage({ nodes, edges })), [nodes, edges])
  const open = (_: unknown, { data: { members } }: Box): void => {
    const [{ kind, id }] = members
    if (members.length > 1) return
    if (kind === 'run') navigate(pathTo('runs', id))
    if (kind === 'source') navigate(lineagePath({ source: id }))
  }
  return (
    <ReactFlow
      key={drawn.nodes.length}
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
function arrange({ groups: all, links: pairs }: Folded): { nodes: Box[]; edges: Edge[] } {
  const groups = all.slice(0, DRAWN_BOXES)
  const links = pairs
    .filter((pair) => Math.max(...pair) < groups.length)
    .map(
      ([from, to]): Edge => ({
        id: `e${from}-${to}`,
        source: String(from),
        target: String(to),
        markerEnd: { type: MarkerType.ArrowClosed },
      }),
    )
  const plan = new Layout().setGraph({ rankdir: 'LR', nodesep: 20, ranksep: 56 })
  for (const place of groups.keys()) plan.setNode(String(place), { ...SIZE })
  for (const { source, target } of links) plan.setEdge(source, target, {})
  layout(plan)
  const boxes = groups.map((data, place): Box => {
    const { x, y } = plan.node(String(place))
    return { id: String(place), type: 'box', position: { x, y }, data, ...SIZE }
  })
  return { nodes: boxes, edges: links }
}

function NodeBox({ data: { members } }: NodeProps<Box>): ReactNode {
  const [{ kind, id, trust, contained }] = members
  const Icon = ICONS[kind]
  const isMany = members.length > 1
  const agents = [...new Set(members.flatMap(({ agent }) => agent ?? []))].join(', ')
  return (
    <div className={['node', contained && 'contained', isMany && 'many'].filter(Boolean).join(' ')}>
      <Handle type="target" position={Position.Left} />
      <div className="row">
        <Icon />{' '}
        <strong>
          {isMany ? count(members.length, kind, kind === 'memory' ? 'memories' : undefined) : words(kind)}
        </strong>
        <span className="push">{contained ? <State of="contained" /> : !isMany && <TrustBadge trust={trust} />}</span>
      </div>
      <Code>{isMany ? agents || 'listed below' : id}</Code>
      <Handle type="source" position={Position.Right} />
    </div>
  )
}
