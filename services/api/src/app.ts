import { CordonError, ERROR_STATUS, errorBody, LIMITS } from '@cordon/protocol'
import { checkReady, type Fabric } from '@cordon/runtime'
import cookie from '@fastify/cookie'
import swagger from '@fastify/swagger'
import Fastify, { type FastifyInstance } from 'fastify'
import { jsonSchemaTransform } from 'fastify-type-provider-zod'
import { agentAuthenticator, callerAuthenticator } from './authenticate.ts'
import { BROWSER_HEADERS, consolePages } from './console/pages.ts'
import { Sessions } from './console/sessions.ts'
import { signInRoutes } from './console/sign-in-routes.ts'
import { faultOf } from './faults.ts'
import { hookRoutes } from './hook-routes.ts'
import { httpsOptions } from './https.ts'
import { operationRoutes } from './operation-routes.ts'
import { exchangeRoute } from './workloads/exchange.ts'

const REQUEST_TIMEOUT_MS = 60_000

export async function buildApp(fabric: Fabric): Promise<FastifyInstance> {
  const app = Fastify({
    ...httpsOptions(fabric.settings),
    requestTimeout: REQUEST_TIMEOUT_MS,
    routerOptions: { maxParamLength: 4 * LIMITS.nameLength },
  })
  // Each body is parsed once, by the service that owns it. Here the schemas only document the routes.
  app.setValidatorCompiler(() => () => true)
  app.setSerializerCompiler(() => JSON.stringify)
  app.removeAllContentTypeParsers()
  // A route reads its body itself, once it has admitted the request.
  app.addContentTypeParser('*', (_request, _body, done) => done(null))
  app.setErrorHandler((error, _, reply) => {
    const fault = faultOf(fabric.log, error)
    return reply.code(ERROR_STATUS[fault.code]).send(errorBody(fault))
  })
  app.setNotFoundHandler(() => {
    throw new CordonError('not_found', 'there is no such route; /openapi.json lists them')
  })

  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Cordon', version: '1' },
      components: { securitySchemes: { token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT' } } },
      security: [{ token: [] }],
    },
  })
  const open = (summary: string): object => ({ schema: { summary, tags: ['service'], security: [] } })
  app.get('/openapi.json', open('This description.'), async () => app.swagger())
  app.get('/healthz', open('Answers while the process lives.'), async () => ({ status: 'ok' }))
  app.get('/readyz', open('Answers 200 while NATS and the database do.'), async () => {
    await checkReady(fabric)
    return { status: 'ready' }
  })

  hookRoutes(app, fabric, agentAuthenticator(fabric))
  exchangeRoute(app, fabric)
  await app.register((scope) => peopleRoutes(scope, fabric))
  return app
}

/** A scope of their own, so that no hook ever reads a cookie. */
async function peopleRoutes(app: FastifyInstance, fabric: Fabric): Promise<void> {
  const sessions = new Sessions(fabric)
  const provider = fabric.settings.oidcIssuer ? new (await import('./oidc/provider.ts')).Provider(fabric) : undefined
  await app.register(cookie)
  app.addHook('onRequest', async (_, reply) => void reply.headers(BROWSER_HEADERS))
  operationRoutes(app, fabric, callerAuthenticator(fabric, sessions, provider))
  signInRoutes(app, fabric, sessions, provider)
  await consolePages(app)
}
