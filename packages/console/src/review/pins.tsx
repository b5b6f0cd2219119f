import { escapeControls } from '@cordon/inspect/text/hidden'
import type { PinRef, PinStatus, PinView } from '@cordon/protocol'
import { approvePins, listPins, rejectPins } from '@cordon/protocol/operations/pins'
import { useQuery } from '@tanstack/react-query'
import { Pin } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { client } from '../session.ts'
import { Action } from '../ui/action.tsx'
import { Page, useFilter } from '../ui/layout.tsx'
import { State } from '../ui/marks.tsx'
import { Empty, Loaded } from '../ui/states.tsx'
import { Code, count, Text, When } from '../ui/text.tsx'

const SIGNS = { added: '+', removed: '−', kept: ' ' }
const PARTS = { launch: 'How it is started', server: 'Its version and instructions' }

export function PinsPage(): ReactNode {
  const [status, filter] = useFilter('status', ['held', 'approved', 'rejected'])
  const pins = useQuery({ queryKey: [listPins.name, status], queryFn: () => allPins(status) })
  return (
    <Page
      title="Tool pins"
      lead="A new or changed tool is kept from the model until a person approves its exact definition."
      actions={filter}
    >
      <Loaded query={pins}>{(latest) => <Servers key={status} latest={latest} status={status} />}</Loaded>
    </Page>
  )
}

/** Every page, because a server is approved as a whole. */
async function allPins(status: PinStatus): Promise<PinView[]> {
  const all: PinView[] = []
  let cursor: string | undefined
  do {
    const page = await client().call(listPins, { status, cursor })
    all.push(...page.pins)
    cursor = page.next
  } while (cursor)
  return all
}

/** A server must not be able to swap a definition between the reading and the click, so the page holds still. */
function Servers({ latest, status }: { latest: PinView[]; status: PinStatus }): ReactNode {
  const [pins, setPins] = useState(latest)
  const [shown, offered] = [new Set(pins.map(keyOf)), new Set(latest.map(keyOf))]
  const hasNews = [...offered].some((key) => !shown.has(key))
  const servers = Map.groupBy(
    pins.filter((pin) => offered.has(keyOf(pin))),
    ({ server }) => server,
  )
  return (
    <>
      {servers.size === 0 && !hasNews && (
        <div className="card">
          <Empty icon={Pin} title={`No definition is ${status}`}>
            Tools appear here when <code>cordon mcp</code> fronts their server.
          </Empty>
        </div>
      )}
      {Array.from(servers, ([server, own]) => (
        <section key={server} className="card">
          <div className="card-head">
            <h2>
              <Text>{server}</Text>
            </h2>
            {own.length > 1 && <Review pins={own} status={status} suffix={` all ${own.length}`} />}
          </div>
          {own.map((pin) => (
            <Definition key={keyOf(pin)} pin={pin} />
          ))}
        </section>
      ))}
      {hasNews && (
        <p className="notice info news" role="status">
          There are newer definitions.{' '}
          <button type="button" className="link" onClick={() => setPins(latest)}>
            Show them
          </button>
        </p>
      )}
    </>
  )
}

function keyOf({ name, digest }: PinRef): string {
  return `${digest} ${name}`
}

function Definition({ pin }: { pin: PinView }): ReactNode {
  const { name, kind, status, replaces, diff, offeredBy, offeredAt, decidedBy, decidedAt } = pin
  const [isOpen, setOpen] = useState(status === 'held')
  return (
    <div className="pin padded stack">
      <div className="row">
        <h3>{kind === 'tool' ? <Code>{name}</Code> : PARTS[kind]}</h3>
        {status === 'held' && <State of={replaces ? 'changed' : 'new'} />}
        <span className="muted grow">
          {decidedAt ? status : 'offered'} <When at={decidedAt ?? offeredAt} /> by <Text>{decidedBy ?? offeredBy}</Text>
        </span>
        {!isOpen && (
          <button type="button" className="link" onClick={() => setOpen(true)}>
            Show the definition
          </button>
        )}
        {isOpen && <Review pins={[pin]} status={status} suffix="" />}
      </div>
      {isOpen && (
        <div className="diff">
          {[...diff.entries()].map(([line, { change, text, marks = [] }]) => {
            const shown = replaces ? change : 'kept'
            return (
              <div key={line} className={shown}>
                <span aria-hidden>{SIGNS[shown]}</span>
                <span>
                  {shown !== 'kept' && <span className="unseen">{shown}: </span>}
                  <Words text={text} marks={marks} />
                </span>
              </div>
            )
          })}
        </div>
      )}
    </div>
  )
}

function Words({ text, marks }: { text: string; marks: [number, number][] }): ReactNode {
  const cuts = [0, ...marks.flat(), text.length]
  const pieces = cuts.slice(1).map((end, place) => escapeControls(text.slice(cuts[place], end)))
  return (
    <bdi>
      {[...pieces.entries()].map(([place, piece]) => (place % 2 === 0 ? piece : <mark key={place}>{piece}</mark>))}
    </bdi>
  )
}

function Review({ pins, status, suffix }: { pins: PinView[]; status: PinStatus; suffix: string }): ReactNode {
  const input = (): { pins: PinRef[] } => ({ pins: pins.map(({ name, digest }) => ({ name, digest })) })
  const what = count(pins.length, 'definition')
  const names = (
    <ul className="plan">
      {pins.map((pin) => (
        <li key={keyOf(pin)}>
          <Code>{pin.name}</Code>
        </li>
      ))}
    </ul>
  )
  return (
    <div className="row">
      {status !== 'rejected' && (
        <Action
          operation={rejectPins}
          input={input}
          done={() => `${what} rejected.`}
          label={`Reject${suffix}`}
          verb="Reject"
          title={`Reject ${what}?`}
          look="danger"
          quiet
        >
          {names}
        </Action>
      )}
      {status !== 'approved' && (
        <Action
          operation={approvePins}
          input={input}
          done={() => `${what} approved.`}
          label={`Approve${suffix}`}
          verb="Approve"
          title={`Approve ${what}?`}
          quiet
        >
          {names}
          <p className="muted">This covers exactly the text that is shown. Any later change is held again.</p>
        </Action>
      )}
    </div>
  )
}
