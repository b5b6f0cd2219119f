import type { Operation } from '@cordon/protocol'
import { type UseMutationResult, useMutation } from '@tanstack/react-query'
import { type ReactNode, type SubmitEvent, useEffect, useId, useRef, useState } from 'react'
import type { z } from 'zod'
import { hasCode, queries, useMay } from '../data.ts'
import { client } from '../session.ts'
import { announce } from './announce.tsx'
import { useArmed } from './armed.ts'
import { Problem } from './states.tsx'

/** The filled-in fields of a form. */
export type Fields = Record<string, string | undefined>

export interface ActionProps<Input extends z.ZodObject, Output extends z.ZodType> {
  operation: Operation<Input, Output>
  input(fields: Fields): z.input<Input>
  /** Gives what to tell the person. */
  done(output: z.output<Output>): string
  /** After a failure, looks whether the action was carried out all the same, and gives its result if so. */
  recover?(): Promise<z.output<Output> | undefined>
  verb: string
  title: string
  look?: 'primary' | 'danger'
  children?: ReactNode
}

export function fieldsOf(event: SubmitEvent<HTMLFormElement>): Fields {
  event.preventDefault()
  return Object.fromEntries(
    Array.from(new FormData(event.currentTarget), ([name, value]) => [name, String(value).trim() || undefined]),
  )
}

/** Performs an operation, and then fetches everything again. */
export function useAction<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
  done: (output: z.output<Output>) => string,
  recover?: ActionProps<Input, Output>['recover'],
): UseMutationResult<z.output<Output>, Error, z.input<Input>> {
  return useMutation({
    mutationFn: (input: z.input<Input>) =>
      client()
        .call(operation, input)
        .catch(
          async (error: unknown) => (await recover?.().catch(() => undefined)) ?? Promise.reject(withDoubt(error)),
        ),
    onSuccess: (output) => announce(done(output)),
    onSettled: () => void queries.invalidateQueries(),
  })
}

/** A request that got no answer may have arrived, so it must not read as one that failed. */
function withDoubt(error: unknown): unknown {
  const isUnanswered = (['unavailable', 'timeout', 'malformed_answer'] as const).some((code) => hasCode(error, code))
  if (!isUnanswered) return error
  return new Error(`no answer came, so this may or may not have been carried out: ${(error as Error).message}`)
}

/** Asks before it performs an operation. It keeps the props that it opened with, so no live update changes its subject. */
export function ActionDialog<Input extends z.ZodObject, Output extends z.ZodType>({
  onClose,
  ...given
}: ActionProps<Input, Output> & { onClose(): void }): ReactNode {
  const [{ operation, input, done, recover, verb, title, look = 'primary', children }] = useState(given)
  const dialog = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  const close = (): void => dialog.current?.close()
  const action = useAction(
    operation,
    (output) => {
      close()
      return done(output)
    },
    recover,
  )
  const isArmed = useArmed()
  useEffect(() => dialog.current?.showModal(), [])
  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      onClose={onClose}
      onCancel={(event) => action.isPending && event.preventDefault()}
      onKeyDown={(event) => event.repeat && event.key === 'Enter' && event.preventDefault()}
    >
      <form className="stack" onSubmit={(event) => action.mutate(input(fieldsOf(event)))}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <Problem message={action.error?.message} />
        <div className="row end">
          <button type="button" disabled={action.isPending} onClick={close}>
            Cancel
          </button>
          <button type="submit" className={look} disabled={action.isPending || !isArmed}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  )
}

/** A button with its dialog, for those whose role may use it. `prepare` fetches what the dialog will show. */
export function Action<Input extends z.ZodObject, Output extends z.ZodType>({
  label,
  quiet,
  prepare,
  ...props
}: ActionProps<Input, Output> & { label?: string; quiet?: boolean; prepare?(): Promise<unknown> }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const opening = useMutation({ mutationFn: async () => prepare?.(), onSettled: () => setOpen(true) })
  if (!useMay()(props.operation)) return null
  return (
    <>
      <button
        type="button"
        className={quiet ? undefined : (props.look ?? 'primary')}
        aria-busy={opening.isPending}
        onClick={() => (prepare ? opening.mutate() : setOpen(true))}
      >
        {label ?? props.verb}
      </button>
      {isOpen && <ActionDialog {...props} onClose={() => setOpen(false)} />}
    </>
  )
}

export function RemarkField({ name }: { name: 'reason' | 'comment' }): ReactNode {
  return (
    <label>
      {name === 'reason' ? 'Reason' : 'Comment'}, for the record (optional)
      <input name={name} maxLength={2000} autoComplete="off" />
    </label>
  )
}

export function download(fileName: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }))
  Object.assign(document.createElement('a'), { href, download: fileName }).click()
  URL.revokeObjectURL(href)
}
