export { connectGuarded } from './connect.ts'
export { type FetchOptions, guardedFetch } from './fetch.ts'
export { checkUrl, type GuardOptions } from './guard.ts'
