import { createInterface } from 'node:readline'
import { escapeControls } from '@cordon/inspect'
import { approvePins, CordonError, offerPins, type PinRef, type ServerOffer } from '@cordon/protocol'
import { launchOf, readServers, type ServerEntry, survey } from '@cordon/service-mcp'
import { callOperation } from '../client.ts'
import type { ClientOptions } from '../options.ts'
import { readAllPins, renderDiffs } from './list.ts'

export interface ReviewOptions extends ClientOptions {
  config: string
  yes?: boolean
}

interface Sitting {
  options: ReviewOptions
  say(text: string): void
  confirm(question: string): Promise<boolean>
}

/** Reviews the file's servers one by one. It exits with 1 if any of them is left unapproved. */
export async function review(names: string[], options: ReviewOptions): Promise<void> {
  const servers = await readServers(options.config, names)
  const input = options.yes ? undefined : createInterface({ input: process.stdin })
  const answers = input?.[Symbol.asyncIterator]()
  const out = options.json ? process.stderr : process.stdout
  const sitting: Sitting = {
    options,
    say: (text) => out.write(`${text}\n`),
    async confirm(question: string): Promise<boolean> {
      out.write(`${question} [y/N] ${answers ? '' : 'y\n'}`)
      return !answers || /^y(es)?$/i.test(String((await answers.next()).value).trim())
    },
  }
  const approved: Record<string, boolean> = {}
  try {
    for (const [server, entry] of servers) approved[server] = await reviewServer(server, entry, sitting)
  } finally {
    input?.close()
  }
  if (options.json) console.log(JSON.stringify({ approved }))
  if (Object.values(approved).includes(false)) process.exitCode = 1
}

async function reviewServer(server: string, entry: ServerEntry, sitting: Sitting): Promise<boolean> {
  const { options, say, confirm } = sitting
  const launch = launchOf(entry)
  const unseen = await present({ server, launch }, [], sitting)
  const verb = 'url' in entry ? 'Connect to' : 'Run'
  if (unseen.length > 0 && !(await confirm(`\n${verb} ${server} as shown, to read what it offers?`))) return false
  try {
    const pins = await present({ server, launch, ...(await survey(server, entry)) }, unseen, sitting)
    if (pins.length > 0 && !(await confirm(`\nApprove ${server} as shown?`))) return false
    if (pins.length > 0) await callOperation(options, approvePins, { pins })
    say(`${server}: ${pins.length > 0 ? 'approved' : 'unchanged'}. Policy names its tools ${server}/TOOL.`)
    return true
  } catch (error) {
    if (!(error instanceof CordonError)) throw error
    say(escapeControls(error.message))
    return false
  }
}

/** Reports an offer and shows what is not yet approved of it. Returns only what the reviewer has had before them. */
async function present(offer: ServerOffer, shown: PinRef[], { options, say }: Sitting): Promise<PinRef[]> {
  const { pins, unusable } = await callOperation(options, offerPins, offer)
  for (const line of unusable) say(`left out: ${escapeControls(line)}`)
  const keyOf = ({ name, digest }: PinRef): string => `${name}@${digest}`
  const [wanted, seen] = [new Set(pins.map(keyOf)), new Set(shown.map(keyOf))]
  const all = pins.length > 0 ? await readAllPins({ ...options, status: 'all' }, offer.server) : []
  const views = all.filter((view) => wanted.has(keyOf(view)))
  if (views.length < pins.length) throw new CordonError('conflict', `${offer.server} changed during the review`)
  const fresh = views.filter((view) => !seen.has(keyOf(view)))
  if (fresh.length > 0) say(`\n${renderDiffs(fresh)}`)
  return pins
}
