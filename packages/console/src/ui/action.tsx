import type { Operation } from '@cordon/protocol'
import { type UseMutationResult, useMutation } from '@tanstack/react-query'
import { type ReactNode, type SubmitEvent, useEffect, useId, useRef, useState } from 'react'
import type { z } from 'zod'
import { queries, useMay } from '../data.ts'
import { client } from '../session.ts'
import { announce } from './announce.tsx'
import { Problem } from './states.tsx'

/** The filled-in fields of a form. */
export type Fields = Record<string, string | undefined>

export interface ActionProps<Input extends z.ZodObject, Output extends z.ZodType> {
  operation: Operation<Input, Output>
  input(fields: Fields): z.input<Input>
  /** Gives what to tell the person. */
  done(output: z.output<Output>): string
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
): UseMutationResult<z.output<Output>, Error, z.input<Input>> {
  return useMutation({
    mutationFn: (input: z.input<Input>) => client().call(operation, input),
    onSuccess: (output) => announce(done(output)),
    onSettled: () => void queries.invalidateQueries(),
  })
}

/** Asks before it performs an operation. It keeps the props that it opened with, so no live update changes its subject. */
export function ActionDialog<Input extends z.ZodObject, Output extends z.ZodType>({
  onClose,
  ...given
}: ActionProps<Input, Output> & { onClose(): void }): ReactNode {
  const [{ operation, input, done, verb, title, look = 'primary', children }] = useState(given)
  const dialog = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  const close = (): void => dialog.current?.close()
  const action = useAction(operation, (output) => {
    close()
    return done(output)
  })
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
          <button type="submit" className={look} disabled={action.isPending}>
            {verb}
          </button>
        </div>
      </form>
    </dialog>
  )
}

/** A button with its dialog, for those whose role may use it. */
export function Action<Input extends z.ZodObject, Output extends z.ZodType>({
  label,
  quiet,
  ...props
}: ActionProps<Input, Output> & { label?: string; quiet?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  if (!useMay()(props.operation)) return null
  return (
    <>
      <button type="button" className={quiet ? undefined : (props.look ?? 'primary')} onClick={() => setOpen(true)}>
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
