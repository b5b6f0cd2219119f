import type { Fabric } from '@cordon/runtime'
import type { CookieSerializeOptions } from '@fastify/cookie'
import type { FastifyReply, FastifyRequest } from 'fastify'

/** A cookie that holds a JWT. Its audience is its own, so it passes neither as a token nor as another cookie. */
export class SignedCookie<Value> {
  readonly #fabric: Fabric
  readonly #audience: string
  readonly #seconds: number

  constructor(fabric: Fabric, purpose: string, seconds: number) {
    this.#fabric = fabric
    this.#audience = `cordon-${purpose}`
    this.#seconds = seconds
  }

  async set(reply: FastifyReply, value: Value): Promise<void> {
    const exp = Math.floor(Date.now() / 1000) + this.#seconds
    const jwt = await this.#fabric.keys.sign('token', { aud: this.#audience, exp, value })
    const { name, options } = this.#place()
    reply.setCookie(name, jwt, { ...options, maxAge: this.#seconds })
  }

  /** Its value, unless it is missing, expired or not of this fabric. */
  read({ cookies }: FastifyRequest): Promise<Value | undefined> {
    return this.#fabric.keys.verify('token', cookies[this.#place().name] ?? '', { audience: this.#audience }).then(
      ({ value }) => value as Value,
      () => undefined,
    )
  }

  clear(reply: FastifyReply): void {
    const { name, options } = this.#place()
    reply.clearCookie(name, options)
  }

  /** The name holds the port, so that two fabrics on one host do not sign each other out. */
  #place(): { name: string; options: CookieSerializeOptions } {
    const url = URL.parse(this.#fabric.settings.publicUrl ?? '')
    const secure = url?.protocol === 'https:'
    const name = `${secure ? '__Host-' : ''}${this.#audience}${url?.port ? `-${url.port}` : ''}`
    return { name, options: { path: '/', httpOnly: true, sameSite: 'strict', secure } }
  }
}
