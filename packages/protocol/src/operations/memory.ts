import { z } from 'zod'
import { Name } from '../fields.ts'
import { Memory, MemoryStatus } from '../memory.ts'
import { defineOperation } from './define.ts'
import { PAGING, pageOf } from './paging.ts'

const REVIEWERS = ['approver', 'analyst', 'admin'] as const
const memory = { service: 'memory', roles: REVIEWERS } as const

const id = Name.describe('The id of the memory.')
const review = z.strictObject({ id, digest: Name.describe('The digest of the text that the reviewer saw.') })

export const listMemories = defineOperation({
  ...memory,
  name: 'listMemories',
  summary: 'Lists memories, newest first.',
  method: 'GET',
  path: '/v1/memories',
  input: z.strictObject({ status: MemoryStatus.default('quarantined'), ...PAGING }),
  output: pageOf(Memory),
})

export const getMemory = defineOperation({
  ...memory,
  name: 'getMemory',
  summary: 'Shows one memory with its label.',
  method: 'GET',
  path: '/v1/memories/:id',
  input: z.strictObject({ id }),
  output: Memory,
})

export const releaseMemory = defineOperation({
  ...memory,
  name: 'releaseMemory',
  summary: 'Lets a quarantined memory be recalled. Its label stays as it is.',
  method: 'POST',
  path: '/v1/memories/:id/release',
  input: review,
  output: Memory,
})

export const rejectMemory = defineOperation({
  ...memory,
  name: 'rejectMemory',
  summary: 'Keeps a memory from being recalled, for good.',
  method: 'POST',
  path: '/v1/memories/:id/reject',
  input: review,
  output: Memory,
})

export const purgeMemory = defineOperation({
  ...memory,
  name: 'purgeMemory',
  summary: 'Deletes a memory and revokes its signed label.',
  method: 'DELETE',
  path: '/v1/memories/:id',
  roles: ['analyst', 'admin'],
  input: z.strictObject({ id }),
  output: z.object({ id }),
})

export const MEMORY_OPERATIONS = [listMemories, getMemory, releaseMemory, rejectMemory, purgeMemory]
