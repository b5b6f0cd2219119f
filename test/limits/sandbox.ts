import { mkdirSync, utimesSync, writeFileSync } from 'node:fs'
import { listSnapshots, planFor, searchableCredentials, takeSnapshot } from '@cordon/gateway-sandbox'
import { tempFolder } from '@cordon/test/processes'
import { vi } from 'vitest'
import { projectFolder } from '../../gateways/sandbox/src/folders.ts'
import { hasEnded } from '../../gateways/sandbox/src/keeper.ts'
import { FIXED, list, OK, outcomeOf } from './check.ts'

function newProject() {
  vi.stubEnv('CORDON_HOME', tempFolder())
  return tempFolder()
}

/** Takes a snapshot of each content in turn, and says whether the first is still there. */
function keepsFirst(contents) {
  const folder = newProject()
  for (const content of contents) {
    writeFileSync(`${folder}/a`, content)
    takeSnapshot(folder)
  }
  return listSnapshots(folder)[0].id === 1 ? OK : 'dropped'
}

export const SANDBOX = {
  surveyFolders: {
    usual: 100,
    lowered: 5,
    past: 'too_large',
    at(count) {
      const folder = newProject()
      for (let made = 1; made < count; made++) mkdirSync(`${folder}/${made}`)
      return outcomeOf(() => searchableCredentials(planFor(folder), folder, false))
    },
  },
  sandboxIdleMs: {
    usual: 600_000,
    past: 'ended',
    at: (idle) => (hasEnded(tempFolder({ session: '' }), idle) ? 'ended' : OK),
  },
  snapshotBytes: {
    usual: 100_000,
    lowered: 100,
    past: 'large',
    at(bytes) {
      const folder = newProject()
      writeFileSync(`${folder}/large`, 'a'.repeat(bytes - 10))
      writeFileSync(`${folder}/small`, 'a'.repeat(10))
      return takeSnapshot(folder).skipped[0]?.replace(/.*\//, '') ?? OK
    },
  },
  snapshotsKept: {
    usual: FIXED,
    lowered: 2,
    past: 'dropped',
    at: (count) => keepsFirst(list(count + 10, (n) => 'a'.repeat(n))),
  },
  snapshotGrowthBytes: {
    usual: 100_000,
    lowered: 100,
    past: 'dropped',
    at: (bytes) => keepsFirst(['first', 'a'.repeat(bytes - 10), 'b'.repeat(10)]),
  },
  snapshotDays: {
    usual: FIXED,
    past: 'dropped',
    at(days) {
      const folder = newProject()
      takeSnapshot(folder)
      const usedAt = Date.now() / 1000 - days * 86_400 + 600
      utimesSync(`${projectFolder(folder)}/snapshots`, usedAt, usedAt)
      takeSnapshot(tempFolder())
      return listSnapshots(folder).length > 0 ? OK : 'dropped'
    },
  },
}
