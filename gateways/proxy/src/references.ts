import type { Message } from './apis/api.ts'
import type { Fields } from './apis/fields.ts'
import { responsesTurn } from './apis/responses-items.ts'
import { digest } from './history.ts'
import type { Store } from './store.ts'

/** The items of responses that the provider keeps. Some clients send an item's id in place of the item. */
export class References {
  readonly #store: Store
  readonly #scope: string

  constructor(store: Store, scope: string) {
    this.#store = store
    this.#scope = scope
  }

  keep({ native }: Message): void {
    for (const item of native)
      if (item.id) this.#store.put(this.#secret(item), item.type === 'reasoning' ? { type: item.type } : item)
  }

  /** The turn with what its references say. One that is not known stays as it is, and so counts as outside content. */
  resolve(message: Message): Message {
    if (message.role !== 'assistant' || !message.native.some(isReference)) return message
    const items = message.native.map(
      (item) => (isReference(item) && this.#store.get<Fields>(this.#secret(item))) || item,
    )
    // The turn is changed in place, since the request still goes to the provider as it was written.
    return Object.assign(message, responsesTurn(items, 'input'), { native: message.native })
  }

  #secret({ id }: Fields): string {
    return digest('item', this.#scope, id)
  }
}

function isReference({ role, type = role ?? 'item_reference' }: Fields): boolean {
  return type === 'item_reference'
}
