import { HostGrant, Name } from '@cordon/protocol'
import { z } from 'zod'
import { uniqueIds } from '../rules/selector.ts'

export const Grants = z
  .array(HostGrant.extend({ id: Name.describe('Names it in decisions.') }))
  .superRefine(uniqueIds)
  .optional()
  .describe('What the host consents to, with no user to ask for it.')
