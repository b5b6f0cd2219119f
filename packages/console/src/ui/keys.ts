import { useEffectEvent, useLayoutEffect } from 'react'

/** After a key that is no shortcut, someone is typing words, and no key is a shortcut until they have paused this long. */
const TYPING_PAUSE_MS = 1500

const listeners = new Set<(letter: string) => boolean>()
let typingUntil = 0

/** Runs an action when its key is pressed outside any field or dialog. A key that is held down counts once. */
export function useKeys(actions: Record<string, () => unknown>): void {
  const onLetter = useEffectEvent((letter: string): boolean => {
    actions[letter]?.()
    return letter in actions
  })
  useLayoutEffect(() => {
    const listener = (letter: string): boolean => onLetter(letter)
    listeners.add(listener)
    addEventListener('keydown', onKey)
    return () => void listeners.delete(listener)
  }, [])
}

function onKey(event: KeyboardEvent): void {
  const letter = letterOf(event)
  if (!letter || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return
  if (document.querySelector('dialog[open]') || (event.target as Element).closest('input, textarea, select')) return
  const isShortcut = event.timeStamp >= typingUntil && [...listeners].some((listener) => listener(letter))
  if (isShortcut) event.preventDefault()
  else typingUntil = event.timeStamp + TYPING_PAUSE_MS
}

/** The Latin letter that a key types, or on a layout that has none, the letter at its place on a US keyboard. */
function letterOf({ key, code }: KeyboardEvent): string | undefined {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase()
  return /^[ -~]$/.test(key) ? undefined : /^Key([A-Z])$/.exec(code)?.[1]?.toLowerCase()
}
