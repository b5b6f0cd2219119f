/** Kinds that are found in a text by their shape. A value of any other kind is found there as words. */
export const SHAPED_KINDS: ReadonlySet<string> = new Set(['email', 'url', 'iban', 'phone', 'path', 'amount'])

/** The kind of a value whose contract gives none. */
export function kindOf(text: string): string {
  if (/^[a-z][a-z\d+.-]*:\/\//i.test(text)) return 'url'
  if (/^(?:~|\.{0,2})\//.test(text)) return 'path'
  return /^[^\s@/]+@[^\s@/]+$/.test(text) ? 'email' : 'id'
}
