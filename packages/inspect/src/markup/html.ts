import { htmlParser } from '../libraries.ts'
import type { Range } from '../span.ts'

export interface Tag extends Range {
  name: string
  /** Lower-case names with decoded values; the first of a name wins, as in a browser. */
  attributes: Map<string, string>
}

interface Listener {
  open(tag: Tag): void
  close?(name: string, range: Range): void
  comment?(range: Range): void
}

const ignore = (): void => {}

/** Reports tags and comments in order. It builds no tree, since tree builders are quadratic in the depth of nesting. */
export function readHtml(html: string, listener: Listener): void {
  let tag: Tag = { name: '', attributes: new Map(), start: 0, end: 0 }
  let attribute = ''
  let value = ''
  const opened = (last: number): void => listener.open({ ...tag, end: last + 1 })
  const tokenizer = new (htmlParser().Tokenizer)(
    {},
    {
      onopentagname(start: number, end: number): void {
        tag = { name: html.slice(start, end).toLowerCase(), attributes: new Map(), start: start - 1, end }
      },
      onattribname(start: number, end: number): void {
        attribute = html.slice(start, end).toLowerCase()
        value = ''
      },
      onattribdata(start: number, end: number): void {
        value += html.slice(start, end)
      },
      onattribentity(codePoint: number): void {
        value += String.fromCodePoint(codePoint)
      },
      onattribend(): void {
        if (!tag.attributes.has(attribute)) tag.attributes.set(attribute, value)
      },
      onopentagend: opened,
      onselfclosingtag: opened,
      onclosetag(start: number, end: number): void {
        const range = { start: html.lastIndexOf('<', start), end: html.indexOf('>', end) + 1 || html.length }
        listener.close?.(html.slice(start, end).toLowerCase(), range)
      },
      oncomment(start: number, last: number): void {
        const opening = html.lastIndexOf('<', start - 1)
        if (html.startsWith('<!--', opening))
          listener.comment?.({ start: opening, end: Math.min(last + 1, html.length) })
      },
      oncdata: ignore,
      ondeclaration: ignore,
      onend: ignore,
      onprocessinginstruction: ignore,
      ontext: ignore,
      ontextentity: ignore,
    },
  )
  tokenizer.write(html)
  tokenizer.end()
}
