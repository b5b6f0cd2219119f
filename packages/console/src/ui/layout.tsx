import { type ReactNode, useEffect, useRef, useState } from 'react'
import { useSearchParams } from 'wouter'
import { count, words } from './text.tsx'

const ROWS_SHOWN = 30

interface PageProps {
  title: string
  lead?: ReactNode
  actions?: ReactNode
  className?: string
  children: ReactNode
}

/** A page names the tab, and its heading takes the focus so that a screen reader starts there. */
export function Page({ title, lead, actions, className = '', children }: PageProps): ReactNode {
  const heading = useRef<HTMLHeadingElement>(null)
  useEffect(() => {
    scrollTo(0, 0)
    heading.current?.focus()
  }, [])
  return (
    <div className={`page ${className}`}>
      <title>{`${title} · Cordon`}</title>
      <div className="page-head">
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        <div className="row">{actions}</div>
      </div>
      {children}
    </div>
  )
}

export function Card({
  title,
  actions,
  flush,
  children,
}: {
  title: string
  actions?: ReactNode
  flush?: boolean
  children: ReactNode
}): ReactNode {
  return (
    <section className="card">
      <div className="card-head">
        <h2>{title}</h2>
        <div className="row">{actions}</div>
      </div>
      <div className={flush ? undefined : 'padded stack'}>{children}</div>
    </section>
  )
}

/** Named values. Those that are absent are left out. */
export function Facts({ of }: { of: Record<string, ReactNode> }): ReactNode {
  const given = Object.entries(of).filter(([, value]) => value !== undefined && value !== false && value !== '')
  return (
    <dl className="facts">
      {given.map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}

interface TableProps<Item> {
  items: Item[]
  keyOf(item: Item): string
  columns: Record<string, (item: Item) => ReactNode>
}

export function Table<Item>({ items, keyOf, columns }: TableProps<Item>): ReactNode {
  const cells = Object.entries(columns)
  return (
    <table>
      <thead>
        <tr>
          {cells.map(([name]) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => (
          <tr key={keyOf(item)}>
            {cells.map(([name, cell]) => (
              <td key={name} data-name={name}>
                {cell(item)}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  )
}

/** A table of all that one answer holds. A long one shows its start, and the rest on request. */
export function LongTable<Item>({ items, ...props }: TableProps<Item>): ReactNode {
  const [isWhole, setWhole] = useState(false)
  const shown = isWhole ? items : items.slice(0, ROWS_SHOWN)
  return (
    <>
      <Table items={shown} {...props} />
      {shown.length < items.length && (
        <button type="button" className="more" onClick={() => setWhole(true)}>
          Show all {count(items.length, 'row')}
        </button>
      )}
    </>
  )
}

/** A filter that lives in the address, and its control. The first choice is the default. */
export function useFilter<Choice extends string>(name: string, choices: readonly Choice[]): [Choice, ReactNode] {
  const [query, setQuery] = useSearchParams()
  const chosen = choices.find((choice) => choice === query.get(name)) ?? (choices[0] as Choice)
  const control = (
    <fieldset className="segments" aria-label={words(name)}>
      {choices.map((choice) => (
        <button
          key={choice}
          type="button"
          aria-pressed={choice === chosen}
          onClick={() => setQuery({ [name]: choice }, { replace: true })}
        >
          {words(choice)}
        </button>
      ))}
    </fieldset>
  )
  return [chosen, control]
}

export function Options({ of }: { of: readonly string[] }): ReactNode {
  return of.map((value) => (
    <option key={value} value={value}>
      {words(value)}
    </option>
  ))
}
