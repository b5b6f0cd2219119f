/** `flatMap` for the path of every call, where the built-in one is ten times slower. */
export function gather<T, U>(items: readonly T[], pick: (item: T) => readonly U[]): U[] {
  const all: U[] = []
  for (const item of items) for (const picked of pick(item)) all.push(picked)
  return all
}
