import type { Memory } from '@cordon/protocol'
import { listMemories, purgeMemory, rejectMemory, releaseMemory } from '@cordon/protocol/operations/memory'
import { Brain } from 'lucide-react'
import type { ReactNode } from 'react'
import { usePages } from '../data.ts'
import { Action } from '../ui/action.tsx'
import { Facts, Page, useFilter } from '../ui/layout.tsx'
import { Source, TrustBadge } from '../ui/marks.tsx'
import { Empty, Listed } from '../ui/states.tsx'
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
      <Listed pages={memories} empty={empty}>
        {(items) => items.map((memory) => <MemoryCard key={memory.id} {...memory} />)}
      </Listed>
    </Page>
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
}: Memory): ReactNode {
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
      <div className="row">
        {status !== 'rejected' && (
          <Action
            operation={rejectMemory}
            input={seen}
            done={() => 'The memory was rejected.'}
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
            done={() => 'The memory was released.'}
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
          done={() => 'The memory was deleted.'}
          verb="Delete"
          title="Delete this memory for good?"
          look="danger"
          quiet
        >
          <Block value={text} />
        </Action>
      </div>
    </article>
  )
}
