import type { Approval } from '@cordon/protocol'
import { LIMITS } from '@cordon/protocol/limits'
import { listApprovals } from '@cordon/protocol/operations/approvals'
import { CircleCheck, MousePointerClick } from 'lucide-react'
import { type ReactNode, useEffect, useEffectEvent, useState } from 'react'
import { Link, useLocation, useSearch } from 'wouter'
import { type Pages, usePages } from '../data.ts'
import { Page, useFilter } from '../ui/layout.tsx'
import { Badge, pathTo, State } from '../ui/marks.tsx'
import { Empty, Loaded } from '../ui/states.tsx'
import { Text, When, words } from '../ui/text.tsx'
import { HeldCall } from './held-call.tsx'
import { useKeys } from './keys.ts'
import { mergeRows, neighbour, type Row } from './rows.ts'

const WAITING = { status: 'pending', limit: LIMITS.pageItems } as const
/** Where the list and the call fit side by side. The style sheet has the same width. */
const WIDE = '(min-width: 900px)'

export function WaitingCount(): ReactNode {
  const { data = [], more } = usePages(listApprovals, WAITING)
  return (
    <span aria-live="polite" aria-atomic className={data.length > 0 ? 'count' : 'unseen'}>
      {data.length}
      {more && '+'}
      <span className="unseen"> waiting</span>
    </span>
  )
}

export function InboxPage({ id }: { id: string | undefined }): ReactNode {
  const [view, filter] = useFilter('view', ['waiting', 'history'])
  const pages = usePages(listApprovals, view === 'waiting' ? WAITING : { status: 'all' })
  return (
    <Page
      title="Approvals"
      lead="Calls that wait for a person. Nothing runs until one says yes."
      actions={filter}
      className={id ? 'fill has-call' : 'fill'}
    >
      <Loaded query={pages}>
        {(items) => <Queue key={view} id={id} items={items} more={pages.more} isHistory={view === 'history'} />}
      </Loaded>
    </Page>
  )
}

interface QueueProps extends Pick<Pages<Approval>, 'more'> {
  id: string | undefined
  items: Approval[]
  isHistory: boolean
}

/** The selection is in the address, and only the person moves it. */
function Queue({ id, items, more, isHistory }: QueueProps): ReactNode {
  const [, navigate] = useLocation()
  const search = useSearch()
  const [rows, forget] = useRows(items, isHistory)
  const hrefOf = (target?: string): string =>
    (target ? pathTo('approvals', target) : '/approvals') + (search && `?${search}`)
  const open = (target?: string): void => navigate(hrefOf(target), { replace: true })
  const [next, previous] = [neighbour(rows, id, 1), neighbour(rows, id, -1)]
  useKeys({ j: next !== undefined && (() => open(next)), k: previous !== undefined && (() => open(previous)) })
  const openFirst = useEffectEvent(() => !id && next && matchMedia(WIDE).matches && open(next))
  useEffect(() => void openFirst(), [])
  const moveOn = (): void => {
    if (isHistory) return
    forget(id)
    open(next ?? previous)
  }

  if (rows.length === 0 && !id)
    return (
      <div className="card">
        <Empty icon={CircleCheck} title={isHistory ? 'No call has been held yet' : 'Nothing is waiting'}>
          When an agent tries something that its user did not ask for, the call appears here at once.
        </Empty>
      </div>
    )
  return (
    <div className="inbox card">
      <nav className="queue" aria-label="Held calls">
        <ul>
          {rows.map((row) => (
            <QueueRow key={row.approval.id} {...row} href={hrefOf(row.approval.id)} isOpen={row.approval.id === id} />
          ))}
        </ul>
        {rows.length === 0 && <p className="muted padded">Nothing is waiting.</p>}
        {more && (
          <button type="button" className="more" onClick={more}>
            Show more
          </button>
        )}
        <p className="hints">
          <kbd>J</kbd> next <kbd>K</kbd> previous <kbd>P</kbd> passages
        </p>
      </nav>
      <section className="call" aria-label="The held call">
        {id ? (
          <HeldCall key={id} id={id} back={hrefOf()} onDecided={moveOn} />
        ) : (
          <Empty icon={MousePointerClick} title="Choose a call">
            Pick one from the list, or press J.
          </Empty>
        )}
      </section>
    </div>
  )
}

/** The rows to show, and a way to drop one, along with those that are gone, once the person has acted. */
function useRows(items: Approval[], isHistory: boolean): [Row[], (id: string | undefined) => void] {
  const [known, setKnown] = useState<Row[]>([])
  const [decided, setDecided] = useState<(string | undefined)[]>([])
  if (isHistory) return [items.map((approval) => ({ approval, isGone: false })), () => {}]
  const rows = mergeRows(
    known,
    items.filter(({ id }) => !decided.includes(id)),
  )
  if (rows.length !== known.length) setKnown(rows)
  const forget = (id: string | undefined): void => {
    setDecided((earlier) => [...earlier, id])
    setKnown(rows.filter(({ approval, isGone }) => !isGone && approval.id !== id))
  }
  return [rows, forget]
}

function QueueRow({ approval, isGone, href, isOpen }: Row & { href: string; isOpen: boolean }): ReactNode {
  const { tool, agent, status, codes, createdAt, sink } = approval
  const state = status === 'pending' ? sink && sink !== 'NONE' && <Badge>{words(sink)}</Badge> : <State of={status} />
  return (
    <li ref={isOpen ? reveal : undefined}>
      <Link href={href} aria-current={isOpen} className={isGone ? 'gone' : undefined}>
        <strong>
          <Text>{tool}</Text>
        </strong>
        {isGone ? <Badge>No longer waiting</Badge> : state || <span />}
        <span className="muted">
          <Text>{agent}</Text> · {[...new Set(codes)].map(words).join(', ')}
        </span>
        <span className="muted">
          <When at={createdAt} />
        </span>
      </Link>
    </li>
  )
}

function reveal(row: HTMLElement | null): void {
  row?.scrollIntoView({ block: 'nearest' })
}
