import { CordonError, LIMITS } from '@cordon/protocol'

/** Bounds the work that each tenant has in a process, so that one tenant's flood is refused and starves no other. */
export class Admission {
  readonly #loads = new Map<string, { count: number; bytes: number }>()

  async admit<T>(tenant: string, bytes: number, work: () => Promise<T>): Promise<T> {
    const load = this.#loads.get(tenant) ?? { count: 0, bytes: 0 }
    if (load.count >= LIMITS.tenantInFlight || load.bytes + bytes > LIMITS.tenantBytesInFlight) {
      const limits = `${LIMITS.tenantInFlight} requests or ${LIMITS.tenantBytesInFlight} bytes`
      throw new CordonError('overloaded', `the tenant is past its limit of ${limits} in flight`)
    }
    this.#loads.set(tenant, load)
    load.count++
    load.bytes += bytes
    try {
      return await work()
    } finally {
      load.bytes -= bytes
      if (--load.count === 0) this.#loads.delete(tenant)
    }
  }
}
