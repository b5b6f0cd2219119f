/**
 * Lets only so much work start in each turn of the event loop. A burst would otherwise be judged whole, while the
 * database sat idle and finished commits waited for their answers.
 */
export class Pace {
  readonly #perTurn: number
  readonly #waiting: (() => void)[] = []
  #started = 0

  constructor(perTurn: number) {
    this.#perTurn = perTurn
  }

  /** Nothing if the work may start now. Otherwise it resolves when it may, in the order of asking. */
  turn(): Promise<void> | undefined {
    if (this.#started === 0) setImmediate(this.#next)
    if (this.#started >= this.#perTurn) return new Promise((start) => this.#waiting.push(start))
    this.#started++
    return undefined
  }

  readonly #next = (): void => {
    const starting = this.#waiting.splice(0, this.#perTurn)
    this.#started = starting.length
    if (starting.length > 0) setImmediate(this.#next)
    for (const start of starting) start()
  }
}
