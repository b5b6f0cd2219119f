import { useEffect, useState } from 'react'

/** Longer than the gap of a double click or tap. */
const REST_MS = 700

let lastPressAt = Number.NEGATIVE_INFINITY
for (const type of ['pointerdown', 'pointerup'])
  addEventListener(type, ({ timeStamp }) => (lastPressAt = timeStamp), { capture: true })

function restLeft(): number {
  return lastPressAt + REST_MS - performance.now()
}

/** False until the pointer has rested, so that a button which appears under it cannot take the second half of a double tap. */
export function useArmed(): boolean {
  const [isArmed, setArmed] = useState(() => restLeft() <= 0)
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined
    const check = (): void => {
      if (restLeft() > 0) timer = setTimeout(check, restLeft())
      else setArmed(true)
    }
    check()
    return () => clearTimeout(timer)
  }, [])
  return isArmed
}
