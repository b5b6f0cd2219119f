import type { z } from 'zod'
import type { Role } from '../credentials.ts'
import type { ServiceName } from '../services.ts'

/**
 * One action of the HTTP API. The route, its OpenAPI entry, its role check and the typed client all come from this.
 * The API checks the credential and passes the input to the service that owns the action.
 */
export interface Operation<Input extends z.ZodObject = z.ZodObject, Output extends z.ZodType = z.ZodType> {
  name: string
  service: ServiceName
  summary: string
  method: 'GET' | 'POST' | 'PUT' | 'DELETE'
  /** With `:field` for each input field that goes in the path. The rest go in the query of a GET or DELETE, else in the body. */
  path: `/v1/${string}`
  roles: readonly Role[]
  input: Input
  output: Output
}

export function defineOperation<Input extends z.ZodObject, Output extends z.ZodType>(
  operation: Operation<Input, Output>,
): Operation<Input, Output> {
  return operation
}

export function pathFields({ path }: Pick<Operation, 'path'>): string[] {
  return Array.from(path.matchAll(/:(\w+)/g), ([, field]) => field as string)
}

export function hasBody({ method }: Pick<Operation, 'method'>): boolean {
  return method === 'POST' || method === 'PUT'
}
