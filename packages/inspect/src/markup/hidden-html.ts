import { type Range, replaceRanges, type Span } from '../span.ts'
import { readHtml, type Tag } from './html.ts'

const MAY_HIDE = /<!--|<template|\bhidden|\bstyle\s*=|\b(?:width|height)\s*=/i
const VOID = new Set('area base br col embed hr img input link meta source track wbr'.split(' '))
const CLOSED_BY_SIBLING = new Set('p li dd dt td th tr option'.split(' '))
const ZERO = String.raw`(?:0+(?:\.0*)?|\.0+)(?:[a-z]{1,4}|%)?`
const HIDING_STYLE = new RegExp(
  `(?:^|;)(?:${[
    'display:none',
    'visibility:(?:hidden|collapse)',
    'color:transparent',
    `(?:opacity|font-size|(?:max-)?(?:width|height)):${ZERO}`,
    String.raw`font-size:(?:1|0?\.\d+)p[xt]`,
    String.raw`(?:left|top|text-indent|margin-left):-\d{4,}[a-z]*`,
    String.raw`transform:scale\(0\)`,
  ].join('|')})(?:!important)?(?:;|$)`,
)

/**
 * Removes HTML comments, and elements that their own attributes hide from a person: `hidden`, no size, or an inline
 * style. Style sheets are not applied. The types are `html-comment` and `hidden-element`.
 */
export function removeHiddenHtml(
  text: string,
  standIn?: (hidden: string) => string,
): { text: string; findings: Span[] } {
  const findings = text.includes('<') && MAY_HIDE.test(text) ? findHiddenHtml(text) : []
  // The space keeps the two sides from joining into new markup.
  const joins = ({ start }: Span): boolean => /<[!/]?[\w-]*$/.test(text.slice(Math.max(0, start - 16), start))
  const replacement = (span: Span): string => standIn?.(text.slice(span.start, span.end)) || (joins(span) ? ' ' : '')
  return { text: replaceRanges(text, findings, replacement), findings }
}

function findHiddenHtml(html: string): Span[] {
  const found: Span[] = []
  const open: string[] = []
  const counts = new Map<string, number>()
  let hidden: { start: number; depth: number } | undefined
  const pop = (end: number): string => {
    const name = open.pop() as string
    counts.set(name, (counts.get(name) as number) - 1)
    if (hidden?.depth === open.length) {
      found.push({ type: 'hidden-element', start: hidden.start, end })
      hidden = undefined
    }
    return name
  }
  readHtml(html, {
    open(tag: Tag): void {
      const { name, start, end } = tag
      if (CLOSED_BY_SIBLING.has(name) && open.at(-1) === name) pop(start)
      const empty = VOID.has(name) || (Boolean(counts.get('svg')) && html[end - 2] === '/')
      if (!hidden && isHidden(tag)) {
        if (empty) found.push({ type: 'hidden-element', start, end })
        else hidden = { start, depth: open.length }
      }
      if (empty) return
      open.push(name)
      counts.set(name, (counts.get(name) ?? 0) + 1)
    },
    close(name: string, { start, end }: Range): void {
      if (!counts.get(name)) return
      while (open.at(-1) !== name) pop(start)
      pop(end)
    },
    comment(range: Range): void {
      if (!hidden) found.push({ type: 'html-comment', ...range })
    },
  })
  while (open.length > 0) pop(html.length)
  return found
}

function isHidden({ name, attributes }: Tag): boolean {
  if (name === 'template' || attributes.has('hidden')) return true
  if (name === 'input' && attributes.get('type')?.toLowerCase() === 'hidden') return true
  if (attributes.get('width') === '0' || attributes.get('height') === '0') return true
  const style = attributes.get('style')?.replace(/\s+|\/\*.*?(?:\*\/|$)/gs, '')
  return style !== undefined && HIDING_STYLE.test(style.toLowerCase())
}
