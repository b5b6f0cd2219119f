import { type ReactNode, useEffect, useState } from 'react'

const SHOWN_MS = 6000
let show: (message: { text: string }) => void = () => {}

/** Says how an action ended, to the eye and to a screen reader. */
export function announce(text: string): void {
  queueMicrotask(() => show({ text }))
}

export function Announcements(): ReactNode {
  const [message, setMessage] = useState<{ text: string }>()
  show = setMessage
  useEffect(() => {
    if (!message) return
    const timer = setTimeout(setMessage, SHOWN_MS, undefined)
    return () => clearTimeout(timer)
  }, [message])
  return (
    <div className="toasts" role="status">
      {message && <p>{message.text}</p>}
    </div>
  )
}
