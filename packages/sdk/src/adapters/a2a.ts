export { type CardKey, signCard, verifyCard } from './a2a/card.ts'
export { cordonInterceptor, type InterceptorOptions } from './a2a/client.ts'
export { CORDON_EXTENSION } from './a2a/parcel.ts'
export { type ExecutorOptions, guardExecutor, type Turn, turnOf } from './a2a/server.ts'
