import { type ChildProcess, spawn } from 'node:child_process'
import type { Socket } from 'node:net'

/**
 * Ends `child` when this process ends, even by SIGKILL. A shell waits on a pipe from here: a line means that the child
 * has ended by itself, and the end of the pipe means that we have.
 */
export function tether<Child extends ChildProcess>(child: Child, signal = 'TERM'): Child {
  if (child.pid === undefined) return child
  const script = 'read -r _ || { kill -s "$1" "$2"; kill -s CONT "$2"; }'
  const watcher = spawn('/bin/sh', ['-c', script, 'tether', signal, String(child.pid)], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
  })
  watcher.unref()
  ;(watcher.stdin as Socket).on('error', () => {}).unref()
  child.once('exit', () => watcher.stdin.end('\n'))
  return child
}
