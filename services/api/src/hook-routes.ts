import {
  BaseAnswer,
  CordonError,
  CREDENTIAL_HEADER,
  checkId,
  ERROR_STATUS,
  HOOKS,
  type Hook,
  hookSubject,
  Id,
  OVERSIZE_HEADER,
  refusal,
} from '@cordon/protocol'
import { Admission, checkRole, type Fabric, reportFault, request as requestService } from '@cordon/runtime'
import { headers } from '@nats-io/transport-node'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'
import { z } from 'zod'
import type { Authenticate } from './authenticate.ts'
import { OVERSIZE, type RawBody } from './body.ts'
import { faultOf } from './faults.ts'

/** Longer than a client's own deadline, which is the one that counts. */
const FORWARD_DEADLINE_MS = 60_000

type HookRoute = { Params: { run: string }; Body: RawBody }
type HookRequest = FastifyRequest<HookRoute>

/** Every answer has the shape of a verdict. One that gets past the credential check has status 200, whatever the verdict. */
export function hookRoutes(app: FastifyInstance, fabric: Fabric, authenticate: Authenticate): void {
  const admission = new Admission()
  const errorHandler = (error: unknown, _: FastifyRequest, reply: FastifyReply): void => {
    const fault = faultOf(fabric.log, error)
    reply.code(ERROR_STATUS[fault.code]).send(refusal(fault))
  }
  const onRequest = async (request: HookRequest): Promise<void> => {
    request.principal = await authenticate(request)
    checkRole({ roles: ['runtime'] }, request.principal)
    const run = checkId('run', request.params.run)
    if ((request.principal.run ?? run) !== run)
      throw new CordonError('forbidden', 'the credential is bound to another run')
  }

  for (const [hook, { summary, body, reply: added }] of Object.entries(HOOKS)) {
    const response = { 200: BaseAnswer.extend(added.partial().shape) }
    const schema = { summary, operationId: hook, tags: ['hooks'], params: z.object({ run: Id }), body, response }
    app.post<HookRoute>(`/v1/runs/:run/hooks/${hook}`, { schema, onRequest, errorHandler }, async (request, reply) => {
      const size = Buffer.isBuffer(request.body) ? request.body.length : 0
      const answer = await admission
        .admit(request.principal.tenant, size, () => forward(fabric, hook as Hook, request))
        .catch((error: unknown) => refusal(reportFault(fabric.log, error)))
      return reply.type('application/json').send(answer)
    })
  }
  app.post<HookRoute>('/v1/runs/:run/hooks/:hook', { schema: { hide: true }, onRequest, errorHandler }, () => {
    throw new CordonError('not_found', `there is no such hook; use one of ${Object.keys(HOOKS).join(', ')}`)
  })
}

async function forward({ nats }: Fabric, hook: Hook, { principal, params, body }: HookRequest): Promise<Uint8Array> {
  const subject = hookSubject({ hook, tenant: principal.tenant, agent: principal.subject, run: params.run }, 'front')
  const vouched = headers()
  if (principal.credential) vouched.set(CREDENTIAL_HEADER, principal.credential)
  if (body === OVERSIZE) vouched.set(OVERSIZE_HEADER, '1')
  const bytes = Buffer.isBuffer(body) ? body : new Uint8Array()
  return (
    await requestService(nats, HOOKS[hook].service, subject, bytes, { timeout: FORWARD_DEADLINE_MS, headers: vouched })
  ).data
}
