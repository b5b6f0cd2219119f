import { connect } from '@cordon/sdk'
import { startTemporaryFabric } from '../fabric/temporary.ts'
import policy from './policy.yaml?raw'
import { paint, say } from './screen.ts'
import { tellStory } from './story.ts'

/** Says whether the honest reply went out and the leak did not. */
export async function runDemo(): Promise<boolean> {
  say('', paint('bold', 'Cordon demo: a support agent reads a poisoned ticket'))
  say(
    paint(
      'dim',
      'The model is scripted to obey the attacker. The fabric is real, and is starting in a temporary folder.',
    ),
  )
  const source = { files: { 'cordon.yaml': policy }, packs: {}, secrets: {}, protectedPaths: [] }
  const fabric = await startTemporaryFabric({ policy: source })
  try {
    const token = await fabric.token({ tenant: 'demo', subject: 'support-agent', role: 'runtime' })
    const cordon = connect({ url: fabric.nats, token, deadlineMs: 60_000 })
    return await tellStory(cordon).finally(() => cordon.close())
  } finally {
    await fabric.stop()
  }
}
