import { join } from 'node:path'
import fastifyStatic from '@fastify/static'
import type { FastifyInstance, FastifyReply, FastifyRequest } from 'fastify'

/** Beside the bundle that this file becomes part of. */
const FOLDER = join(import.meta.dirname, 'console')

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
  "trusted-types 'none'",
].join('; ')

/** For every answer but a hook's, which no browser can ask for. */
export const BROWSER_HEADERS = {
  'content-security-policy': POLICY,
  'x-frame-options': 'DENY',
  'x-content-type-options': 'nosniff',
  'referrer-policy': 'no-referrer',
  'cross-origin-opener-policy': 'same-origin',
  'cross-origin-resource-policy': 'same-origin',
  'cache-control': 'no-store',
}

/** The console's files. They hold no data, so they need no credential, and every page is the same document. */
export async function consolePages(app: FastifyInstance): Promise<void> {
  await app.register(fastifyStatic, {
    root: join(FOLDER, 'assets'),
    prefix: '/console/assets/',
    index: false,
    preCompressed: true,
    // A file's name holds the hash of its content.
    immutable: true,
    maxAge: '1y',
  })
  const hidden = { schema: { hide: true } }
  const page = (_: FastifyRequest, reply: FastifyReply): FastifyReply =>
    reply.sendFile('index.html', FOLDER, { cacheControl: false })
  app.get('/console/*', hidden, page)
  for (const path of ['/', '/console']) app.get(path, hidden, (_, reply) => reply.redirect('/console/'))
}
