/** Runs work for one key in order, and work for different keys side by side. An idle key takes no memory. */
export class KeyedQueue {
  readonly #waiting = new Map<string, (() => void)[]>()

  async run<T>(key: string, work: () => Promise<T>): Promise<T> {
    const line = this.#waiting.get(key)
    if (line) await new Promise<void>((turn) => line.push(turn))
    else this.#waiting.set(key, [])
    try {
      return await work()
    } finally {
      const next = this.#waiting.get(key)?.shift()
      if (next) next()
      else this.#waiting.delete(key)
    }
  }
}
