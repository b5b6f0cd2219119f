import type { Policy } from '@cordon/engine'
import { hasBody, type Json, OPERATIONS, type Operation, pathFields, stringifyJson } from '@cordon/protocol'
import { callOperation, checkRole, type Fabric } from '@cordon/runtime'
import type { FastifyInstance, FastifyRequest, FastifySchema } from 'fastify'
import { z } from 'zod'
import type { Authenticate } from './authenticate.ts'
import { fieldsOf, type RawBody } from './body.ts'
import { checkNotRevoked } from './revocation.ts'
import { screenFault, screenInput } from './screen.ts'

type OperationRequest = FastifyRequest<{
  Params: Record<string, string>
  Querystring: Record<string, Json>
  Body: RawBody
}>

/** A route for each operation, which checks the credential and hands the input to the service that owns it. */
export function operationRoutes(app: FastifyInstance, fabric: Fabric, authenticate: Authenticate): void {
  for (const operation of OPERATIONS) {
    app.route({
      method: operation.method,
      url: operation.path,
      schema: schemaOf(operation),
      async onRequest(request: OperationRequest): Promise<void> {
        request.principal = await authenticate(request)
        await checkNotRevoked(fabric, request.principal)
        checkRole(operation, request.principal)
      },
      async handler(request: OperationRequest, reply): Promise<string> {
        const { policy } = await fabric.tenants.current(request.principal.tenant)
        const output = await perform(fabric, operation, request, policy).catch((error: unknown) => {
          throw screenFault(error, policy)
        })
        reply.type('application/json')
        return stringifyJson(output ?? null)
      },
    })
  }
}

async function perform(
  { nats }: Fabric,
  operation: Operation,
  { body, query, params, principal }: OperationRequest,
  policy: Policy,
): Promise<unknown> {
  const input = hasBody(operation) ? screenInput(fieldsOf(body), policy) : query
  return callOperation(nats, operation, { ...input, ...params }, principal)
}

function schemaOf(operation: Operation): FastifySchema {
  const inPath = pathFields(operation)
  const fields = Object.entries(operation.input.shape)
  const pick = (wanted: boolean): z.ZodObject =>
    z.object(Object.fromEntries(fields.filter(([name]) => inPath.includes(name) === wanted)))
  return {
    operationId: operation.name,
    summary: operation.summary,
    description: `Roles: ${operation.roles.join(', ')}.`,
    tags: [operation.service],
    params: pick(true),
    [hasBody(operation) ? 'body' : 'querystring']: pick(false),
    response: { 200: operation.output },
  }
}
