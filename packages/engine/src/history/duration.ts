import { z } from 'zod'

const UNIT_MS = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }
const FORM = 'must be a time such as 90s, 15m, 8h or 7d'

/** A length of time in a policy file, as milliseconds. */
export const Duration = z
  .string(FORM)
  .regex(/^[1-9]\d{0,4}[smhd]$/, FORM)
  .transform((text) => Number.parseInt(text, 10) * UNIT_MS[text.at(-1) as keyof typeof UNIT_MS])
