import type { Policy, PolicySource } from '@cordon/engine'
import { compileSecrets, maskText } from '@cordon/inspect'
import { readOwnPolicy, readPolicyInForce } from '@cordon/ledger'
import { PACKS } from '@cordon/packs'
import { diffPolicy, getPolicy, PLATFORM_TENANT, type Principal, pushPolicy, resetPolicy } from '@cordon/protocol'
import {
  compileAside,
  decryptPolicy,
  type Fabric,
  type Running,
  serveOperation,
  storePolicy,
  together,
} from '@cordon/runtime'
import type { z } from 'zod'
import { diffRuns } from './diff.ts'

type Summary = z.output<typeof pushPolicy.output>
type Draft = Pick<PolicySource, 'files' | 'secrets'>

export function servePolicies(fabric: Fabric): Running {
  return together(
    serveOperation(fabric, getPolicy, (_input, { tenant }) => show(fabric, tenant)),
    serveOperation(fabric, pushPolicy, async (draft, admin) => put(fabric, admin, await sourceOf(fabric, draft))),
    serveOperation(fabric, resetPolicy, (_input, admin) => put(fabric, admin, undefined)),
    serveOperation(fabric, diffPolicy, async (input, { tenant }) =>
      diffRuns(fabric, tenant, await compileAside(await sourceOf(fabric, input)), input),
    ),
  )
}

/** The packs and the protected folders are the fabric's, whatever a tenant sends. */
async function sourceOf({ db, keys }: Fabric, { files, secrets }: Draft): Promise<PolicySource> {
  const { protectedPaths } = decryptPolicy(keys, await db.platform((tx) => readOwnPolicy(tx, PLATFORM_TENANT)))
  return { files, secrets, packs: PACKS, protectedPaths }
}

async function put(fabric: Fabric, { tenant, subject }: Principal, source: PolicySource | undefined): Promise<Summary> {
  await storePolicy(fabric, { tenant, actor: subject }, source)
  const { files: _, ...summary } = await show(fabric, tenant)
  return summary
}

export async function policyOf({ db, keys }: Fabric, tenant: string): Promise<Policy> {
  return compileAside(decryptPolicy(keys, await db.platform((tx) => readPolicyInForce(tx, tenant))))
}

async function show({ db, keys }: Fabric, tenant: string): Promise<z.output<typeof getPolicy.output>> {
  const stored = await db.platform((tx) => readPolicyInForce(tx, tenant))
  const source = decryptPolicy(keys, stored)
  const policy = await compileAside(source)
  const files = Object.entries(source.files).map(([name, text]) => [name, withoutCanaries(text, policy)])
  return {
    version: stored?.version ?? policy.version,
    mode: policy.document.mode,
    own: stored?.tenant === tenant,
    files: Object.fromEntries(files),
  }
}

/** The default policy is shown to every tenant, and a canary that is known catches nobody. */
function withoutCanaries(text: string, { document }: Policy): string {
  const canaries = compileSecrets(document.canaries.map((value) => ({ value, type: 'canary' })))
  return maskText(text, { detectors: [canaries], formats: false }).text
}
