import { z } from 'zod'
import { Principal, Role } from '../credentials.ts'
import { ScopeFacts } from '../notes/pins.ts'
import { defineOperation } from './define.ts'

export const getCaller = defineOperation({
  name: 'getCaller',
  service: 'api',
  summary: 'Says whom the credential stands for, if it is still good.',
  method: 'GET',
  path: '/v1/caller',
  roles: Role.options,
  input: z.strictObject({}),
  output: Principal,
})

export const recordScopes = defineOperation({
  name: 'recordScopes',
  service: 'policy',
  summary: "Records the OAuth scopes that a gateway asked of a tool server's authorization server, or was granted.",
  method: 'POST',
  path: '/v1/servers/scopes',
  roles: ['runtime', 'approver', 'admin'],
  input: z.strictObject(ScopeFacts.shape),
  output: z.object({}),
})

export const GATEWAY_OPERATIONS = [getCaller, recordScopes]
