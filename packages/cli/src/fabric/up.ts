import { issueConsoleLink, type Settings, together } from '@cordon/runtime'
import { localUser } from '../commands/console.ts'
import { shellWord } from '../options.ts'
import { loadDefaultPolicy } from './default-policy.ts'
import { keepLocalFile } from './local-file.ts'
import { stopOnSignal } from './stack.ts'
import { startWholeFabric, type WholeFabric } from './whole.ts'

export async function up(settings: Settings, { json }: { json?: boolean }): Promise<void> {
  const policy = await loadDefaultPolicy(settings)
  if (!json) console.log('Starting Cordon…')
  const whole = await startWholeFabric(settings, policy)
  stopOnSignal(together(await keepLocalFile(whole), whole))
  console.log(json ? JSON.stringify({ http: whole.http, nats: whole.nats }) : await welcome(whole))
}

async function welcome({ http, nats, fabric: { settings, keys } }: WholeFabric): Promise<string> {
  const you = { tenant: 'local', role: 'admin', subject: localUser() }
  return `
Cordon is running. Ctrl-C stops it.

  API     ${http}  (described at /openapi.json)
  NATS    ${nats}
  Data    ${settings.data}
  Policy  ${settings.policy ?? 'built in: it knows only the tools of coding agents; give --policy DIR for your own'}

Open the console. The link works once; \`cordon console\` makes another.

  ${await issueConsoleLink(keys, settings.publicUrl ?? http, you)}

Next, in another terminal:

  cordon demo                   see a leak being held
  cordon install claude-code    protect a coding agent
  cordon token --data ${shellWord(settings.data)} --role admin --subject YOU
                                a credential for CORDON_TOKEN; agents on this machine need none
`
}
