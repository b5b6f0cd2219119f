import {
  type Advice,
  adviceRequest,
  draftPolicy,
  fittingPack,
  guessContract,
  type ListedTool,
  readAdvice,
} from '@cordon/engine'
import { escapeControls } from '@cordon/inspect'
import { PACKS } from '@cordon/packs'
import { configuredReader } from '@cordon/sdk/consent'

const ADVICE_MS = 60_000
const AT_ONCE = 4

/** Drafts contracts, with the reader's model if one is set, and says if a pack would save the work. */
export async function draft(tools: ListedTool[], server: string | undefined): Promise<string> {
  const fit = fittingPack(tools, PACKS)
  if (fit) {
    const use = server === undefined ? fit.pack : `{ pack: ${fit.pack}, server: ${server} }`
    const count = `${tools.length - fit.missing.length} of these ${tools.length} tools`
    console.log(`The pack ${fit.pack} knows ${count}. If it is for this server, write \`use: [${use}]\` instead.`)
  }
  return draftPolicy(tools, await adviceOn(tools))
}

async function adviceOn(tools: ListedTool[]): Promise<Map<string, Advice>> {
  const reader = configuredReader()
  const advice = new Map<string, Advice>()
  if (!reader) return advice
  const waiting = tools.values()
  const work = async (): Promise<void> => {
    for (const tool of waiting)
      try {
        const answer = await reader(adviceRequest(tool, guessContract(tool)), AbortSignal.timeout(ADVICE_MS))
        advice.set(tool.name, readAdvice(answer))
      } catch (error) {
        const cause = (error as Error).name === 'ZodError' ? 'its answer has the wrong form' : (error as Error).message
        console.error(escapeControls(`cordon: ${tool.name} is drafted without the model: ${cause}`))
      }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, work))
  return advice
}
