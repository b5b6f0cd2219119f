import { LIMITS } from '@cordon/protocol'

/** What one gateway bears. Past a limit, the call or the server concerned gets an error that names it. */
export const GATEWAY_LIMITS = {
  messageBytes: LIMITS.bodyBytes,
  /** Messages that nobody asked for, from one server in one window, before it is cut off. */
  floodMessages: 20_000,
  floodWindowMs: 10_000,
  /** Log lines, progress reports and questions of one server that may wait for a label. */
  queuedMessages: 64,
  listPages: 1000,
  listItems: 20_000,
  /** For a server to start and give its lists. A first `npx` run downloads it. */
  startMs: 120_000,
  /** For a whole call, however much progress it reports. */
  callMs: 3_600_000,
  /** For the client to answer a server's question. */
  questionMs: 600_000,
  questionRounds: 32,
  callsInFlight: 256,
  /** Tasks and resource links that one run remembers. */
  remembered: 4096,
  /** Over HTTP: the runs served at once, each with its own servers, and their sessions. */
  runs: 64,
  sessions: 256,
  idleRunMs: 1_800_000,
} as const
