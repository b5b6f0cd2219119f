export type ServiceName = 'provenance' | 'context' | 'policy' | 'memory' | 'a2a' | 'incident' | 'relay' | 'auth' | 'api'
