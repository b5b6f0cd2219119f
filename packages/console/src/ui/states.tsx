import { type LucideIcon, TriangleAlert } from 'lucide-react'
import { Component, type ReactNode, Suspense } from 'react'
import { hasCode, type Loading, type Pages } from '../data.ts'
import { sentence } from './text.tsx'

export function Empty({
  icon: Icon,
  title,
  children,
}: {
  icon: LucideIcon
  title: string
  children?: ReactNode
}): ReactNode {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      <p className="muted">{children}</p>
    </div>
  )
}

export function Problem({ message }: { message: string | undefined }): ReactNode {
  return (
    message && (
      <p className="notice bad" role="alert">
        {sentence(message)}
      </p>
    )
  )
}

function Waiting(): ReactNode {
  return (
    <div className="waiting" role="status">
      Loading…
    </div>
  )
}

function Failure({ title, message, retry }: { title: string; message: string; retry(): unknown }): ReactNode {
  return (
    <div className="empty" role="alert">
      <TriangleAlert />
      <h2>{title}</h2>
      <p className="muted">{sentence(message)}</p>
      <button type="button" onClick={() => retry()}>
        Try again
      </button>
    </div>
  )
}

/** A query's data, or why there is none. Data that could not be refreshed stays, and says so. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Loading<Data>
  children(data: Data): ReactNode
}): ReactNode {
  const { data, error, refetch } = query
  if (data === undefined && !error) return <Waiting />
  if (data === undefined)
    return (
      <Failure
        title={hasCode(error, 'not_found') ? 'Not found' : 'This could not be loaded'}
        message={error?.message ?? ''}
        retry={refetch}
      />
    )
  return (
    <>
      <Problem message={error ? `this may be out of date: ${error.message}` : undefined} />
      {children(data)}
    </>
  )
}

export function Listed<Item>({
  pages,
  empty,
  children,
}: {
  pages: Pages<Item>
  empty: ReactNode
  children(items: Item[]): ReactNode
}): ReactNode {
  return (
    <Loaded query={pages}>
      {(items) => (
        <>
          {items.length > 0 || pages.more ? children(items) : empty}
          {pages.more && (
            <button type="button" className="more" onClick={pages.more}>
              Show more
            </button>
          )}
        </>
      )}
    </Loaded>
  )
}

/** Keeps a part that is still loading, or that breaks, from taking the page with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {}

  static getDerivedStateFromError(error: Error): { error: Error } {
    return { error }
  }

  override render(): ReactNode {
    const { error } = this.state
    if (error)
      return <Failure title="This could not be shown" message={error.message} retry={() => location.reload()} />
    return <Suspense fallback={<Waiting />}>{this.props.children}</Suspense>
  }
}
