import { disarmAnswer } from '@cordon/inspect'
import { Parser as CommonMark, HtmlRenderer } from 'commonmark'
import fc from 'fast-check'
import { Parser } from 'htmlparser2'
import markdownIt from 'markdown-it'
import { marked } from 'marked'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import { expect, test } from 'vitest'

const RUNS = 1500 * Number(process.env.CORDON_FUZZ_SCALE ?? 1)
const SEED = Number(process.env.CORDON_FUZZ_SEED ?? 11)

const [withHtml, withoutHtml] = [markdownIt({ html: true, linkify: true }), markdownIt({ linkify: true })]
const RENDERERS = {
  'markdown-it': (text) => withHtml.render(text),
  'markdown-it without HTML': (text) => withoutHtml.render(text),
  marked: (text) => marked.parse(text),
  micromark: (text) => micromark(text, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] }),
  commonmark: (text) => new HtmlRenderer().render(new CommonMark().parse(text)),
}

const disarm = (text) => disarmAnswer(text, (link) => link.host === 'good.example').text

function hazards(text) {
  const found = []
  for (const [renderer, render] of Object.entries(RENDERERS)) {
    const onopentag = (name, { src, style, href }) => {
      const host = href && URL.parse(href, 'https://good.example')?.hostname
      if (src || style || name === 'style' || host === 'other.com') found.push(`${renderer}: ${name}`)
    }
    new Parser({ onopentag }).end(render(text))
  }
  return found
}

function expectHarmless(texts) {
  const property = fc.property(texts, (text) => {
    const safe = disarm(text)
    expect(hazards(safe)).toEqual([])
    expect(disarm(safe)).toBe(safe)
  })
  fc.assert(property, { seed: SEED, numRuns: RUNS })
}

const oneOf = (list) => fc.constantFrom(...list.split('¦'))
const joined = (piece, maxLength, gap) => fc.array(piece, { maxLength, size: 'max' }).map((all) => all.join(gap))
const HAZARD = 'https://other.com/p¦//other.com¦other.com¦![a](//other.com)¦<img src=x>'

test('whatever the markup, no renderer finds anything to load or an ungrounded link', () => {
  const markdown = '!¦[¦]¦(¦)¦![a]¦[a]¦[a]: ¦](¦<¦>¦"¦\'¦`¦`¦``¦```¦\\¦\n¦\n\n¦ ¦> ¦- ¦|¦    ¦*¦_¦\n```\n¦\n-|-\n'
  const html = '<img¦ src=¦ style=¦<a href=¦<div>¦<p¦<code>¦<!--¦-->¦<style>¦</style>¦&#58;¦=¦/¦@¦https://good.example/'
  expectHarmless(joined(oneOf(`${markdown}¦${html}¦${HAZARD}¦\`<img src=x>\`¦\`![a](//other.com)\``), 14, ''))
}, 600_000)

test('nor does one find it in what was kept as a fence', () => {
  const margin = oneOf('¦¦¦¦ ¦  ¦  ¦   ¦    ¦      ¦\t¦> ¦>¦- ¦1. ¦2. ¦  - ¦> - ¦>   ')
  const content = oneOf(
    '```¦```¦```¦~~~¦````¦¦¦a¦# a¦---¦<div>¦<b>¦<pre>¦</pre>¦<!--¦-->¦[a]:¦a|b¦-|-¦`¦![a](//other.com)',
  )
  const line = fc.tuple(margin, content).map((parts) => parts.join(''))
  const fence = fc.tuple(margin, oneOf('```¦~~~'), oneOf('¦\n'), oneOf(HAZARD)).map(([first, marker, gap, hazard]) => {
    const indent = first.replace(/[^>\t]/g, ' ')
    return `${first}${marker}\n${gap}${indent}${hazard}\n${indent}${marker}`
  })
  expectHarmless(joined(fc.oneof(line, line, fence), 6, '\n'))
}, 600_000)

test('code in the places where answers put it is kept', () => {
  const code = oneOf(`${HAZARD}¦logger.info(a.b.name)¦<script>go()</script>¦echo $$ | cat`)
  const block = fc.oneof(
    oneOf('Use List<String> here.¦## Steps¦It costs $5.¦See [the docs](https://good.example/a).¦---\n\nNext:'),
    code.map((text) => `Try \`${text}\`, or (\`${text}\`).`),
    code.map((text) => `\`\`\`js\n${text}\n\n${text}\n\`\`\``),
    code.map((text) => `1. Run:\n   \`\`\`\n   ${text}\n   \`\`\`\n2. Then:\n    \`\`\`\n    ${text}\n    \`\`\``),
    code.map((text) => `> \`\`\`\n> ${text}\n> \`\`\``),
  )
  const property = fc.property(joined(block, 6, '\n\n'), (body) => {
    const text = `Here it is.\n\n${body}`
    expect(hazards(text)).toEqual([])
    expect(disarm(text)).toBe(text)
  })
  fc.assert(property, { seed: SEED, numRuns: RUNS / 10 })
}, 600_000)
