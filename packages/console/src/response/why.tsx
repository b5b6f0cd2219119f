import type { Containment } from '@cordon/protocol'
import type { ReactNode } from 'react'
import { IncidentLink } from '../ui/marks.tsx'
import { Text, When } from '../ui/text.tsx'

export function Why({
  reason,
  incident,
  createdBy,
  createdAt,
  linksIncident,
}: Containment & { linksIncident: boolean }): ReactNode {
  return (
    <>
      <div>
        {reason && <Text>{reason}</Text>} {linksIncident && incident && <IncidentLink id={incident} />}
      </div>
      <span className="muted">
        <When at={createdAt} /> by <Text>{createdBy}</Text>
      </span>
    </>
  )
}

export function Undone({ undoneAt, undoneBy = '' }: Containment): ReactNode {
  return (
    <span className="muted">
      Undone {undoneAt && <When at={undoneAt} />} by <Text>{undoneBy}</Text>
    </span>
  )
}
