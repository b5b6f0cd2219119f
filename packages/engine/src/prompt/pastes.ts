/** A message, parted into what the user wrote and what they pasted. */
export interface Parted {
  /** The message with `PASTE` in place of each paste. */
  own: string
  pastes: string[]
}

/** It reads as a quotation, so it is a value in a request and never a request itself. */
export const PASTE = '"[pasted text]"'

const FENCED = /^[ \t]*(```|~~~|""")(?:[\s\S]*?\1|[\s\S]*)/gm
const QUOTATION = /"[^"]*"|“[^“”]*”|«[^«»]*»|„[^„“]*“|「[^「」]*」/g
const BLOCK_QUOTE = /^(?:[ \t]*>.*\n?)+/gm
const FORWARDED = /^[ \t]*(?:-{3,}|_{3,}|begin forwarded message|on .{5,120} wrote:|from:.{0,200}@)[\s\S]*/im
const ANNOUNCED =
  /(?<=\b(?:this|that|following|here is|here's)(?: \w{1,20}){0,2} (?:e-?mail|mail|message|text|note|letter|ticket|invoice|post|comment|page|review|document): {1,9})(?:"[^"]*"|“[^“”]*”|'[^'\n]*'(?!\w)|\S[\s\S]*)/i
/** A list of values or of steps is the user's own. Prose after a colon and a line break is not. */
const INTRODUCED = /(?=\S)(?<=[:：][ \t]{0,9}\n\s{0,9})(?![-*•] |\d{1,3}[.)] |\S{1,300}[ \t]*(?:\n|$)|"\[pasted)[\s\S]+/

/** Finds the pastes that the host has `marked`, and those that show by their form. */
export function partPastes(text: string, marked: readonly string[] = []): Parted {
  const pastes = [...marked]
  const withheld = (paste: string): string => {
    if (paste !== PASTE) pastes.push(paste)
    return paste.endsWith('\n') ? `${PASTE}\n` : PASTE
  }
  const own = marked
    .reduce((rest, paste) => rest.replaceAll(paste, PASTE), text)
    .replaceAll('\r\n', '\n')
    .replace(FENCED, withheld)
    .replace(QUOTATION, (found) => (found.includes('\n') ? withheld(found) : found))
    .replace(BLOCK_QUOTE, withheld)
    .replace(FORWARDED, withheld)
    .replace(ANNOUNCED, withheld)
    .replace(INTRODUCED, withheld)
  return { own, pastes }
}
