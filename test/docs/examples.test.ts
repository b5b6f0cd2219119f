import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { BUILT_IN_SOURCE, compilePolicy } from '@cordon/engine'
import { readShell } from '@cordon/inspect'
import { describe, expect, test } from 'vitest'
import { parse } from 'yaml'
import { PolicyDocument } from '../../packages/engine/src/policy/document.ts'
import { anchorOf } from './markdown.ts'
import { program } from './program.ts'

const FENCE = /^( *)```(\w*).*\n([\s\S]*?)^ *```$/gm
const isPage = (name) => name.endsWith('.md')
const PAGES = [
  ...readdirSync('.').filter(isPage),
  ...readdirSync('docs', { recursive: true })
    .filter(isPage)
    .map((name) => `docs/${name}`),
]

const textOf = (page) => readFileSync(page, 'utf8')
const proseOf = (page) => textOf(page).replace(FENCE, '')
const fencedIn = (page, language) =>
  Array.from(textOf(page).matchAll(FENCE)).flatMap(([, indent, own, text]) =>
    language.test(own) ? text.replace(new RegExp(`^${indent}`, 'gm'), '') : [],
  )

function anchorsIn(page) {
  const anchors = Array.from(proseOf(page).matchAll(/^#+ (.*)/gm), ([, heading]) => anchorOf(heading))
  const earlier = (anchor, index) => anchors.slice(0, index).filter((other) => other === anchor).length
  return anchors.map((anchor, index) => (earlier(anchor, index) ? `${anchor}-${earlier(anchor, index)}` : anchor))
}

function linksIn(page) {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, 'code')
  const links = Array.from(prose.matchAll(/\]\(([^)\s]+)|(?:src|href)="([^"]+)"|^\[[^\]]+\]: (\S+)/gm))
  return links.map(([, ...targets]) => targets.find(Boolean)).filter((target) => !/^\w+:/.test(target))
}

function leadsNowhere(page, link) {
  const [path, anchor] = link.split('#')
  const file = path ? join(dirname(page), decodeURIComponent(path)) : page
  return !existsSync(file) || (anchor !== undefined && isPage(file) && !anchorsIn(file).includes(anchor))
}

/** A block is policy if any of its keys is, so that one misspelt key does not hide it from the check. */
function policiesIn(page) {
  const isPolicy = (text) => Object.keys(parse(text) ?? {}).some((key) => key in PolicyDocument.shape)
  return fencedIn(page, /^ya?ml$/).filter(isPolicy)
}

function faultsOfPolicy(text) {
  const isWhole = /^version:/m.test(text)
  try {
    compilePolicy({ ...BUILT_IN_SOURCE, files: { 'cordon.yaml': isWhole ? text : `${text}\nversion: 1` } })
    return []
  } catch (error) {
    return error.message.split('\n')
  }
}

/** The words after each `cordon` that starts a command, in shell blocks and in code spans. */
function commandsIn(page) {
  const lines = fencedIn(page, /^(sh|bash|console|)$/).flatMap((text) => text.replaceAll('\\\n', ' ').split('\n'))
  const spans = Array.from(proseOf(page).matchAll(/`([^`]+)`/g), ([, span]) => span.replace(/\s+/g, ' '))
  const start =
    /(?:^|[$|;&] |\$\(|npx |\w=\S+ |node bin\/)cordon(?:-fabric|\.js)? (?=[a-z-])((?:\$\([^)]*\)|[^#|;&)])*)/g
  const wordsOf = (rest) => {
    const { commands } = readShell(`cordon ${rest}`)
    return commands?.[0].argv.slice(1).map(({ text }) => text) ?? rest.trim().split(/\s+/)
  }
  return [...lines, ...spans].flatMap((line) => Array.from(line.matchAll(start), ([, rest]) => wordsOf(rest)))
}

function faultOfCommand(words, command = program) {
  const [word, ...rest] = words
  if (word === undefined || word === '--') return undefined
  const below = command.commands.find((one) => [one.name(), ...one.aliases()].includes(word))
  const usual = command.commands.find((one) => one.name() === command._defaultCommandName)
  if (below) return faultOfCommand(rest, below)
  if (usual && word.startsWith('-')) return faultOfCommand(words, usual)
  const flag = /^\[?(--?[a-z][\w-]*)/.exec(word)?.[1]
  if (flag) {
    const flags = ['--help', '-h', '--version', ...command.options.flatMap(({ long, short }) => [long, short])]
    return flags.includes(flag) ? faultOfCommand(rest, command) : `${command.name()} has no option ${flag}`
  }
  const isArgument = command.commands.length === 0 || !/^[a-z][a-z-]*$/.test(word)
  return isArgument ? faultOfCommand(rest, command) : `${command.name()} has no command ${word}`
}

describe.each(PAGES)('%s', (page) => {
  test('every relative link leads to a file, and to a heading in it', () => {
    expect(linksIn(page).filter((link) => leadsNowhere(page, link))).toEqual([])
  })

  test('every policy example compiles', () => {
    expect(policiesIn(page).flatMap(faultsOfPolicy)).toEqual([])
  })

  test('every command line names real commands and options', () => {
    expect(commandsIn(page).flatMap((words) => faultOfCommand(words) ?? [])).toEqual([])
  })
})

test('the checks find what there is to check, and can fail', () => {
  expect(PAGES.flatMap(linksIn).length).toBeGreaterThan(100)
  expect(PAGES.flatMap(policiesIn).length).toBeGreaterThan(10)
  expect(PAGES.flatMap(commandsIn).filter((words) => words.includes('--role')).length).toBeGreaterThan(2)
  expect(['none.md', 'policy.md#none', '#none'].every((link) => leadsNowhere('docs/rules.md', link))).toBe(true)
  expect(faultsOfPolicy('tools: { a: { sinc: NONE } }')).not.toEqual([])
  expect([faultOfCommand(['policy', 'none']), faultOfCommand(['up', '--none'])]).not.toContain(undefined)
})
