import type { Memory } from '@cordon/protocol'
import { listMemories, purgeMemory, rejectMemory, releaseMemory } from '@cordon/protocol/operations/memory'
import { Brain } from 'lucide-react'
import type { ReactNode } from 'react'
import { type Pages, usePages } from '../data.ts'
import { Action } from '../ui/action.tsx'
import { Facts, Page, useFilter } from '../ui/layout.tsx'
import { Source, TrustBadge } from '../ui/marks.tsx'
import { useRows } from '../ui/rows.ts'
import { Empty, Loaded } from '../ui/states.tsx'
import { Block, Text, When, words } from '../ui/text.tsx'

export function MemoryPage(): ReactNode {
  const [status, filter] = useFilter('status', ['quarantined', 'stored', 'rejected'])
  const memories = usePages(listMemories, { status })
  const empty = (
    <div className="card">
      <Empty icon={Brain} title={`No memory is ${status}`}>
        What an agent wants to remember after reading untrusted content waits in quarantine.
      </Empty>
    </div>
  )
  return (
    <Page title="Memory" lead="No run is given a quarantined memory until a person releases it." actions={filter}>
      <Loaded query={memories}>
        {(items) => <Cards key={status} items={items} more={memories.more} empty={empty} />}
      </Loaded>
    </Page>
  )
}

/** No card moves while it is being read: a new memory joins at the end, and one that a colleague decides stays. */
function Cards({ items, more, empty }: Pick<Pages<Memory>, 'more'> & { items: Memory[]; empty: ReactNode }): ReactNode {
  const [rows, forget] = useRows({ items, order: 'newest', hasMore: more !== undefined })
  return (
    <>
      {rows.length === 0 && !more && empty}
      {rows.map(({ item, isGone }) => (
        <MemoryCard key={item.id} {...item} isGone={isGone} onDecided={() => forget(item.id)} />
      ))}
      {more && (
        <button type="button" className="more" onClick={more}>
          Show more
        </button>
      )}
    </>
  )
}

function MemoryCard({
  id,
  digest,
  status,
  kind,
  text,
  label,
  agent,
  user,
  createdAt,
  expiresAt,
  reviewedBy,
  containment,
  isGone,
  onDecided,
}: Memory & { isGone: boolean; onDecided(): void }): ReactNode {
  const done = (outcome: string) => (): string => {
    onDecided()
    return `The memory was ${outcome}.`
  }
  const seen = (): { id: string; digest: string } => ({ id, digest })
  return (
    <article className="card padded stack">
      <Block value={text} />
      <Facts
        of={{
          Trust: <TrustBadge trust={label.trust} />,
          Kind: words(kind),
          Agent: <Text>{agent}</Text>,
          User: user && <Text>{user}</Text>,
          Written: <When at={createdAt} />,
          Expires: expiresAt && <When at={expiresAt} />,
          'Reviewed by': reviewedBy && <Text>{reviewedBy}</Text>,
          'Derived from':
            label.derivedFrom.length > 0 &&
            label.derivedFrom.map((source) => (
              <div key={source}>
                <Source source={source} />
              </div>
            )),
        }}
      />
      {containment && (
        <p className="notice info">A containment holds this memory. It cannot be released until that is undone.</p>
      )}
      {isGone ? (
        <p className="row choices muted">No longer {status}. Someone else has decided, or it has expired.</p>
      ) : (
        <div className="row choices">
          {status !== 'rejected' && (
            <Action
              operation={rejectMemory}
              input={seen}
              done={done('rejected')}
              verb="Reject"
              title="Reject this memory for good?"
              look="danger"
              quiet
            >
              <Block value={text} />
            </Action>
          )}
          {status === 'quarantined' && !containment && (
            <Action
              operation={releaseMemory}
              input={seen}
              done={done('released')}
              verb="Release"
              title="Let runs recall this memory?"
              quiet
            >
              <Block value={text} />
              <p className="muted">Its label stays as it is, so it taints each run that recalls it.</p>
            </Action>
          )}
          <Action
            operation={purgeMemory}
            input={() => ({ id })}
            done={done('deleted')}
            verb="Delete"
            title="Delete this memory for good?"
            look="danger"
            quiet
          >
            <Block value={text} />
          </Action>
        </div>
      )}
    </article>
  )
}
