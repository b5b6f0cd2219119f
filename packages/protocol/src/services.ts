export const SERVICE_NAMES = [
  'provenance',
  'context',
  'policy',
  'memory',
  'a2a',
  'incident',
  'relay',
  'auth',
  'api',
] as const
export type ServiceName = (typeof SERVICE_NAMES)[number]
