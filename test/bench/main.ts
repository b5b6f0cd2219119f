import { cpus, totalmem } from 'node:os'
import { parseArgs } from 'node:util'
import { formatRow, HEADER, holds, type Row, type Section } from './rows.ts'
import { adapters } from './sections/adapters.ts'
import { commands } from './sections/commands.ts'
import { context } from './sections/context.ts'
import { crowd } from './sections/crowd.ts'
import { decisions } from './sections/decisions.ts'
import { fairness } from './sections/fairness.ts'
import { footprint } from './sections/footprint.ts'
import { gateway } from './sections/gateway.ts'
import { growth } from './sections/growth.ts'
import { history } from './sections/history.ts'
import { hooks } from './sections/hooks.ts'
import { incidents } from './sections/incidents.ts'
import { memory } from './sections/memory.ts'
import { messages } from './sections/messages.ts'
import { proxy } from './sections/proxy.ts'
import { pure } from './sections/pure.ts'
import { results } from './sections/results.ts'
import { sandbox } from './sections/sandbox.ts'
import { scans } from './sections/scans.ts'
import { shim } from './sections/shim.ts'
import { tasks } from './sections/tasks.ts'

const SECTIONS: Record<string, Section> = {
  decisions,
  crowd,
  fairness,
  tasks,
  pure,
  scans,
  growth,
  history,
  results,
  hooks,
  context,
  memory,
  messages,
  adapters,
  shim,
  sandbox,
  gateway,
  proxy,
  commands,
  incidents,
  footprint,
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { check: { type: 'boolean' } } })
const unknown = positionals.find((name) => !Object.hasOwn(SECTIONS, name))
if (unknown) throw new Error(`there is no section ${unknown}; there are: ${Object.keys(SECTIONS).join(', ')}`)

console.log(
  `${cpus().length} cores of ${cpus()[0]?.model}, ${Math.round(totalmem() / 2 ** 30)} GB, Node ${process.version}\n\n${HEADER}`,
)
const rows: Row[] = []
for (const name of positionals.length > 0 ? positionals : Object.keys(SECTIONS)) {
  const start = performance.now()
  for await (const row of SECTIONS[name]()) {
    rows.push(row)
    console.log(formatRow(row))
  }
  console.error(`(${name} took ${Math.round((performance.now() - start) / 1000)} s)`)
}

const targets = rows.filter(({ target }) => target)
const missed = targets.filter((row) => !holds(row)).map(({ measure }) => measure)
console.log(
  `\n${targets.length - missed.length} of ${targets.length} targets met${missed.length > 0 ? `; missed: ${missed.join('; ')}` : ''}`,
)
process.exit(values.check && missed.length > 0 ? 1 : 0)
