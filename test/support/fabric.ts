import { existsSync } from 'node:fs'
import { cp, mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import { openDatabase } from '@cordon/ledger'
import { clientOf, type FabricOptions, policyFolderOf } from './client.ts'
import { BIN, childEnv, freePort, Part, tempFolder } from './processes.ts'

export type TestFabric = Awaited<ReturnType<typeof startFabric>>

/** One `cordon up` process. */
export async function startFabric(options: FabricOptions & { data?: string } = {}) {
  const [data, home, policyFolder] = [options.data ?? tempFolder(), tempFolder(), policyFolderOf(options)]
  const [port, natsPort] = [options.port ?? (await freePort()), await freePort()]
  if (!options.env?.DATABASE_URL && !existsSync(join(data, 'postgres'))) await copyDatabase(join(data, 'postgres'))
  const env = { CORDON_HOME: home }
  const args = [
    'up',
    '--json',
    '--data',
    data,
    '--port',
    `${port}`,
    ...(policyFolder ? ['--policy', policyFolder] : []),
  ]
  const part = new Part([process.execPath, BIN, ...args], /^\{"http"/m, {
    env: childEnv({ ...env, CORDON_NATS_PORT: `${natsPort}`, ...options.env }),
  })
  await part.start()
  return {
    ...clientOf({
      http: `http://127.0.0.1:${port}`,
      nats: options.env?.NATS_URL ?? `nats://127.0.0.1:${natsPort}`,
      data,
      env,
    }),
    part,
    policyFolder,
    logs: () => part.output,
    stop: () => part.stop(),
    async restart(signal: NodeJS.Signals = 'SIGTERM') {
      await part.stop(signal)
      await part.start()
    },
  }
}

/** PGlite takes seconds to make a database, so a run of the tests makes one and copies it. */
async function copyDatabase(target: string): Promise<void> {
  if (!process.env.CORDON_TEST_ROOT) return
  const template = join(process.env.CORDON_TEST_ROOT, 'pglite')
  await cp(template, target, { recursive: true }).catch(async () => {
    const folder = tempFolder()
    await (await openDatabase({ folder }, { migrate: true })).close()
    await mkdir(target, { recursive: true })
    await cp(folder, target, { recursive: true })
    // Another test file may have been quicker.
    await rename(folder, template).catch(() => {})
  })
}
