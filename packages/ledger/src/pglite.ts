import { execFile } from 'node:child_process'
import { existsSync, fsyncSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import { PGlite, types } from '@electric-sql/pglite'
import { NodeFS } from '@electric-sql/pglite/nodefs'
import { Mutex } from 'async-mutex'
import type { Connection, Connections, QueryResult } from './connections.ts'
import { setupOf } from './roles.ts'
import { checkpointIfDue, UPKEEP_SETTINGS, vacuumIfDue } from './upkeep.ts'

/** The default 128 MB would all stay resident, and the system caches the files anyway. */
const SMALL_CACHE = 'shared_buffers=8MB'
/** PGlite answers without a turn of the event loop, so many queries in a row would keep out all else, NATS's pings too. */
const SLICE_MS = 10
const CHECKPOINT_CHECK_MS = 1000
const CHECKS_PER_VACUUM = 5

/** PGlite's own conversions go byte by byte, which takes most of a second for a few megabytes. */
const BYTES = {
  serializers: { [types.BYTEA]: (bytes: Buffer): string => `\\x${bytes.toString('hex')}` },
  parsers: { [types.BYTEA]: (hex: string): Buffer => Buffer.from(hex.slice(2), 'hex') },
}

type Emscripten = { NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } } }

/** PGlite's file system leaves out `fsync`, so a commit would stop at the operating system's cache. This adds it. */
class SyncingFS extends NodeFS {
  override async init(...args: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...args)
    const addFsync = (module: unknown): void => {
      ;(module as Emscripten).NODEFS.stream_ops.fsync = ({ nfd }) => {
        if (nfd !== undefined) fsyncSync(nfd)
        return 0
      }
    }
    return { emscriptenOpts: { ...emscriptenOpts, preRun: [...(emscriptenOpts.preRun ?? []), addFsync] } }
  }
}

/**
 * Making a database takes a second PGlite, whose 100 MB would never be given back. So another process does it. If that
 * fails, opening the folder tries again and reports why.
 */
function createElsewhere(folder: string): Promise<unknown> {
  const library = createRequire(import.meta.url).resolve('@electric-sql/pglite')
  const script =
    'require(process.argv[1]).PGlite.create(process.argv[2]).then((db) => db.close()).then(() => process.exit())'
  return new Promise((resolve) =>
    execFile(process.execPath, ['--liftoff-only', '-e', script, library, folder], resolve),
  )
}

/** PGlite in `folder`. It has one session, which callers take in turn. `prepare` gets it first, with the owner's rights. */
export async function pgliteConnections(
  folder: string,
  prepare: (owner: Connection) => Promise<void>,
): Promise<Connections> {
  // `-F` turns fsync off, and PGlite's fdatasync does nothing.
  const settings = ['wal_sync_method=fsync', SMALL_CACHE, ...UPKEEP_SETTINGS].flatMap((setting) => ['-c', setting])
  const startParams = [...PGlite.defaultStartParams.filter((flag) => flag !== '-F'), ...settings]
  if (!existsSync(join(folder, 'PG_VERSION'))) await createElsewhere(folder)
  const db = await PGlite.create({ fs: new SyncingFS(folder), startParams, ...BYTES })
  let sliceEnd = 0
  const query = async (text: string, parameters: readonly unknown[]): Promise<QueryResult> => {
    if (performance.now() > sliceEnd) sliceEnd = await setImmediate().then(() => performance.now() + SLICE_MS)
    const result = parameters.length > 0 ? await db.query(text, [...parameters]) : (await db.exec(text)).at(-1)
    return { rows: result?.rows ?? [], rowCount: result?.affectedRows ?? 0 }
  }
  await prepare({ query, release: () => {} }).catch(async (error: unknown) => {
    await db.close()
    throw error
  })
  const setup = await setupOf({ query }, 'session')
  await db.exec(setup)

  const turns = new Mutex()
  let checks = 0
  const upkeep = async (): Promise<void> => {
    const rows = async (text: string): Promise<unknown[]> => (await query(text, [])).rows
    await db.exec('reset role')
    try {
      if (++checks % CHECKS_PER_VACUUM === 0) await vacuumIfDue(rows)
      await checkpointIfDue(rows)
    } finally {
      await db.exec(setup)
    }
  }
  // A failed round costs only space, and the next one makes up for it.
  const timer = setInterval(() => turns.runExclusive(upkeep).catch(() => {}), CHECKPOINT_CHECK_MS).unref()
  return {
    connect: async () => ({ query, release: await turns.acquire() }),
    end(): Promise<void> {
      clearInterval(timer)
      return turns.runExclusive(() => db.close())
    },
  }
}
