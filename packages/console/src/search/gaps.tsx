import { hasGaps, type SearchGaps } from '@cordon/protocol/operations/search'
import type { ReactNode } from 'react'
import { count } from '../ui/text.tsx'

/** What a search could not look at. */
export function Gaps({ pending, partial }: SearchGaps): ReactNode {
  return (
    hasGaps({ pending, partial }) && (
      <p className="notice warn" role="status">
        {pending > 0 && `${count(pending, 'entry is', 'entries are')} not indexed yet. Search again to take them in. `}
        {partial && 'Some entries are too long to index whole, and only their start was searched.'}
      </p>
    )
  )
}
