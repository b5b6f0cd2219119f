/** `flatMap` for the path of every call, where the built-in one is ten times slower. */
export function gather<T, U>(items: readonly T[], pick: (item: T) => readonly U[]): U[] {
  const all: U[] = []
  for (const item of items) for (const picked of pick(item)) all.push(picked)
  return all
}

/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<T>(items: readonly T[], keyOf: (item: T) => string): Map<string, [T, ...T[]]> {
  const groups = new Map<string, [T, ...T[]]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.get(key)?.push(item)) groups.set(key, [item])
  }
  return groups
}
