import { chmodSync, existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { freePort, Part, tempFolder } from './processes.ts'

const program = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin']
  .map((folder) => join(folder, 'pgbouncer'))
  .find(existsSync)

export const hasPgBouncer = program !== undefined
if (!hasPgBouncer && process.env.CI) throw new Error('pgbouncer is not installed')

/** PgBouncer with the settings that it ships with, before the server and for the login of `direct`. */
export async function startPgBouncer(direct: string, { mode = 'transaction', size = 3 } = {}) {
  const [server, port] = [new URL(direct), await freePort()]
  const folder = tempFolder({
    users: `"${server.username}" "${server.password}"\n`,
    'pgbouncer.ini': `[databases]
* = host=127.0.0.1 port=${server.port}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = ${port}
unix_socket_dir =
auth_type = scram-sha-256
auth_file = users
pool_mode = ${mode}
default_pool_size = ${size}
`,
  })
  chmodSync(folder, 0o755)
  // It refuses to run as root.
  const user = process.getuid?.() === 0 ? { uid: 65_534, gid: 65_534 } : {}
  const part = new Part([program, 'pgbouncer.ini'], /process up/, { cwd: folder, ...user })
  await part.start()
  return { part, url: Object.assign(server, { port }).href }
}
