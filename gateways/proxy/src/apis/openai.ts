import type { Api } from './api.ts'

const ERROR_TYPES: Record<number, string> = {
  401: 'authentication_error',
  403: 'permission_error',
  429: 'rate_limit_error',
}

export const openAiError: Api['error'] = ({ code, message, path }, status) => {
  const type = ERROR_TYPES[status] ?? (status < 500 ? 'invalid_request_error' : 'server_error')
  return { error: { message, type, param: path ?? null, code } }
}

export function secondsNow(): number {
  return Math.floor(Date.now() / 1000)
}
