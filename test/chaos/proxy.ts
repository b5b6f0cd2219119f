import { once } from 'node:events'
import { connect, createServer, type Socket } from 'node:net'
import { freePort } from '@cordon/test/processes'

/** Gets what a client sends on one connection, and passes it on with `send`. */
export type Filter = (send: (bytes: Buffer) => void) => (chunk: Buffer) => void

export type Link = Awaited<ReturnType<typeof startLink>>

/** A TCP proxy between two ports on loopback, which can be cut or made to lag. */
export async function startLink(target: number, filter: Filter = (send) => send) {
  const sockets = new Set<Socket>()
  const state = { target, isCut: false, lagMs: 0 }

  const carry = (from: Socket, to: Socket, through: Filter): void => {
    let queue: Promise<unknown> = Promise.resolve()
    const inOrder = (act: () => unknown): void => {
      const due = state.lagMs > 0 && new Promise((resolve) => setTimeout(resolve, state.lagMs))
      queue = queue.then(() => due).then(act)
    }
    sockets.add(from)
    from.on('error', () => {})
    from.on(
      'data',
      through((bytes) => inOrder(() => to.writable && to.write(bytes))),
    )
    from.on('close', () => sockets.delete(from) && inOrder(() => to.destroySoon()))
  }
  const server = createServer({ noDelay: true }, (client) => {
    if (state.isCut) return void client.destroy()
    const upstream = connect({ port: state.target, host: '127.0.0.1', noDelay: true })
    carry(client, upstream, filter)
    carry(upstream, client, (send) => send)
  })
  const port = await freePort()
  await once(server.listen(port, '127.0.0.1').unref(), 'listening')
  return {
    port,
    leadTo: (other: number) => Object.assign(state, { target: other }),
    lag: (ms: number) => Object.assign(state, { lagMs: ms }),
    mend: () => Object.assign(state, { isCut: false, lagMs: 0 }),
    cut(): void {
      state.isCut = true
      for (const socket of sockets) socket.destroy()
    },
  }
}
