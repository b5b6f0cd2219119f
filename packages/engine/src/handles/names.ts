import { mapStrings } from '@cordon/inspect'
import { HANDLES, type Json } from '@cordon/protocol'
import { textsOf } from '../call/places.ts'

/** Handles differ each time that a run is played, so a recording or a test case has names of its own for them. */
export class HandleNames {
  readonly #handles = new Map<string, string>()

  /** Pairs the names with the handles in what the model was shown, in order. */
  learn(names: readonly string[], shown: Json | undefined): void {
    const handles = textsOf(shown ?? null).flatMap((text) => text.match(HANDLES) ?? [])
    for (const [at, name] of names.slice(0, handles.length).entries()) this.#handles.set(name, handles[at] as string)
  }

  /** The value with a handle in the place of each name. Of names that start alike, the longest is taken. */
  apply<T extends Json>(value: T): T {
    if (this.#handles.size === 0) return value
    const names = [...this.#handles.keys()].sort((a, b) => b.length - a.length)
    const pattern = new RegExp(names.map((name) => name.replace(/\W/g, '\\$&')).join('|'), 'g')
    return mapStrings(value, (text) => text.replace(pattern, (name) => this.#handles.get(name) as string)).value as T
  }
}
