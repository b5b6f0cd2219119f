import { connect } from 'node:net'
import { CordonError } from '@cordon/protocol'

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(port, '127.0.0.1').on('error', () => resolve(false))
    socket.on('connect', () => {
      socket.destroy()
      resolve(true)
    })
  })
}

export function explainBusyPort(error: NodeJS.ErrnoException & { port?: number }): never {
  if (error.code !== 'EADDRINUSE') throw error
  throw new CordonError('conflict', `port ${error.port} is in use; give another with --port, or 0 for a free one`)
}
