import { connect } from 'cordon-fabric'

const run = connect().run('run')
const add = run.tool('add', async (args: { a: number; b: number }) => args.a + args.b)

export const sum: number = await add({ a: 1, b: 2 })
export const verdict: 'allow' | 'ask' | 'deny' = (await run.hook('POST_MODEL', { text: '' })).verdict

// @ts-expect-error: a wrapped tool keeps its parameters
await add({ a: 'one', b: 2 })
// @ts-expect-error: a hook's body is typed
await run.hook('PRE_TOOL', { tool: 'add' })
