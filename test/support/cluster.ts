import { writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import { openDatabase } from '@cordon/ledger'
import { createKeys, natsServerConfig } from '@cordon/runtime'
import { obtainNats } from '../../packages/cli/src/nats/obtain.ts'
import { natsConfigText } from '../../packages/cli/src/nats/server.ts'
import { clientOf, type FabricOptions, policyFolderOf } from './client.ts'
import { queryAs, startPostgres } from './postgres.ts'
import { BIN, childEnv, freePort, Part, tempFolder } from './processes.ts'

export { hasPostgres } from './postgres.ts'

export type TestCluster = Awaited<ReturnType<typeof startCluster>>

/** A NATS server with this configuration. */
export async function startNats(config: object): Promise<{ part: Part; url: string }> {
  const [folder, port] = [tempFolder(), await freePort()]
  await writeFile(
    join(folder, 'nats.conf'),
    natsConfigText({ host: '127.0.0.1', port, jetstream: { store_dir: folder }, ...config }),
  )
  const part = new Part(
    [await obtainNats(process.env.CORDON_NATS_SERVER), '-c', join(folder, 'nats.conf')],
    /Server is ready/,
  )
  await part.start()
  return { part, url: `nats://127.0.0.1:${port}` }
}

/** Each service in a process of its own, on real Postgres and NATS. A name given twice is two replicas. */
export async function startCluster(options: FabricOptions & { services?: string[] } = {}) {
  const [data, policyFolder, port] = [tempFolder(), policyFolderOf(options), await freePort()]
  await createKeys(join(data, 'keys'))
  const [postgres, nats] = await Promise.all([startPostgres(), startNats(natsServerConfig(join(data, 'keys')))])
  await (await openDatabase({ url: postgres.url }, { migrate: true })).close()

  const http = `http://127.0.0.1:${port}`
  const env = { CORDON_HOME: tempFolder() }
  const settings = {
    CORDON_DATA: data,
    CORDON_POLICY: policyFolder,
    CORDON_PUBLIC_URL: http,
    DATABASE_URL: postgres.url,
    NATS_URL: nats.url,
  }
  const serve = (name: string): [string, Part] => {
    const command = [process.execPath, BIN, 'serve', name, '--json', '--port', name === 'api' ? `${port}` : '0']
    return [name, new Part(command, /^\{"http"/m, { env: childEnv({ ...env, ...settings, ...options.env }) })]
  }
  const wanted = options.services ?? ['provenance', 'policy']
  const relay = serve('relay')
  const services = [
    ...['auth', 'api'].filter((name) => !wanted.includes(name)),
    ...wanted.filter((name) => name !== 'relay'),
  ].map(serve)
  const parts: [string, Part][] = [relay, ...services, ['nats', nats.part], ['postgres', postgres.part]]
  const stop = async () => {
    for (const [name, part] of parts) await (name === 'postgres' ? part.stop() : part.kill())
  }
  await Promise.all([relay, ...services].map(([, part]) => part.start())).catch(async (error) => {
    await stop()
    throw error
  })
  return {
    ...clientOf({ http, nats: nats.url, data, env }),
    policyFolder,
    databaseUrl: postgres.url,
    stop,
    part: (name: string, replica = 0) => parts.filter(([own]) => own === name)[replica]?.[1] as Part,
    sql: (text: string, values?: unknown[]) => queryAs(postgres.url, text, values),
    logs: () => parts.map(([, part]) => part.output).join('\n'),
  }
}
