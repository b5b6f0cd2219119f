import type { Run } from '../run.ts'
import type { AnswerScreen } from '../screen.ts'

/** Chat interfaces show both of these to the user. */
export const LANES = ['reasoning', 'text'] as const
export type Lane = (typeof LANES)[number]

/** The user may never open the reasoning, so what it names does not count as shown to them. */
export function optionsOf(lane: Lane): { aside?: true } {
  return lane === 'reasoning' ? { aside: true } : {}
}

/** What the model says in one lane of one response, while it is checked. */
export class Speech {
  written = ''
  shown = ''
  readonly #screen: AnswerScreen

  constructor(run: Run, lane: Lane, show: (text: string) => void) {
    this.#screen = run.screen((text) => {
      this.shown += text
      show(text)
    }, optionsOf(lane))
  }

  /** After a `flush`, what the user got instead of the model's text, if that differs. */
  get replacement(): string | undefined {
    return this.shown === this.written ? undefined : this.shown
  }

  write(text: string): void {
    this.written += text
    if (text) this.#screen.write(text)
  }

  flush(): Promise<void> {
    return this.#screen.flush()
  }
}

export interface Relay<In> {
  /** They are flushed however the source ends, so that what was shown is on record. */
  speeches: Speech[]
  take(item: In): void | Promise<void>
  /** Called after the last item, once all text has been shown. */
  end(): void | Promise<void>
}

/** A model's stream as `open` rewrites it. Checked text comes between the source's items, so the output is pushed. */
export function relay<In, Out>(
  source: AsyncIterable<In>,
  open: (emit: (item: Out) => void) => Relay<In>,
): ReadableStream<Out> {
  let isWanted = true
  const pump = async (output: ReadableStreamDefaultController<Out>): Promise<void> => {
    const { speeches, take, end } = open((item) => isWanted && output.enqueue(item))
    try {
      for await (const item of source) {
        if (!isWanted) return
        await take(item)
      }
    } finally {
      await Promise.all(speeches.map((speech) => speech.flush()))
    }
    await end()
    if (isWanted) output.close()
  }
  return new ReadableStream({
    start(output: ReadableStreamDefaultController<Out>): void {
      pump(output).catch((error: unknown) => {
        isWanted = false
        output.error(error)
      })
    },
    cancel(): void {
      isWanted = false
    },
  })
}
