import { once } from 'node:events'
import { compilePolicy, type Policy, Session } from '@cordon/engine'
import { CordonError, stringifyJson } from '@cordon/protocol'
import { describeFailure } from '../failure.ts'
import { loadPolicySource } from '../policy-folder.ts'
import { accountOf, count, summaryOf, type Tally } from './account.ts'
import { type Played, play, type Send, type Stage } from './play.ts'
import { readRecordings } from './recording.ts'

export interface ReplayOptions {
  policy?: string
  json?: boolean
  live?: boolean
}

const TENANT = 'replay'

/** Prints the verdicts on each recorded run, in the file's order. It is false if a line was not a run. */
export async function replay(file: string, options: ReplayOptions): Promise<boolean> {
  const source = await loadPolicySource(options.policy)
  const policy = compilePolicy(source)
  const stage = options.live ? await (await import('./live.ts')).liveStage(source, TENANT) : memoryStage(policy)
  const tally: Tally = { runs: 0, uninterrupted: 0, allow: 0, ask: 0, deny: 0 }
  let isSound = true
  try {
    for await (const played of playAll(file, stage)) {
      if (played instanceof CordonError) {
        console.error(`cordon: ${describeFailure(played)}`)
        isSound = false
        continue
      }
      count(tally, played)
      await print(options.json ? stringifyJson(played) : `${accountOf(played)}\n`)
    }
  } finally {
    await stage.close()
  }
  if (!options.json) await print(summaryOf(tally))
  return isSound
}

async function* playAll(file: string, stage: Stage): AsyncGenerator<Played | CordonError> {
  const playing: Promise<Played | CordonError>[] = []
  let number = 0
  for await (const recording of readRecordings(file)) {
    const isRun = !(recording instanceof CordonError)
    const played = isRun
      ? stage.open(`run-${++number}`).then((send) => play(recording, send))
      : Promise.resolve(recording)
    // A failure is thrown when its turn comes.
    played.catch(() => {})
    if (playing.push(played) >= stage.width) yield await (playing.shift() as typeof played)
  }
  for (const played of playing) yield await played
}

function memoryStage(policy: Policy): Stage {
  const open = async (name: string): Promise<Send> => {
    const session = new Session(policy, { tenant: TENANT, agent: name, run: name, now: Date.now() })
    return (hook, body) => session.send(hook, body)
  }
  return { open, width: 1, close: async () => {} }
}

async function print(line: string): Promise<void> {
  if (!process.stdout.write(`${line}\n`)) await once(process.stdout, 'drain')
}
