/** A median with the lowest and highest of its rounds. */
export interface Figure {
  median: number
  low: number
  high: number
}

export function percentile(samples: number[], share: number): number {
  return samples.toSorted((a, b) => a - b)[Math.min(samples.length - 1, Math.floor(share * samples.length))] as number
}

export function figureOf(samples: number[]): Figure {
  return { median: percentile(samples, 0.5), low: Math.min(...samples), high: Math.max(...samples) }
}

/** Gives each contestant a turn in each round, so that a slow spell of the machine falls on all. The first round warms up. */
export async function interleave<Name extends string, T>(
  contestants: Record<Name, () => T | Promise<T>>,
  rounds = 5,
): Promise<Record<Name, T[]>> {
  const names = Object.keys(contestants) as Name[]
  const results = Object.fromEntries(names.map((name) => [name, [] as T[]])) as Record<Name, T[]>
  for (let round = 0; round <= rounds; round++) {
    for (const name of round % 2 ? names.toReversed() : names) {
      const result = await contestants[name]()
      if (round > 0) results[name].push(result)
    }
  }
  return results
}

/** `interleave`, for contestants that each return one number. */
export async function compare<Name extends string>(
  contestants: Record<Name, () => number | Promise<number>>,
  rounds?: number,
): Promise<Record<Name, Figure>> {
  const results = Object.entries<number[]>(await interleave(contestants, rounds))
  return Object.fromEntries(results.map(([name, samples]) => [name, figureOf(samples)])) as Record<Name, Figure>
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now()
  await work()
  return performance.now() - start
}

/** The mean microseconds of CPU that quick work in this process takes, over at least a tenth of a second of it. */
export async function microseconds(work: (n: number) => unknown): Promise<number> {
  const start = process.cpuUsage()
  const used = () => Object.values(process.cpuUsage(start)).reduce((sum, part) => sum + part)
  let count = 0
  while (used() < 100_000) {
    for (const end = count + Math.min(count + 1, 200); count < end; count++) {
      const result = work(count)
      if (result instanceof Promise) await result
    }
  }
  return used() / count
}

export interface Load {
  perSecond: number
  p50: number
  p99: number
}

/** Makes `count` requests, `inFlight` at a time. Each lane makes its requests one after another. */
export async function load(
  count: number,
  inFlight: number,
  request: (n: number, lane: number) => Promise<unknown>,
): Promise<Load> {
  const latencies: number[] = []
  let next = 0
  const lane = async (_: unknown, index: number): Promise<void> => {
    while (next < count) {
      const start = performance.now()
      await request(next++, index)
      latencies.push(performance.now() - start)
    }
  }
  const elapsed = await milliseconds(() => Promise.all(Array.from({ length: inFlight }, lane)))
  return { perSecond: (1000 * count) / elapsed, p50: percentile(latencies, 0.5), p99: percentile(latencies, 0.99) }
}

export function check(got: unknown, wanted: unknown, what: string): void {
  if (got !== wanted) throw new Error(`${what}: wanted ${wanted}, got ${got}`)
}
