import { writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { z } from 'zod'
import { GUARANTEES, type Guarantee } from './checker.ts'
import { Random } from './random.ts'
import { startRig } from './rig.ts'
import { endure, sabotage } from './rounds.ts'

const Count = (usual: number) => z.coerce.number().int().min(0).default(usual)
const Options = z.object({
  seed: z.string().default('1'),
  calls: Count(500_000),
  faults: Count(250),
  width: Count(48).refine((width) => width > 0),
  minutes: Count(120),
})

const flags = Object.fromEntries(Options.keyof().options.map((name) => [name, { type: 'string' as const }]))
const options = Options.parse(parseArgs({ options: flags }).values)
setTimeout(() => {
  console.error(`The run did not end within ${options.minutes} minutes.`)
  process.exit(1)
}, options.minutes * 60_000)

const random = new Random(options.seed)
const rig = await startRig(random)
process.on('exit', (code) => {
  if (code === 0) return
  const file = join(tmpdir(), `cordon-chaos-${process.pid}.log`)
  writeFileSync(
    file,
    rig.logs().reduce((all, { name, output }) => `${all}== ${name}\n${output}`, ''),
  )
  console.error(`The logs of all processes are in ${file}`)
})
const nats = await rig.inspectNats()
let isSound = true

const { counts, breaches } = await endure({ rig, nats, random }, options)
console.table(counts)
for (const [name, [promise]] of Object.entries(GUARANTEES)) {
  const found = breaches[name as Guarantee]
  console.log(found.length === 0 ? `held    ${promise}` : `BROKEN  ${promise}, ${found.length} times`)
  for (const breach of found.slice(0, 10)) console.log(`          ${breach}`)
  isSound &&= found.length === 0
}

for (const name of isSound ? (Object.keys(GUARANTEES) as Guarantee[]) : []) {
  const { how, breach } = await sabotage({ rig, nats, random }, name)
  console.log(breach ? `caught  ${how}: ${breach}` : `MISSED  ${how}`)
  isSound &&= breach !== undefined
}

await rig.stop()
process.exit(isSound ? 0 : 1)
