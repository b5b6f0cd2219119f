import { styleText } from 'node:util'

type Style = 'bold' | 'dim' | 'red' | 'green' | 'yellow' | 'cyan'

const WIDTH = 88
const GUTTER = 11

export function paint(style: Style, text: string): string {
  return process.stdout.isTTY && process.stdout.hasColors() ? styleText(style, text) : text
}

export function say(...lines: string[]): void {
  for (const line of lines) console.log(line && `  ${line}`)
}

/** A tag in the margin, and text wrapped beside it. */
export function row(tag: string, style: Style, text: string, textStyle?: Style): void {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - GUTTER - 1}}(?=\\s|$)|\\S+`, 'g')) ?? []
  for (const [index, line] of lines.entries())
    say(paint(style, (index === 0 ? tag : '').padEnd(GUTTER)) + (textStyle ? paint(textStyle, line) : line))
}
