export * from './recall.ts'
export { type MemoryScope, memoryScope } from './scope.ts'
export * from './write.ts'
