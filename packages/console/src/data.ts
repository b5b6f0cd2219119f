import type { NoteType, Operation, Page, Principal } from '@cordon/protocol'
import { CordonError, ERROR_STATUS } from '@cordon/protocol/errors'
import { getPulse } from '@cordon/protocol/operations/metrics'
import { QueryCache, QueryClient, type UseQueryResult, useInfiniteQuery, useQuery } from '@tanstack/react-query'
import { createContext, use, useEffect, useRef } from 'react'
import type { z } from 'zod'
import { client } from './session.ts'

const PULSE_MS = 1000
/** Expiry raises no event, and the incident service, which counts the events, may be down. */
const REFRESH_MS = 15_000

const LINEAGES = ['traceLineage', 'getRunLineage']
/** The queries that an event of each type outdates. */
const OUTDATES: Partial<Record<NoteType, string[]>> = {
  decision: ['listRuns', 'getRun', 'getTimeline', 'getMetrics'],
  label: ['listSources'],
  approval: ['listApprovals', 'getApproval', 'getTimeline', 'getEntry', ...LINEAGES],
  memory: ['listMemories'],
  pin: ['listPins'],
  incident: ['listIncidents', 'getIncident', 'getMetrics'],
  containment: ['listContainments', 'listRecalls', 'getIncident', 'listRuns', 'getRun', 'listMemories', ...LINEAGES],
}

export const queries: QueryClient = new QueryClient({
  queryCache: new QueryCache({
    onError(error, { queryKey }): void {
      if (hasCode(error, 'unauthenticated') && queryKey[0] !== 'getCaller') refresh(['getCaller'])
    },
  }),
  defaultOptions: {
    queries: {
      // The fabric may be on this machine, and an action must never wait in a queue for the network to return.
      networkMode: 'always',
      refetchOnReconnect: true,
      refetchInterval: REFRESH_MS,
      retry: (count, error) => count < 1 && error instanceof CordonError && ERROR_STATUS[error.code] >= 500,
    },
    mutations: { networkMode: 'always' },
  },
})

export const CallerContext = createContext<Principal>(undefined as never)

/** Says whether the person's role may perform an operation. */
export function useMay(): (operation: Pick<Operation, 'roles'>) => boolean {
  const { role } = use(CallerContext)
  return ({ roles }) => roles.includes(role)
}

export function hasCode(error: unknown, code: CordonError['code']): boolean {
  return error instanceof CordonError && error.code === code
}

export function useData<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  input: z.input<Input>,
  options: {
    enabled?: boolean
    refetchOnMount?: boolean
    refetchInterval?: number | false
    refetchIntervalInBackground?: boolean
  } = {},
): UseQueryResult<z.output<Output>> {
  return useQuery({
    queryKey: [operation.name, input],
    queryFn: ({ signal }) => client().call(operation, input, { signal }),
    ...options,
  })
}

export interface Loading<Data> {
  data: Data | undefined
  error: Error | null
  refetch(): unknown
}

export interface Pages<Item> extends Loading<Item[]> {
  /** Fetches the next page. Absent after the last. */
  more: (() => unknown) | undefined
}

export function usePages<Input extends z.ZodObject, Item>(
  operation: Operation<Input, z.ZodType<Page<Item>>>,
  input: z.input<Input>,
): Pages<Item> {
  const { data, error, refetch, hasNextPage, fetchNextPage } = useInfiniteQuery({
    queryKey: [operation.name, input, 'pages'],
    queryFn: ({ pageParam, signal }) => client().call(operation, { ...input, after: pageParam }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }: Page<Item>) => next,
  })
  const more = hasNextPage ? () => fetchNextPage() : undefined
  return { data: data?.pages.flatMap(({ items }) => items), error, refetch, more }
}

/** Keeps every query current, and says whether that works. */
export function useLive(): boolean {
  const enabled = useMay()(getPulse)
  const { data, error } = useData(
    getPulse,
    {},
    { enabled, refetchInterval: PULSE_MS, refetchIntervalInBackground: true },
  )
  const seen = useRef<Record<string, number>>({})
  useEffect(() => {
    if (!data) return
    const moved = Object.keys(data.counts).filter((type) => data.counts[type] !== seen.current[type])
    seen.current = data.counts
    refresh(moved.flatMap((type) => OUTDATES[type as NoteType] ?? []))
  }, [data])
  return !error
}

/** Fetches these queries again. A fetch under way may be older than the event, so it is followed by one more. */
function refresh(names: string[]): void {
  for (const name of new Set(names)) {
    const filter = { queryKey: [name] }
    const again = (): Promise<void> => queries.invalidateQueries(filter, { cancelRefetch: false })
    if (queries.isFetching(filter)) void again().then(again)
    else void again()
  }
}
