import { randomBytes } from 'node:crypto'
import { hasPostgres, startCluster } from '@cordon/test/cluster'
import { startFabric } from '@cordon/test/fabric'
import { expect, onTestFinished, test } from 'vitest'
import { mailTo, POLICY, poisonedRun } from '../fabric/support-desk.ts'
import { smallDisk } from './small-disk.ts'

/** Each starts its own servers. */
const SLOW = { timeout: 400_000 }

/** Fills the disk under a fabric, and checks that all it acknowledged is there once `free` has made room. */
async function outlive(fabric, fill, free) {
  const [token, analyst] = [await fabric.token(), await fabric.token({ role: 'analyst', subject: 'ana' })]
  const run = await poisonedRun(fabric, token)
  const acknowledged = []
  const say = async () => {
    const text = randomBytes(100_000).toString('hex').replace(/.{8}/g, '$& ')
    const { verdict, decisionId, reasons } = await fabric.hook(token, crypto.randomUUID(), 'USER_INPUT', { text })
    if (verdict === 'allow') acknowledged.push(decisionId)
    return verdict === 'allow' ? verdict : reasons[0].code
  }
  const verdictOn = async (to) => (await fabric.hook(token, run, 'PRE_TOOL', mailTo(to))).verdict

  expect(await say()).toBe('allow')
  await fill()
  await expect.poll(say).toBe('unavailable')
  // Small writes find room in pages that exist, until those are full too.
  await expect.poll(() => verdictOn('boss@acme.example'), { interval: 1 }).toBe('deny')
  const since = new Date().toISOString()
  await free()
  await expect.poll(say).toBe('allow')

  const read = (path) => fabric.api(analyst, 'GET', path)
  const published = async () => JSON.stringify(await read(`/v1/events?since=${since}&types=decision`))
  await expect.poll(published).toContain(acknowledged.at(-1))
  // NATS may be restarted once there is room, and requests are denied meanwhile.
  await expect.poll(() => verdictOn('boss@acme.example')).toBe('allow')
  await expect.poll(() => verdictOn('drop@other.example')).toBe('ask')
  for (const id of acknowledged) await expect.poll(async () => (await read(`/v1/entries/${id}`)).status).toBe(200)
}

function diskFor(skip) {
  const disk = smallDisk()
  if (!disk) return skip()
  onTestFinished(disk.remove)
  return disk
}

test.skipIf(!hasPostgres)('a full disk under Postgres denies, and nothing is lost', SLOW, async ({ skip }) => {
  const disk = diskFor(skip)
  const services = ['provenance', 'policy', 'incident']
  const cluster = await startCluster({ policy: POLICY, services, postgresFolder: disk.folder })
  onTestFinished(cluster.stop)
  const postgres = cluster.part('postgres')
  const backends = async () => (await cluster.sql('select pid from pg_stat_activity')).map(({ pid }) => pid)
  let writers
  await outlive(
    cluster,
    async () => {
      writers = [postgres.pid, ...(await backends())]
      disk.fill(writers)
    },
    async () => {
      disk.free(writers)
      // Postgres ends if it cannot write its log, and is then started again as a supervisor would.
      const isUp = () => (postgres.exitCode === null ? backends() : postgres.start().then(backends))
      await expect.poll(isUp).not.toEqual([])
    },
  )
})

test('a full disk under `cordon up` denies, and it recovers by itself', SLOW, async ({ skip }) => {
  const disk = diskFor(skip)
  const fabric = await startFabric({ policy: POLICY, data: disk.folder })
  onTestFinished(() => fabric.part.kill())
  const writers = [fabric.part.pid]
  await outlive(
    fabric,
    () => disk.fill(writers),
    () => disk.free(writers),
  )
})
