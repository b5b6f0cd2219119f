import { escapeControls } from '@cordon/inspect'
import { cordonHome, localFabricFile, readLocalFabric } from '@cordon/protocol/local'
import { storedCredentials } from './oauth/credentials.ts'
import { Vault } from './oauth/vault.ts'
import type { Surroundings } from './upstream/connection.ts'

/** This process's environment, sign-ins and log. The log is standard error, since standard output may be the protocol. */
export function surroundings(env: NodeJS.ProcessEnv = process.env): Surroundings {
  const vault = new Vault(env)
  return {
    env,
    hidden: [cordonHome(env), env.CORDON_DATA, readLocalFabric(localFabricFile(env))?.data].filter(
      (folder) => folder !== undefined,
    ),
    log: (server, line) => console.error(`cordon mcp: ${server}: ${escapeControls(line)}`),
    authorize: (entry) =>
      Object.keys(entry.headers).some((name) => name.toLowerCase() === 'authorization')
        ? undefined
        : storedCredentials(vault, entry),
  }
}
