export { type ProxyOptions, type RunningProxy, startProxy } from './server.ts'
