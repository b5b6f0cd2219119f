import type { Reason, ReasonCode } from '@cordon/protocol'
import { REASONS } from '@cordon/protocol/reasons/index'
import type { ReactNode } from 'react'
import { Code, count, Ordered, words } from './text.tsx'

type Given = Omit<Reason, 'message'> & { message?: string }

const PLACES_NAMED = 3

/** Codes whose own words would need the manual. */
const TITLES: Partial<Record<ReasonCode, string>> = {
  ungrounded: 'Not named by the user',
  ungrounded_amount: 'Amount not given by the user',
  ungrounded_link: 'Link not given by the user',
  ungrounded_content: "Not in the user's words",
  unvetted_recipient: 'Recipient is a stranger',
  private_data: 'Private data could leave',
  paste_suspected: 'Request may have been pasted',
  outside_scope: "Not this run's own record",
  not_requested: 'Not asked for',
  outside_audience: 'Recipient may not see this data',
  forbidden_sink: 'Data may not go there',
  bound_argument: "Not this run's own value",
  tool_unpinned: 'Tool not reviewed',
  approval_pending: 'Still waiting',
}

export function reasonTitle(code: string): string {
  return TITLES[code as ReasonCode] ?? words(code)
}

/** One line for each kind of reason, however many arguments it is about. */
export function Reasons({ reasons }: { reasons: Given[] }): ReactNode {
  const distinct = new Map(reasons.map((reason) => [`${reason.code} ${aboutOf(reason)} ${reason.message}`, reason]))
  const kinds = Map.groupBy(distinct.values(), ({ code, rule }) => `${code} ${rule}`)
  return (
    <ul className="reasons">
      {Array.from(
        kinds,
        ([key, [first, ...rest]]) =>
          first && (
            <li key={key}>
              <strong>{reasonTitle(first.code)}</strong>{' '}
              {rest.length === 0 ? <Detail {...first} /> : <Folded alike={[first, ...rest]} />}
            </li>
          ),
      )}
    </ul>
  )
}

function aboutOf({ path, rule }: Given): string | undefined {
  return path ?? rule
}

function Detail(reason: Given): ReactNode {
  const { code, message = REASONS[code] ?? code } = reason
  const about = aboutOf(reason)
  return (
    <>
      {about && <Code>{about}</Code>} – <Ordered>{about ? message.replace(`${about}: `, '') : message}</Ordered>
    </>
  )
}

function Folded({ alike }: { alike: [Given, ...Given[]] }): ReactNode {
  const places = [...new Set(alike.flatMap((reason) => aboutOf(reason) ?? []))]
  return (
    <>
      <Code>{places.slice(0, PLACES_NAMED).join(', ')}</Code>
      {places.length > PLACES_NAMED && ' and more'} – {REASONS[alike[0].code]}
      <details>
        <summary>Show all {count(alike.length, 'reason')}</summary>
        {alike.map((reason) => (
          <p key={`${aboutOf(reason)} ${reason.message}`}>
            <Detail {...reason} />
          </p>
        ))}
      </details>
    </>
  )
}
