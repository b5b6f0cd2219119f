import { searchPayload } from '@cordon/protocol/operations/lineage'
import { hasGaps } from '@cordon/protocol/operations/search'
import type { ReactNode } from 'react'
import { fieldsOf, useAction } from '../ui/action.tsx'
import { Page, Table } from '../ui/layout.tsx'
import { Problem } from '../ui/states.tsx'
import { Code, count, When } from '../ui/text.tsx'
import { Gaps } from './gaps.tsx'

export function PayloadSearchPage(): ReactNode {
  const search = useAction(searchPayload, ({ tenants }) => `Found in ${count(tenants.length, 'tenant')}.`)
  return (
    <Page
      title="Payload search"
      lead="Find the tenants that have seen the same content. Each of them is told of the search."
    >
      <form className="card padded row" onSubmit={(event) => search.mutate({ text: fieldsOf(event).text })}>
        <textarea
          className="grow"
          name="text"
          rows={2}
          required
          aria-label="The content, a passage of it, or its digest"
          placeholder="The content, a passage of it, or its digest"
        />
        <button type="submit" className="primary" disabled={search.isPending}>
          Search all tenants
        </button>
      </form>
      <Problem message={search.error?.message} />
      {search.data && <Gaps {...search.data} />}
      {search.data?.tenants.length === 0 && (
        <p className="notice info">{hasGaps(search.data) ? 'No match so far.' : 'No tenant has seen this content.'}</p>
      )}
      {search.data && search.data.tenants.length > 0 && (
        <div className="card">
          <Table
            items={search.data.tenants}
            keyOf={({ tenant }) => tenant}
            columns={{
              Tenant: ({ tenant }) => <Code>{tenant}</Code>,
              Places: ({ places }) => places,
              First: ({ firstAt }) => <When at={firstAt} />,
              Last: ({ lastAt }) => <When at={lastAt} />,
            }}
          />
        </div>
      )}
    </Page>
  )
}
