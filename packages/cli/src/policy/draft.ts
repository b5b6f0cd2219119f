import { draftPolicy, fittingPack, type ListedTool } from '@cordon/engine'
import { PACKS } from '@cordon/packs'

/** Drafts contracts, and says if a pack would save the work. */
export async function draft(tools: ListedTool[], server: string | undefined): Promise<string> {
  const fit = fittingPack(tools, PACKS)
  if (fit) {
    const use = server === undefined ? fit.pack : `{ pack: ${fit.pack}, server: ${server} }`
    const count = `${tools.length - fit.missing.length} of these ${tools.length} tools`
    console.log(`The pack ${fit.pack} knows ${count}. If it is for this server, write \`use: [${use}]\` instead.`)
  }
  return draftPolicy(tools)
}
