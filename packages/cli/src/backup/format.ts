import { ROTATING, StoredKey } from '@cordon/runtime'
import { z } from 'zod'

export const FORMAT = 'cordon-backup/1'

/** A backup is, inside its encryption, gzip of this line and then the database's dump. NATS logins belong to a deployment, and stay out. */
export const Header = z.object({
  format: z.literal(FORMAT),
  at: z.iso.datetime(),
  keys: z.partialRecord(z.enum(ROTATING), z.array(StoredKey).min(1)),
})
export type Header = z.infer<typeof Header>
