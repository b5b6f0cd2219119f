import {
  CordonError,
  errorBody,
  inboxPrefix,
  type Principal,
  parseAs,
  parseJson,
  renewalSubject,
  renewToken,
  stringifyJson,
} from '@cordon/protocol'
import {
  createTokenVerifier,
  type Fabric,
  type Running,
  reissueToken,
  reportFault,
  serveOperation,
  subscribe,
  together,
} from '@cordon/runtime'
import type { Msg } from '@nats-io/transport-node'
import { checkNotRevoked } from './revocation.ts'

type Caller = Pick<Principal, 'tenant' | 'subject'>

/** Renews agents' tokens, over HTTP and also over NATS, where an agent may have no other way in. */
export function serveRenewal(fabric: Fabric): Running {
  const verify = createTokenVerifier(fabric.keys)

  const renew = async ({ token }: { token: string }, caller: Caller): Promise<{ token: string }> => {
    const bearer = await verify(token)
    if (bearer.tenant !== caller.tenant || bearer.subject !== caller.subject)
      throw new CordonError('forbidden', "the token is another agent's")
    await checkNotRevoked(fabric, bearer)
    return { token: await reissueToken(fabric.keys, token) }
  }

  const answer = async (message: Msg): Promise<void> => {
    const [, , tenant = '', subject = ''] = message.subject.split('.')
    if (!message.reply?.startsWith(`${inboxPrefix({ tenant, subject, role: 'runtime' })}.`)) return
    try {
      const input = parseAs(renewToken.input, parseJson(message.string()))
      message.respond(stringifyJson(await renew(input, { tenant, subject })))
    } catch (error) {
      message.respond(stringifyJson(errorBody(reportFault(fabric.log, error))))
    }
  }

  return together(
    serveOperation(fabric, renewToken, renew),
    subscribe(fabric, 'api', [renewalSubject({ tenant: '*', subject: '*' })], answer),
  )
}
