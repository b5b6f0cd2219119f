import type { Audience } from '@cordon/inspect'

const MAX_GLOB_LENGTH = 256
/** A file's name, or one that ends in a fixed extension or a list of them, such as `*.{ts,tsx}`. */
const NARROW = /^([\w.-]+)$|^([\w-]*\*[\w.-]*\.)(?:(\w+)|\{([\w,]+)\})$/
/** Extensions that mostly follow `.env`. */
const STAGE = /\.(?:local|dev\w*|prod\w*|stag\w*|test|backup|bak|old)$/

/**
 * Whether a search's file filter may be aimed at credentials. Such a filter overrides ignore lists, so it reaches what
 * the search would skip. One that is not narrow may pick anything.
 */
export function mayPick(filter: string, credentials: Audience): boolean {
  if (filter.length > MAX_GLOB_LENGTH) return true
  // Claude Code splits a filter at spaces, and at commas outside braces.
  const globs = filter.split(/\s+|,(?![^{]*\})/).filter((glob) => !glob.startsWith('!'))
  return globs.some(
    (glob) => samplesOf(glob)?.some((canonical) => credentials.has({ kind: 'path', canonical })) ?? true,
  )
}

function samplesOf(glob: string): string[] | undefined {
  const folder = glob.slice(0, glob.lastIndexOf('/') + 1)
  const [, name, start, extension, extensions] = NARROW.exec(glob.slice(folder.length)) ?? []
  if (name) return [glob]
  const names = (extension ?? extensions)?.split(',').map((one) => start + one)
  return names?.map((one) => folder + one.replace('*', STAGE.test(one) ? '.env' : ''))
}
