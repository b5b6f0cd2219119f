import { z } from 'zod'
import { Principal, Role } from '../credentials.ts'
import { Id, Name } from '../fields.ts'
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

export const getRunStanding = defineOperation({
  name: 'getRunStanding',
  service: 'policy',
  summary: "Says whether one of the caller's runs may keep a connection open. It records nothing.",
  method: 'GET',
  path: '/v1/runs/:run/standing',
  roles: ['runtime'],
  input: z.strictObject({ run: Id, tool: Name, host: Name }),
  output: z.object({ open: z.boolean().describe('The run has not ended, and none of the three is frozen.') }),
})

export const GATEWAY_OPERATIONS = [getCaller, getRunStanding, recordScopes]
