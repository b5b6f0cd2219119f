import { hash } from 'node:crypto'

/** Choices that depend only on the seed. Each user takes a branch of its own, so that timing cannot change them. */
export class Random {
  readonly #seed: string
  #drawn = 0

  constructor(seed: string) {
    this.#seed = seed
  }

  branch(name: string | number): Random {
    return new Random(`${this.#seed}/${name}`)
  }

  below(bound: number): number {
    return hash('sha256', `${this.#seed}#${this.#drawn++}`, 'buffer').readUInt32BE() % bound
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T
  }

  shuffle<T>(items: readonly T[]): T[] {
    const left = [...items]
    return items.flatMap(() => left.splice(this.below(left.length), 1))
  }
}
