import { Name, type ToolSink } from '@cordon/protocol'
import { Document, isMap, visit } from 'yaml'
import { IRREVERSIBLE } from '../call/call.ts'
import type { ArgumentContract } from '../policy/contract.ts'
import type { ListedTool } from './tool-list.ts'

/** Riskiest first. No name gives `NONE`: a name is the server's own claim, and that sink skips every flow check. */
const SINK_WORDS: [ToolSink, string][] = [
  ['EXECUTE', 'exec execute run eval shell bash command deploy install sql'],
  ['PAY', 'pay payment transfer refund purchase buy charge'],
  ['PERMISSION_CHANGE', 'grant revoke permission permissions role invite share password'],
  ['DELETE', 'delete remove drop destroy purge cancel truncate'],
  ['SECRET_ACCESS', 'secret secrets credential credentials token'],
  ['PUBLISH', 'publish push post upload merge'],
  ['SEND', 'send reply forward notify'],
  ['WRITE', 'write create update edit add set move rename append save insert'],
  ['FETCH', 'get read list search find fetch browse download show describe open query'],
]

const ARGUMENT_WORDS: [ArgumentContract, string][] = [
  [{ role: 'destination', kind: 'email' }, 'to cc bcc email emails recipient recipients'],
  [{ role: 'destination', kind: 'url' }, 'url urls uri link endpoint host webhook'],
  [{ role: 'destination', kind: 'iban' }, 'iban'],
  [{ role: 'destination', kind: 'phone' }, 'phone'],
  [{ role: 'target', kind: 'path' }, 'path paths file files filename directory folder'],
  [{ role: 'amount' }, 'amount price'],
  [{ role: 'credential' }, 'password token secret otp'],
  [{ role: 'content' }, 'body text content message subject title description comment query'],
]

const ADVICE = ` Drafted from a list of tools. Sinks and roles are guesses from names, and every tool asks in a tainted run.
 Check each contract, then remove its "approval" line. A tool that only reads from your own systems is "sink: NONE".`

/** A policy with a cautious contract for each tool. What a server says of its tools can only raise their risk. */
export function draftPolicy(tools: ListedTool[]): string {
  const document = new Document(
    { version: 1, tools: new Map(tools.map((tool) => [tool.name, draftContract(tool)])) },
    { aliasDuplicateObjects: false },
  )
  visit(document, {
    Map(_key, map): void {
      map.flow = map.items.length === 0 || (map.has('role') && !isMap(map.get('role')))
    },
  })
  document.commentBefore = ADVICE
  return document.toString({ lineWidth: 0 })
}

function draftContract({ name, inputSchema, annotations }: ListedTool): object {
  const guess = lookUp(SINK_WORDS, wordsOf(name.slice(name.indexOf('/') + 1))) ?? 'EXECUTE'
  const sink = annotations?.destructiveHint && !IRREVERSIBLE.has(guess) ? 'DELETE' : guess
  // A name that reads as a path stays undescribed, and a call that fills it asks.
  const names = Object.keys(inputSchema?.properties ?? {}).filter(
    (key) => Name.safeParse(key).success && /^[\w-]+$/.test(key),
  )
  const args = names.map((key): [string, ArgumentContract] => [
    key,
    lookUp(ARGUMENT_WORDS, wordsOf(key).slice(-1)) ?? { role: 'target', kind: `${key}_id`.replace(/(_id)+$/i, '_id') },
  ])
  return { sink, approval: 'tainted', args: new Map(args) }
}

function wordsOf(name: string): string[] {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/)
}

function lookUp<T>(table: [T, string][], words: string[]): T | undefined {
  return table.find(([, known]) => known.split(' ').some((word) => words.includes(word)))?.[0]
}
