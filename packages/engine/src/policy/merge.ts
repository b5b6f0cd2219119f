import { isObject } from '@cordon/protocol'
import type { Path, PolicyFile, Problem } from './files.ts'

type Place = Pick<Problem, 'file' | 'line'>

interface Home {
  file: PolicyFile
  path: Path
  isPack: boolean
}

/** Merges files by their top-level keys, and remembers where each entry came from. Lists add up, and so do maps. */
export class Merger {
  readonly data: Record<string, unknown> = Object.create(null)
  readonly #homes = new Map<string, Home>()
  readonly #problems: Problem[]
  readonly #mainFile: string

  constructor(mainFile: string, problems: Problem[]) {
    this.#mainFile = mainFile
    this.#problems = problems
  }

  /** Adds a file. A pack gives way to what the policy's own files define, and comes with the prefixes of its tools. */
  add(file: PolicyFile, pack?: { prefixesOf: (tool: string) => string[] }): void {
    const home = (...path: Path): Home => ({ file, path, isPack: pack !== undefined })
    for (const [key, value] of Object.entries(file.data)) {
      if (!(key in this.data)) {
        this.data[key] = Array.isArray(value) ? [] : isObject(value) ? Object.create(null) : value
        this.#homes.set(key, home(key))
      }
      const held = this.data[key]
      if (Array.isArray(held) && Array.isArray(value))
        for (const [index, item] of value.entries()) this.#homes.set(`${key}\n${held.push(item) - 1}`, home(key, index))
      else if (isObject(held) && isObject(value))
        for (const [name, entry] of Object.entries(value))
          for (const prefix of (key === 'tools' && pack?.prefixesOf(name)) || [''])
            this.#define(held, key, prefix + name, entry, home(key, name))
      else if (held !== value && !pack) this.#clash([key], home(key))
    }
  }

  /** Where the value at `path` of the merged data was written. */
  locate(path: Path): Place {
    for (const depth of [2, 1]) {
      const home = path.length < depth ? undefined : this.#homes.get(path.slice(0, depth).join('\n'))
      if (home) return { file: home.file.name, line: home.file.lineOf([...home.path, ...path.slice(depth)]) }
    }
    return { file: this.#mainFile, line: 1 }
  }

  #define(section: Record<string, unknown>, key: string, name: string, entry: unknown, home: Home): void {
    const first = this.#homes.get(`${key}\n${name}`)
    if (!first) {
      section[name] = entry
      this.#homes.set(`${key}\n${name}`, home)
    } else if (first.isPack === home.isPack && JSON.stringify(section[name]) !== JSON.stringify(entry))
      this.#clash([key, name], home)
  }

  #clash(path: Path, home: Home): void {
    const { file, line } = this.locate(path)
    const message = `${path.join('.')}: is already set at ${file}:${line}`
    this.#problems.push({ file: home.file.name, line: home.file.lineOf(home.path), message })
  }
}
