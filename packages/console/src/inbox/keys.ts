import { useEffectEvent, useLayoutEffect } from 'react'

/** Runs an action when its key is pressed outside any field or dialog. A key that is held down counts once. */
export function useKeys(actions: Record<string, (() => void) | false | undefined>): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key.toLowerCase()]
    if (!action || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
    if (document.querySelector('dialog[open]') || (event.target as Element).closest('input, textarea, select')) return
    event.preventDefault()
    action()
  })
  useLayoutEffect(() => {
    addEventListener('keydown', onKey)
    return () => removeEventListener('keydown', onKey)
  }, [])
}
