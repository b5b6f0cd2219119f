/** Tests the text between two slashes. */
type SegmentTest = (segment: string) => boolean

/** Compiles a pattern in which `*` is any text. Taking each part at its first place needs no backtracking. */
export function compileWildcard(pattern: string): SegmentTest {
  const [first = '', ...parts] = pattern.split('*')
  const last = parts.pop()
  if (last === undefined) return (text: string): boolean => text === pattern
  return (text: string): boolean => {
    if (!text.startsWith(first) || !text.endsWith(last)) return false
    let from = first.length
    for (const part of parts) {
      const index = text.indexOf(part, from)
      if (index < 0) return false
      from = index + part.length
    }
    return from <= text.length - last.length
  }
}

/** Compiles a glob over slash-separated segments: `*` stays inside one, and `**` is any number of them. */
export function compileGlob(pattern: string): (segments: string[]) => boolean {
  const tests = pattern.split('/').map((segment) => (segment === '**' ? undefined : compileWildcard(segment)))
  return (segments: string[]): boolean => matchSegments(tests, segments)
}

function matchSegments(tests: (SegmentTest | undefined)[], segments: string[]): boolean {
  let test = 0
  let star = -1
  let resume = 0
  for (let at = 0; at < segments.length; ) {
    if (test < tests.length && !tests[test]) {
      star = test++
      resume = at
    } else if (tests[test]?.(segments[at] as string)) {
      test++
      at++
    } else if (star >= 0) {
      test = star + 1
      at = ++resume
    } else return false
  }
  return tests.slice(test).every((rest) => !rest)
}
