import type { Context, Outcome } from '@cordon/engine'
import { type ApprovalsTable, reachKey, type Tx, vaultOf, withApprovals } from '@cordon/ledger'
import type { ApprovalFacts, Note, Principal } from '@cordon/protocol'
import type { Aliases } from '@cordon/protocol/aliases'
import { type Insertable, sql, type UpdateObject } from 'kysely'

type RowChange = UpdateObject<{ approvals: ApprovalsTable }, 'approvals'>
type Actor = Pick<Principal, 'tenant'> & Partial<Principal>

/** The inbox's row for the request that an outcome opened, if it opened one. */
export function inboxRow(
  { opened, call, decision }: Outcome<'PRE_TOOL'>,
  context: Context,
  aliases: Aliases,
): Insertable<ApprovalsTable> | undefined {
  if (!opened) return undefined
  const { id, tool, digest, policy, needed, coverage, expiresAt } = opened.request
  const { tenant, run, agent, now } = context
  return {
    tenant,
    id,
    run,
    agent,
    tool,
    digest,
    policy,
    needed,
    sink: call?.sink ?? null,
    status: 'pending',
    codes: [...new Set(decision.reasons.map(({ code }) => code))],
    reach: opened.reach.map(([scope, target]) => reachKey(aliases, scope, target)),
    grantable: coverage !== undefined,
    created_at: new Date(now),
    expires_at: new Date(expiresAt),
  }
}

/** Makes the inbox say what an entry's notes say. */
export async function mirror(tx: Tx, notes: Note[], actor: Actor): Promise<void> {
  for (const { type, data } of notes) {
    if (type !== 'approval' || data.action === 'requested') continue
    const update = withApprovals(tx)
      .updateTable('approvals')
      .set(changeOf(data, actor, vaultOf(tx).aliases(actor.tenant)))
    await update.where('tenant', '=', actor.tenant).where('id', '=', data.id).execute()
  }
}

function changeOf(
  { action, uses, expiresAt }: ApprovalFacts,
  { subject = '', credential = '' }: Actor,
  aliases: Aliases,
): RowChange {
  // Revoking the credential that gave an approval or a grant voids it.
  const reach = sql<string[]>`array_append(reach, ${reachKey(aliases, 'credential', credential)})`
  const closing: RowChange = {
    closed_by: subject,
    grant_status: sql`case when grant_status = 'active' then 'revoked' else grant_status end`,
  }
  switch (action) {
    case 'endorsed':
    case 'approved':
      return {
        reach,
        approved_by: sql`array_append(approved_by, ${subject})`,
        status: action === 'approved' ? action : 'pending',
      }
    case 'granted':
      return { reach, grant_status: 'active', grant_uses: uses, grant_expires_at: new Date(expiresAt as string) }
    case 'grant_used':
      return { grant_uses: uses, grant_status: uses === 0 ? 'used' : 'active' }
    case 'refused':
      return { ...closing, status: action }
    case 'revoked':
      return { ...closing, status: sql`case when status in ('spent', 'voided') then status else 'revoked' end` }
    default:
      return { status: action === 'spent' ? action : 'voided' }
  }
}
